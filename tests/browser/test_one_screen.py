"""A whole evening from the referee's table, in few inputs, while the phones speak up."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.taps import ask_the_box, end_the_fight, go, sees, tap, unfold
from tests.browser.test_adventure import key_a_site, passes_axe, press

# An input is a tap, or a key that is not part of some typed words.
COUNTING = """
    addEventListener('pointerdown', () => window.inputs++, true);
    const counts = ({key, ctrlKey}) => key === 'Enter' || (ctrlKey && key === 'k');
    addEventListener('keydown', (event) => counts(event) && window.inputs++, true);
"""
VILLAGE = """Rumours (d2)
1. The old king was buried with his gold (T)
2. Nothing lives in the tomb (F)"""
TOMB = """1. The door. Steps go down to 2.

2. The den. A flagstone tips: save vs Dodging or take 1d2. A wolf guards 12 gold and a spear."""


@contextmanager
def within(referee, most):
    """A new page would have lost the count."""
    referee.wait_for_timeout(400)
    referee.evaluate("window.inputs = 0")
    yield
    assert 0 < referee.evaluate("window.inputs") <= most
    assert referee.url.endswith("/table/")


@pytest.fixture
def table(seated):
    referee = seated("referee", 1280)
    referee.set_viewport_size({"width": 1280, "height": 800})
    referee.add_init_script(COUNTING)
    go(referee, "Table")
    return referee


def settle(referee):
    """A blow may ask where it lands, and then about a shield."""
    referee.wait_for_timeout(1000)
    while referee.locator(".choices button:visible").count():
        form = referee.locator("form:has(> .choices:visible)").first.get_attribute("id")
        referee.locator(".choices button:visible").first.click()
        expect(referee.locator(f"#{form}")).to_have_count(0)


def stop_fighting(referee):
    press(referee, "End the fight")
    expect(referee.locator("#round")).to_have_count(0)


def test_the_commonest_things_take_few_inputs_and_no_other_page(table, seated):
    referee, player = table, seated("player")
    end_the_fight(referee)
    referee.goto(referee.url.replace("table/", "hex/?place=6258"))
    key_a_site(referee, "Ram Isle", "settlement", "Goats.", VILLAGE)
    key_a_site(referee, "The Wolf's Tomb", "tomb", "A black door.", TOMB)
    go(referee, "Table")
    for pane in ("company", "scene", "here", "latest"):
        expect(referee.locator(f"#{pane}")).to_be_in_viewport(ratio=0.99)
    assert referee.evaluate("document.documentElement.scrollHeight") <= 800

    with within(referee, 2):  # one hero's save
        referee.locator("#call").get_by_label("Melantho").check()
        tap(referee.locator("#call"), "Warding")
        tap(player.locator("section.prompt"), "Roll")
        sees(referee, "a Warding save.", "#latest")
    with within(referee, 2):  # gold and an item
        ask_the_box(referee, "30 gold and a tripod")
        sees(referee, "gained 30 gold and a bronze tripod", "#results")

    unfold(referee, "Move the ship")
    referee.get_by_label("Move her to").fill("Ram Isle")
    tap(referee, "Move", exact=True)
    sees(referee, "Goats.", "#here")
    referee.locator("#here").get_by_role("textbox", name="Heard from").fill("Ram Isle")
    with within(referee, 1):  # a rumour
        tap(referee.locator("#here"), "Roll openly")
        sees(player, "A rumour", "#arrivals")
        expect(referee.locator("#results")).to_contain_text("from Ram Isle", use_inner_text=True)  # as it is read out

    unfold(referee, "Bring on an encounter")
    referee.get_by_label("What they meet").fill("3 pirates")
    tap(referee, "Bring it on")
    with within(referee, 3):  # from an encounter to the first blow
        tap(referee.locator("[id^=encounter-]"), "Fight")
        tap(referee, "Begin the fight")
        with referee.expect_response("**/do/attack/"):
            referee.locator("#turn .targets button").first.click()
        expect(referee.locator("#results .is-blow, .choices").first).to_be_attached()
    settle(referee)
    sees(referee, "A fight", "#scene-status")
    passes_axe(referee)
    stop_fighting(referee)

    with within(referee, 5):  # a ransom, from capture to paid
        tap(referee, "Take captive")
        captive = referee.locator("[id^=held-][open]", has_text="Pirate")
        captive.get_by_label("Ransom, in cattle").click()
        referee.keyboard.type("6")
        tap(captive, "Agreed")
        tap(captive, "All 6 cattle paid")
        sees(referee, "The ransom is paid", "#latest")
        tap(captive, "Released")
        sees(referee, "was released", "#latest")

    unfold(referee, "Go ashore")
    press(referee, "Go ashore")
    press(referee, "Go down into The Wolf's Tomb")
    ask_the_box(referee, "2 torches")
    press(referee, "Light a torch")
    sees(referee, "Turns left", "#scene")
    press(referee.locator("#room"), "2. The den")
    sees(referee, "A flagstone tips", "#room")
    card = referee.locator("#tap-card")
    with within(referee, 8):  # a room with a trap, a fight begun and its treasure
        referee.locator("#room a.is-call").click()
        tap(card, "Melantho")
        player.locator("section.prompt .face").fill("2")
        player.locator("section.prompt .face").press("Enter")
        sees(referee, "Melantho failed a Dodging save", "#latest")
        referee.locator("#room a.is-dice").click()
        tap(card, "They lose 1d2")
        sees(player, "Melantho lost", "#arrivals")
        referee.locator("#room a.is-foes").click()
        tap(card, "At once")
        sees(referee, "The fight with a wolf", "#round")
        referee.locator("#room a.is-treasure").click()
        tap(card, "The common hoard")
        sees(referee, "gained 12 gold and a spear", "#latest")


def test_news_finds_a_phone_once_and_takes_neither_its_typing_nor_its_focus(table, seated):
    referee, player = table, seated("player")
    player.add_init_script("navigator.vibrate = (pattern) => (window.shaken = (window.shaken ?? 0) + 1)")
    go(player, "Boasts")
    tap(player, "News")
    player.get_by_label("Vibration").check()
    player.get_by_label("Whisper to the referee").fill("I hide the cup.")
    tap(player, "Whisper")
    sees(referee, "I hide the cup.", "#arrivals")
    if player.locator("#mark-read").count():
        tap(player, "Mark all read")
    expect(player.locator("#open-notices .count")).to_have_count(0)
    passes_axe(player)
    player.keyboard.press("Escape")

    words = player.get_by_label("The exact words")
    words.press_sequentially("I will")
    shaken = player.evaluate("window.shaken")
    referee.get_by_label("A note for the chronicle").fill("The sea goes quiet.")
    tap(referee, "Tell everyone")
    sees(player, "The sea goes quiet.", "#arrivals")
    player.keyboard.type(" swim")
    expect(words).to_have_value("I will swim")
    assert player.evaluate("window.shaken") == shaken + 1
    assert player.locator("#arrivals").get_attribute("role") == "status"

    player.context.set_offline(True)
    ask_the_box(referee, "mel -1")
    sees(referee, "Melantho lost 1 HP", "#latest")
    player.context.set_offline(False)
    sees(player, "Melantho lost 1 HP", "#arrivals")
    expect(player.locator("#arrivals")).not_to_contain_text("The sea goes quiet.")
    sees(player, "2 unread", "#open-notices")
    tap(player.locator("#arrivals"), "Mark as read")
    sees(player, "1 unread", "#open-notices")
    player.reload()
    player.wait_for_timeout(600)
    expect(player.locator("#arrivals")).to_be_empty()


def test_the_box_and_the_dice_tray_work_by_keyboard_and_the_shared_screen_follows(table, seated):
    referee, screen = table, seated("referee", 1280)
    screen.goto(f"{screen.url}screen/")
    referee.keyboard.press("/")
    referee.keyboard.type("3d8")
    sees(referee, "Enter: Roll 3d8", "#box-status")
    passes_axe(referee)
    referee.keyboard.press("ArrowDown")
    referee.keyboard.press("ArrowDown")
    referee.keyboard.press("Enter")
    expect(referee.locator("#latest .secret").first).to_contain_text("rolled 3d8")
    expect(referee.locator("#box")).to_be_hidden()

    ask_the_box(referee, "wind strength")
    sees(referee, "Wind: strength", "#latest")
    ask_the_box(referee, "Kimolos")
    sees(referee, "Ruler.", "#here")
    assert "/table/" in referee.url
    expect(referee.locator("#box")).to_be_hidden()

    referee.keyboard.press("d")
    sees(referee, "Roll on “Wind: strength” in secret", "#last-tables")
    tap(referee.locator("#roller"), "d12")
    expect(screen.locator("#latest li").first).to_contain_text("rolled d12")
    expect(screen.locator("#latest li .die").first).to_be_visible()
    assert "3d8" not in screen.content() and "Wind: strength" not in screen.content()
    passes_axe(screen)


def test_one_tick_keeps_every_roll_in_the_tray_secret(seated):
    player = seated("player")
    player.locator("#open-roller").click()
    player.locator("#roller").get_by_label("Secret").check()
    player.get_by_label("Any dice").fill("7d7")
    tap(player.locator("#roller"), "d100")
    sees(player, "rolled d100", "#results")
    expect(player.locator("#results .secret")).to_have_count(1)


def test_the_box_keeps_an_enter_that_comes_before_it_has_finished_opening(table):
    table.evaluate("""() => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "k", ctrlKey: true, bubbles: true }));
        document.querySelector("#box-form [name=q]").value = "7d4";
        document.getElementById("box-form").requestSubmit();
    }""")
    sees(table, "7d4", "#latest")


def test_the_table_keeps_its_height_while_several_questions_wait(table):
    height = table.locator("#here").bounding_box()["height"]
    table.evaluate("""() => {
        document.getElementById("prompts").innerHTML = '<section class="prompt">Where?</section>'.repeat(2);
    }""")
    assert table.locator("#here").bounding_box()["height"] == height > 300
