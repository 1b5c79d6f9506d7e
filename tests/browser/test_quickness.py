"""Quicker than paper: how many taps things take, and a place on the home screen."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from scripts import chromium
from tests.browser.taps import end_the_fight, go, sees, tap, type_dice

COUNTING = "addEventListener('pointerdown', () => sessionStorage.taps = Number(sessionStorage.taps) + 1, true)"


@contextmanager
def within(page, most):
    """From the page that is open."""
    page.reload()
    page.evaluate("sessionStorage.taps = 0")
    yield
    assert 0 < int(page.evaluate("sessionStorage.taps")) <= most


def use_dice(page, how):
    page.locator("#open-roller").click()
    tap(page, how)
    expect(page.get_by_role("button", name=how)).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")


def test_the_commonest_things_take_few_taps(seated):
    player, referee = seated("player"), seated("referee", 1280)
    for page in (player, referee):
        page.add_init_script(COUNTING)
    use_dice(player, "I type real dice")  # so that it is a hit, with two cards
    with within(player, 3):
        go(player, "Fight")
        player.locator(".targets button").first.click()
        type_dice(player, "34")
        player.locator(".choices button").first.click()
        sees(player, "Melantho", "#results")
    use_dice(player, "Naus rolls")
    go(player, "Sheet")
    with within(player, 1):
        tap(player, "Warding")
        sees(player, "Warding save", "#results")
    with within(referee, 2):
        tap(referee, "Undo")
        expect(referee.locator("#latest .undone")).to_contain_text("Warding save")
    go(player, "Heroes")
    with within(player, 2):
        player.get_by_label("Name").click()
        player.keyboard.type("Iphis")
        tap(player, "Roll everything")
        expect(player.get_by_role("heading", level=1)).to_have_text("Iphis")
    with within(player, 3):
        player.locator("#boast").get_by_role("link", name="Boast").click()
        player.get_by_label("The exact words").click()
        player.keyboard.type("I will row all night.")
        tap(player, "Boast for +1 to hit")
        sees(player, "I will row all night", "#open")
    end_the_fight(referee)
    with within(referee, 1):
        tap(referee, "Sail a day")
        sees(referee, "Day 26", "#top")


def test_it_can_be_put_on_a_home_screen_and_opens_at_the_campaign(browser, demo, seated):
    phone = seated("player")
    with closing(chromium.launch(browser.browser_type, whole=True)) as whole:
        page = whole.new_page(storage_state=phone.context.storage_state())
        page.goto(f"{demo.url}/?resume")
        assert page.url == phone.url
        tools = page.context.new_cdp_session(page)
        assert not tools.send("Page.getAppManifest")["errors"]
        faults = {each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
        assert faults <= {"in-incognito"}  # as every test's browser is
