"""Between game nights: the recap, the next date, the map that is shown to friends, and no signal."""

from datetime import date
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, unfold
from tests.browser.test_adventure import passes_axe

BOXES = """selector => [...document.querySelectorAll(selector)]
  .filter(each => each.checkVisibility({visibilityProperty: true}))
  .map(each => each.getBoundingClientRect().toJSON()).filter(box => box.width)"""


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_an_evening_ends_and_home_looks_to_the_next(seated):
    referee, player = seated("referee", 1280, timezone_id="Europe/Athens"), seated("player", timezone_id="Asia/Dubai")
    go(player, "Chronicle")
    line = player.locator(".line", has_text="went ashore at Tiryns")
    line.get_by_role("button", name="Star this line").click()
    expect(line.get_by_role("button", name="Star this line")).to_have_attribute("aria-pressed", "true")
    end_the_fight(referee)
    go(referee, "Home")
    with referee.expect_navigation():
        tap(referee, "End it")
    go(referee, "Home")
    tap(referee, "Publish")
    unfold(referee, "Change it")
    referee.get_by_label("Date", exact=True).fill(date(date.today().year + 1, 1, 20).isoformat())
    tap(referee, "Tell the players")
    sees(player, "20 January", "#arrivals")

    go(player, "Home")
    sees(player, "went ashore at Tiryns", "#last-time")
    sees(player, "21:30", "#game-night")
    tap(player.locator("#game-night"), "Coming", exact=True)
    tap(player, "I am for it")
    sees(referee, "player is for it", "#where-next")
    expect(referee.locator("#replies dd").first).to_have_text("player")
    passes_axe(player)
    assert player.evaluate("document.documentElement.scrollWidth") <= 360


def test_pins_keep_off_names_and_each_other_and_move_the_timeline(seated):
    page = seated("player", 1280)
    go(page, "The way so far")
    for _ in range(2):
        page.wait_for_timeout(1500)
        pins, names = (page.evaluate(BOXES, each) for each in ("#map .badge", "#map .label"))
        assert len(pins) > 8 and len(names) > 5
        assert not any(overlap(*pair) for pair in combinations(pins, 2))
        assert not any(overlap(pin, name) for pin in pins for name in names)
        tap(page, "Zoom in")
    page.locator("#map a:has(.is-fight)").first.press("Enter")
    expect(page.locator("#shown")).to_have_text("Day 8")


def test_the_sheet_and_the_recap_open_with_no_signal_until_signing_out(seated, demo):
    player = seated("player", service_workers="allow")
    home = player.url
    for _ in range(40):
        if player.evaluate("localStorage.getItem(`naus-offline-${location.pathname}offline/`)"):
            break
        player.wait_for_timeout(500)
    demo.stop()
    try:
        player.goto(f"{home}sheet/")
        sees(player, "This is a copy to read")
        sees(player, "Melantho")
        sees(player, "Session", "#last-recap")
        assert player.evaluate("getComputedStyle(document.querySelector('.notice')).display") == "flex"
    finally:
        demo.start()
    player.goto(demo.url)
    tap(player, "Sign out")
    expect(player.get_by_role("button", name="Sign in")).to_be_visible()
    player.wait_for_timeout(500)
    assert player.evaluate("caches.keys()") == []

    referee = seated("referee")
    referee.wait_for_timeout(3500)
    assert referee.evaluate("caches.keys()") == []
