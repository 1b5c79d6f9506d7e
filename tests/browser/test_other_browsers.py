"""A short evening in Firefox, and in a WebKit that has no popovers, as Safari 16 has none."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from scripts.bootstrap import TOP
from scripts.server import fresh_site
from scripts.visitor import Visitor
from tests.cast import PASSWORD

# A page's own scripts run before any of ours could listen, so they are run again where a fault can be caught.
RUN_AGAIN = """
const done = arguments[0];
const scripts = [...document.querySelectorAll("script[type=module]")].filter((each) => !each.src.includes("live.js"));
Promise.all(scripts.map((each) => import(each.src))).then(() => done(""), (error) => done(String(error)));
"""


def firefox(stack):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("There is no Firefox with geckodriver.")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    return stack.enter_context(webdriver.Firefox(options, webdriver.FirefoxService(driver)))


def webkit(stack):
    programs, driver = list(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")), shutil.which("WebKitWebDriver")
    if not (programs and driver and shutil.which("Xvfb")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no WebKitGTK with its driver and Xvfb.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(programs[0])
    for argument in ("--automation", "--features=-PopoverAttribute"):
        options.add_argument(argument)
    environment = {**os.environ, "DISPLAY": stack.enter_context(display()), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return stack.enter_context(webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)))


@contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Phone:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(500, 850)

    def until(self, holds):
        return WebDriverWait(self.driver, 30, 0.1, [WebDriverException]).until(lambda _: holds())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        def tapped():
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
            self.find(selector).click()
            return True

        self.until(tapped)

    def sees(self, selector, words):
        self.until(lambda: words in self.find(selector).text)

    def open(self, url):
        self.driver.get(url)
        assert self.driver.execute_async_script(RUN_AGAIN) == ""


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_short_evening(start, played, tmp_path):
    with ExitStack() as stack:
        phone = Phone(start(stack))
        site = stack.enter_context(fresh_site(tmp_path / "site", os.environ.get("DATABASE_URL", ""), copy_of=played))
        site.start()
        referee = Visitor(site.port, "referee", PASSWORD)
        home = site.url + referee.home
        phone.open(home)
        phone.find("[name=username]").send_keys("player")
        phone.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
        phone.tap("#nav > a[data-key=t]")
        phone.tap(".stepper [value=lose]")
        phone.sees("#results", "lost 1 HP")

        assert not phone.find("#roller").is_displayed()
        phone.tap("#open-roller")
        phone.tap("#roller button[value$=d20]")
        phone.sees("#results", "rolled d20")
        referee.do("write-note", text="A sail to the north")
        phone.tap("#open-notices")
        phone.sees("#notices", "A sail to the north")
        assert not phone.find("#roller").is_displayed()

        phone.open(f"{home}fight/")
        phone.tap(".targets button")
        phone.until(lambda: "Melantho" in phone.find(".tray").text)

        phone.open(f"{home}voyage/history/")
        unit = phone.until(lambda: re.search("--unit[^;]+", phone.find("#map-svg").get_dom_attribute("style") or ""))[0]
        phone.tap("[data-map=in]")
        phone.until(lambda: unit not in phone.find("#map-svg").get_dom_attribute("style"))
        assert phone.find("#map-svg .sea").value_of_css_property("fill") == "rgb(31, 74, 114)"
        phone.tap("[popovertarget=more]")
        phone.sees("#more", "Notebook")


def test_nothing_is_used_that_safari_16_lacks():
    """Those that are easy to reach for. Each fails whole, and silently."""
    lacking = r"light-dark\(|color-mix\(|\(width [<>]|[<=] width|^\s*& |\(\?<[!=]|\.groupBy\(|withResolvers|toSorted"
    files = [*(TOP / "static" / "css").glob("*.css"), *(TOP / "static" / "js").rglob("*.js")]
    assert [file.name for file in files if re.search(lacking, file.read_text(), re.M)] == []
