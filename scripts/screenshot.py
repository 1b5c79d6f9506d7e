"""Take the README's picture from the demo."""

import tempfile
from pathlib import Path

from scripts.bootstrap import TOP
from scripts.chromium import chromium
from scripts.server import fresh_site

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, fresh_site(Path(folder)) as site, chromium() as browser:
        site.naus("demo", "--password", "a picture").check_returncode()
        site.start()
        page = browser.new_page(viewport={"width": 1280, "height": 760})
        page.goto(site.url)
        page.fill("[name=username]", "referee")
        page.fill("[name=password]", "a picture")
        page.click("main button")
        page.click("a.door")
        page.goto(f"{page.url}voyage/history/")
        page.evaluate("document.fonts.ready")
        page.wait_for_timeout(1000)  # the map settles on its route
        page.screenshot(path=TOP / "docs" / "images" / "history.png")
