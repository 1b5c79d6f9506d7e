"""Take the docs' pictures from the demo, and draw the home-screen icons from the logo."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from scripts.bootstrap import TOP
from scripts.chromium import chromium
from scripts.server import fresh_site

PASSWORD = "a picture"
PICTURES = {
    "history": ("referee", 1280, "voyage/history/"),
    "recap": ("player", 1280, "saga/recaps/"),
    "table": ("referee", 1280, "table/"),
    "sheet": ("player", 360, "sheet/"),
    "fight": ("player", 360, "fight/"),
}


def take_pictures(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, fresh_site(Path(folder)) as site:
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
            page.wait_for_timeout(1000)  # the fonts come, and the map settles on its route
            page.locator("#arrivals, .under-way").evaluate_all("all => all.forEach(each => each.remove())")
            page.wait_for_timeout(400)
            page.screenshot(path=TOP / "docs" / "images" / f"{name}.png")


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
        take_pictures(running)
