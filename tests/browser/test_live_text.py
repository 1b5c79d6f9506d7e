"""A scene is written as plain prose, and played from it with nothing retyped."""

from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, type_dice, unfold

SCENE = """2d4 pirates guard 12 gold and a spear; save vs Dodging or take 1d4; they fear the lord of Knossos.

Omens (d2)
1. Gulls, and 2 harpies
2. Smoke, and 2 harpies"""


def test_a_scene_is_played_from_its_prose(seated):
    referee, player = seated("referee", 1280), seated("player")
    end_the_fight(referee)
    go(player, "Sheet")
    tap(player, "Dice")
    tap(player, "I type real dice")
    player.keyboard.press("Escape")
    referee.goto(referee.url.replace("table/", "hex/?place=6066"))
    unfold(referee, "Write a secret note")
    referee.locator("#secret-note-6066 textarea").fill(SCENE)
    tap(referee, "Save the secret note")
    card = referee.locator("#tap-card")

    def open_card(words):
        referee.locator("a.tap", has_text=words).first.click()
        expect(card).to_contain_text(words, ignore_case=True)

    open_card("save vs Dodging")
    tap(card, "Melantho")
    expect(card).to_be_hidden()
    player.locator("section.prompt .face").first.click()
    type_dice(player, "1\n")
    sees(player, "failed a Dodging save", "#results")

    referee.get_by_role("link", name="1d4", exact=True).click()
    expect(card.get_by_label("Melantho")).to_be_checked()
    tap(card, "They lose 1d4")
    sees(referee, "Melantho lost", "#results")

    open_card("12 gold and a spear")
    card.get_by_label("Treasure").fill("0 gold")
    tap(card, "The common hoard")
    expect(card).to_contain_text("That is nothing to award.")
    open_card("12 gold and a spear")
    expect(card.get_by_label("Treasure")).to_have_value("12 gold, 1 Spear")
    tap(card, "Melantho")
    sees(referee, "Melantho gained 12 gold and a spear.", "#results")

    tap(referee, "Roll 1d2 in secret")
    referee.locator("#results").get_by_role("link", name="2 harpies").click()
    expect(card).to_contain_text("Meet 2 harpies")
    referee.keyboard.press("Escape")

    open_card("2d4 pirates")
    with referee.expect_navigation():
        tap(card, "Muster first")
    sees(referee, "Pirates", "#phase-the-foes")
    tap(referee, "Begin the fight")
    sees(player, "the fight with", "#open-fight")
