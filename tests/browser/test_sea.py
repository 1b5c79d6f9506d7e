from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, type_dice, unfold


def type_in_turn(page, *rolls):
    for label, faces in rolls:
        sees(page, label, "section.prompt form p")
        type_dice(page, faces)
    expect(page.locator("section.prompt form p").first).not_to_contain_text(label)


def test_a_ship_is_blown_off_course_meets_pirates_rams_boards_and_learns_where_it_went(seated):
    referee, player = seated("referee", 1280), seated("player")
    go(referee, "Fight")
    tap(referee, "End the fight")
    go(player, "Voyage")
    go(referee, "Voyage")
    unfold(referee, "Move the ship")
    referee.get_by_label("Move her to").fill("6066")
    tap(referee, "Move", exact=True)
    tap(player, "N", exact=True)
    unfold(referee, "Set the weather")
    referee.locator("select[name=strength]").select_option(label="Calm")
    referee.get_by_label("Days", exact=True).fill("9")
    tap(referee, "From today")
    sees(player, "Calm")
    tap(referee, "Dice", exact=True)
    tap(referee, "I type real dice")
    sees(referee, "Real dice", "#top")
    referee.keyboard.press("Escape")

    tap(referee, "Sail a day")
    rolls = ("Lost?", "1"), ("True heading", "2"), ("daily check", "1"), ("open sea", "2"), ("Vessels: sea", "6")
    type_in_turn(referee, *rolls)
    tap(referee, "Roll the rest")
    sees(player, "No chart is any use")
    sees(referee, "Pirates, by naus")
    assert "Pirates" not in player.locator("#latest li").first.inner_text()
    tap(referee, "Fight", exact=True)
    tap(referee, "Roll the rest")

    player.locator("#open-sea-fight").click()
    tap(player, "Ram Pirate naus")
    sees(referee, "rammed the pirate naus", "#latest")
    unfold(referee, "Boarding")
    tap(referee, "She boards us")
    tap(referee, "Roll the rest")
    player.get_by_role("link", name="To the fight").click()
    sees(player, "The boarding of The Sea Wolf")

    go(referee, "Voyage")
    tap(referee, "They are found")
    tap(referee, "Reveal the true course")
    go(player, "Saga")
    expect(player.locator("#leg-25 .track-believed")).to_be_attached()
    expect(player.locator("#leg-25 .track-sailed")).to_be_attached()
