from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, type_dice, unfold
from tests.cast import PASSWORD


def announce(referee, text):
    referee.get_by_label("A note for the chronicle").fill(text)
    tap(referee, "Tell everyone")
    sees(referee, text, "#latest")


def at_the_table(seated):
    referee = seated("referee", 1280)
    go(referee, "Table")
    return referee


def test_a_change_arrives_on_a_half_filled_page_with_the_typing_intact(seated):
    referee, player = at_the_table(seated), seated("player")
    go(player, "Sheet")
    hp = int(player.locator(".hp b").inner_text())
    unfold(player, "Add something found")
    player.get_by_label("What").fill("Ivory co")
    notes = player.get_by_label("Private notes")
    notes.fill("Half a thght")
    for _ in range(3):
        player.keyboard.press("ArrowLeft")

    tap(referee, "Lose HP: Melantho")
    expect(player.locator(".hp b")).to_have_text(str(hp - 1))
    player.keyboard.type("ou")
    expect(notes).to_have_value("Half a thought")
    expect(player.get_by_label("What")).to_have_value("Ivory co")
    expect(player.get_by_label("What")).to_be_visible()

    tap(player, "Save notes")
    sees(player, "private notes", "#results")
    player.reload()
    expect(notes).to_have_value("Half a thought")


def test_quick_taps_on_a_slow_line_each_count_as_they_were_meant(seated):
    player = seated("player")
    go(player, "Sheet")
    hp, held = int(player.locator(".hp b").inner_text()), []
    player.route("**/do/change-hp/", lambda route: held.append(route), times=1)
    for way in ("Lose", "Lose", "Lose", "Lose", "Regain"):
        tap(player, f"{way} HP")
    held[0].continue_()
    sees(player, "regain", "#results")
    expect(player.locator(".hp b")).to_have_text(str(hp - 3))
    expect(player.locator("#results").get_by_role("button", name="Undo")).to_be_visible()


def test_a_form_that_was_touched_still_follows_the_day(seated):
    referee = at_the_table(seated)
    end_the_fight(referee)
    unfold(referee, "Stay here")
    referee.get_by_label("Fed ashore").check()
    tap(referee, "Sail a day")
    sees(referee, "Day 26", "#top")
    tap(referee, "Let it pass")
    sees(referee, "fed ashore", "#results")


def test_a_called_save_appears_on_the_phone_and_its_result_on_the_table(seated):
    referee, player = at_the_table(seated), seated("player")
    referee.locator("#call").get_by_label("Everyone").check()
    tap(referee.locator("#call"), "Warding")
    sees(player, "Melantho: Warding save", "#prompts")
    player.locator(".face").focus()
    type_dice(player, "18")
    sees(referee, "Melantho made a Warding save", "#latest")
    for name in ("Eurylochos", "Theano", "Polites"):
        waiting = referee.locator(".asked, details.prompt:not(.call)", has_text=name)
        if not waiting.get_by_role("button", name="Roll").is_visible():
            referee.locator("details.prompt > summary").click()
        tap(waiting, "Roll")
        expect(waiting).to_have_count(0)


def test_a_refresh_leaves_the_map_where_it_was_panned(seated):
    referee, player = at_the_table(seated), seated("player")
    go(player, "Voyage")
    start = player.locator("#map-world").get_attribute("style")
    player.mouse.move(150, 200)
    player.mouse.down()
    player.mouse.move(120, 230, steps=3)
    player.mouse.up()
    expect(player.locator("#map-world")).not_to_have_attribute("style", start)
    panned = player.locator("#map-world").get_attribute("style")
    announce(referee, "A gull lands on the mast.")
    sees(player, "A gull lands")
    assert player.locator("#map-world").get_attribute("style") == panned
    assert player.locator("[id^=chart-] path").count()


def test_polling_takes_over_when_the_stream_cannot_get_through(seated):
    referee, player = at_the_table(seated), seated("player")
    player.route("**/events/", lambda route: route.abort())
    player.reload()
    announce(referee, "Heard by polling.")
    sees(player, "Heard by polling.")


def test_a_phone_that_slept_catches_up(seated):
    referee, player = at_the_table(seated), seated("player")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.evaluate(hide, True)
    announce(referee, "While you slept.")
    assert "While you slept" not in player.content()
    player.evaluate(hide, False)
    sees(player, "While you slept.")


def test_a_page_outlasts_a_restart_with_what_was_typed(demo, seated):
    referee, player = at_the_table(seated), seated("player")
    demo.stop()
    expect(player.get_by_text("Offline.")).to_be_visible()
    referee.get_by_label("A note for the chronicle").fill("Through the dark.")
    tap(referee, "Tell everyone")
    sees(referee, "No reply came")
    demo.start()
    tap(referee, "Tell everyone")
    sees(player, "Through the dark.")
    expect(player.get_by_text("Offline.")).to_be_hidden()


def test_a_signed_out_page_says_so_and_goes_on_after_signing_in(demo, seated):
    referee = at_the_table(seated)
    referee.get_by_label("A note for the chronicle").fill("Typed before it expired.")
    other = referee.context.new_page()
    other.goto(demo.url)
    tap(other, "Sign out")
    expect(referee.get_by_text("You are signed out. Sign in in a new tab")).to_be_visible()
    other.fill("[name=username]", "referee")
    other.fill("[name=password]", PASSWORD)
    tap(other, "Sign in")
    expect(referee.get_by_text("You are signed out. Sign in in a new tab")).to_be_hidden()
    tap(referee, "Tell everyone")
    sees(referee, "Typed before it expired.", "#latest")
