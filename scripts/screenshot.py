"""Take the docs' pictures from the demo and from a new campaign, and draw the home-screen icons from the logo."""

import tempfile
from pathlib import Path

import segno
from playwright.sync_api import Browser, Locator, Page

from scripts.bootstrap import TOP
from scripts.chromium import chromium
from scripts.server import Site, fresh_site

PASSWORD = "a picture"
SAMPLE_INVITATION = "http://192.168.1.20:8000/join/example/"
PICTURES = {
    "history": ("referee", 1280, "voyage/history/"),
    "recap": ("player", 1280, "saga/recaps/"),
    "table": ("referee", 1280, "table/"),
    "sheet": ("player", 360, "sheet/"),
    "fight": ("player", 360, "fight/"),
}


def picture_the_demo(browser: Browser, site: Site) -> None:
    site.naus("demo", "--password", PASSWORD).check_returncode()
    site.start()
    for name, (who, width, path) in PICTURES.items():
        page = browser.new_page(viewport={"width": width, "height": 900 if name == "recap" else 760})
        page.goto(f"{site.url}/?resume")
        page.fill("[name=username]", who)
        page.fill("[name=password]", PASSWORD)
        page.click("main button")
        page.wait_for_url("**/c/*/")
        page.goto(page.url + path)
        if name == "recap":
            page.get_by_role("link", name="Read on").last.click()
        _save(page, name)
        page.close()


def picture_a_first_evening(browser: Browser, site: Site) -> None:
    """Follows docs/first-evening.md, so it fails if a button named there has gone."""
    site.start()
    referee = browser.new_page(viewport={"width": 1280, "height": 760})
    phone = browser.new_page(viewport={"width": 360, "height": 560})
    _sign_up(referee, site.first_link, "Referee", "Make my account")
    _save(referee, "first-campaign", referee.locator("form", has_text="Referee a new campaign"))
    _tap(referee, "Start the campaign")
    referee.wait_for_url("**/c/*/")
    home = referee.url

    referee.get_by_role("link", name="Invite your players").click()
    _tap(referee, "Make a link")
    invitation = referee.locator("section", has=referee.locator(".qr"))
    _sign_up(phone, invitation.locator("[data-select]").input_value(), "Player", "Join")
    _save(phone, "first-hero")
    _tap(phone, "Roll everything")
    _show_the_sample(referee, invitation)
    _save(referee, "first-invitation", invitation)

    referee.goto(home)
    _tap(referee, "Start a game session")
    referee.get_by_text("Session 1 began").first.wait_for()
    referee.goto(f"{home}table/")
    _save(referee, "first-adventure", referee.locator("#first-evening"))
    _picture_a_landfall(referee, home)


def _picture_a_landfall(referee: Page, home: str) -> None:
    """Thera is the same in every campaign, and names some foes."""
    referee.set_viewport_size({"width": 1280, "height": 800})
    referee.goto(f"{home}voyage/")
    referee.locator("summary", has_text="Move the ship").click()
    referee.get_by_label("Move her to").fill("Thera")
    _tap(referee, "Move")
    key = referee.locator("#key-6359")
    key.wait_for()
    referee.reload()
    referee.wait_for_timeout(1000)
    key.evaluate("key => scrollBy(0, key.getBoundingClientRect().top - 16)")
    key.locator("a.tap.is-foes").first.click()
    _save(referee, "landfall")


def _show_the_sample(page: Page, invitation: Locator) -> None:
    """In place of the real link, which holds a token and this server's address."""
    page.wait_for_timeout(1000)  # the news of the new hero comes first
    code = segno.make_qr(SAMPLE_INVITATION, error="m").svg_inline(omitsize=True, border=3, light="#fff", dark="#211816")
    invitation.locator(".qr").evaluate("(box, code) => { box.innerHTML = code }", code)
    invitation.locator("[data-select]").evaluate("(box, link) => { box.value = link }", SAMPLE_INVITATION)


def _sign_up(page: Page, link: str, name: str, button: str) -> None:
    page.goto(link)
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    with page.expect_navigation():
        _tap(page, button)


def _tap(page: Page, button: str) -> None:
    page.get_by_role("button", name=button, exact=True).first.click()


def _save(page: Page, name: str, part: Locator | None = None) -> None:
    page.wait_for_timeout(1000)  # the fonts come, and the map settles on its route
    page.locator("#arrivals, .under-way").evaluate_all("all => all.forEach(each => each.remove())")
    page.wait_for_timeout(400)
    (part or page).screenshot(path=TOP / "docs" / "images" / f"{name}.png")


def draw_icons(browser: Browser) -> None:
    """With a margin, since a phone may cut them to a circle."""
    folder = TOP / "static" / "img"
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(
            f'<body style="margin:12vw;background:#3f1629;font-size:0">{(folder / "naus.svg").read_text()}'
        )
        page.screenshot(path=folder / f"naus-{size}.png")


if __name__ == "__main__":
    with chromium() as running:
        draw_icons(running)
        for take_pictures in (picture_the_demo, picture_a_first_evening):
            with tempfile.TemporaryDirectory() as data, fresh_site(Path(data)) as served:
                take_pictures(running, served)
