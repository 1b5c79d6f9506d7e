"""Those who fail a called save are cursed, feel it in a roll, and are rid of it."""

from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, type_dice, unfold


def test_a_curse_on_those_who_failed(seated):
    referee, player = seated("referee", 1280), seated("player")
    end_the_fight(referee)
    player.get_by_role("link", name="Melantho").first.click()
    tap(player, "Dice")
    tap(player, "I type real dice")

    call = referee.locator("form[action$='/call-for-roll/']")
    call.get_by_label("Melantho").check()
    unfold(call, "What for")
    call.get_by_label("For", exact=True).fill("the witch's eye")
    tap(call, "Warding")
    player.locator("section.prompt .face").click()
    type_dice(player, "1\n")

    effects = referee.locator("#effects")
    unfold(effects, "Grant an effect")
    effects.get_by_label("Those who failed: Melantho").check()
    effects.get_by_label("Lasts").fill("until dawn")
    tap(effects, "A curse")
    sees(player, "A curse", "#effects")
    sees(player, "until dawn", "#effects")

    tap(player, "Physique")
    type_dice(player, "9\n")
    sees(referee, "A curse −1")

    go(referee, "Calendar")
    sees(referee, "A curse leaves Melantho")
    tap(referee, "Let them pass")
    expect(player.locator("#effects", has_text="A curse")).to_have_count(0)
    go(player, "Chronicle")
    sees(player, "A curse has left Melantho.")
