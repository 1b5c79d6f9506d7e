import os
import re

import pytest
from playwright.sync_api import expect

from scripts import chromium
from scripts.server import fresh_site
from tests.cast import PASSWORD

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    if not chromium.find(whole=True):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    with chromium.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Empty, and not yet started."""
    with fresh_site(tmp_path_factory.mktemp("site"), os.environ.get("DATABASE_URL", "")) as site:
        yield site


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The demo is played once, and copied for each module."""
    with fresh_site(tmp_path_factory.mktemp("played"), os.environ.get("DATABASE_URL", "")) as site:
        site.naus("demo", "--password", PASSWORD).check_returncode()
        yield site


@pytest.fixture(scope="module")
def demo(browser, played, tmp_path_factory):
    with fresh_site(tmp_path_factory.mktemp("demo"), os.environ.get("DATABASE_URL", ""), copy_of=played) as site:
        site.start()
        yield site


def is_fault(message):
    """Chromium also logs a refused form, and the requests of a test that takes away the network or the sign-in."""
    return message.type == "error" and not re.search(
        r"status of (401|422)|net::ERR_|^htmx:(afterRequest|sendError)", message.text
    )


@pytest.fixture
def screen(browser):
    """Opens a person's own browser. A script error, or any other in the console, fails the test."""
    contexts, errors = [], []

    def open_screen(width=360, **options):
        options.setdefault("service_workers", "block")  # or a request could slip past a test that holds it up
        contexts.append(browser.new_context(viewport={"width": width, "height": 740}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: errors.append(message.text) if is_fault(message) else None)
        return page

    yield open_screen
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def seated(demo, screen):
    """Opens the demo's home page as `referee` or `player`."""

    def sit(name, width=360, **options):
        page = screen(width, **options)
        page.goto(demo.url)
        page.fill("[name=username]", name)
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.locator("a.door").click()
        page.wait_for_url("**/c/*/")
        return page

    return sit
