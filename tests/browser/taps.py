import re

from playwright.sync_api import expect

from tests.cast import PASSWORD

UNDER = {"Funerals": "Heroes", "Followers": "Heroes", "Trade": "Holdings"}


def tap(where, name, exact=False):
    where.get_by_role("button", name=name, exact=exact).first.click()


def unfold(where, summary):
    where.locator("summary", has_text=summary).first.click()


def go(page, name):
    """By the navigation, as a person would."""
    if name in UNDER:
        go(page, UNDER[name])
        with page.expect_navigation():
            page.locator("#tabs").get_by_role("link", name=name).click()
        return
    link = page.locator("#nav a", has_text=re.compile(f"^{name}$"))
    if not link.is_visible():
        tap(page.locator("#nav"), "More")
    with page.expect_navigation():
        link.click()


def sees(page, text, within="main"):
    expect(page.locator(within)).to_contain_text(text)


def sign_up(page, link, name):
    page.goto(link)
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.locator("main button").click()


def type_dice(page, faces):
    """The focus is already in the first box, and moves on by itself."""
    expect(page.locator("section.prompt .face").first).to_be_focused()
    page.keyboard.type(faces)


def end_the_fight(referee):
    """The demo leaves one open, and time does not pass in it unasked."""
    go(referee, "Fight")
    tap(referee, "End the fight")
    expect(referee.locator("#round")).to_have_count(0)
    go(referee, "Table")
