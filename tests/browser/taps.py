import re

from playwright.sync_api import expect

from campaign.rules.menu import SECTIONS
from tests.cast import PASSWORD


def tap(where, name, exact=False):
    where.get_by_role("button", name=name, exact=exact).first.click()


def unfold(where, summary):
    where.locator("summary", has_text=summary).first.click()


def go(page, name):
    """By the menu and its tabs, as a person would. The referee's page for a fight has only a key."""
    link = page.locator("#nav a", has_text=re.compile(f"^{name}$"))
    if link.count():
        if not link.is_visible():
            tap(page.locator("#nav"), "More")
    elif name == "Fight":
        page.evaluate("document.activeElement.blur()")
        with page.expect_navigation():
            page.keyboard.press("f")
        return
    else:
        go(page, next(each.name for each in SECTIONS if name in [tab.name for tab in each.tabs] and each.name != name))
        link = page.locator("#tabs").get_by_role("link", name=name, exact=True)
    with page.expect_navigation():
        link.click()


def ask_the_box(page, words):
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    page.keyboard.press("Enter")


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
    go(referee, "Table")
    tap(referee, "End the fight")
    expect(referee.locator("#round")).to_have_count(0)
