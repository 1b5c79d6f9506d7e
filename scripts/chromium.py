"""The Chromium on PATH, driven by Playwright."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, BrowserType, sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_WHOLE = ("chromium", "chromium-browser", "google-chrome")


def find(whole: bool = False) -> str | None:
    """The headless shell draws the same pages in half the time, but cannot install an app."""
    names = _WHOLE if whole else ("chromium-headless-shell", *_WHOLE)
    return next(filter(None, map(shutil.which, names)), None)


def launch(kind: BrowserType, whole: bool = False) -> Browser:
    return kind.launch(executable_path=find(whole), args=_QUIET)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)
