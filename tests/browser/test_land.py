from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, unfold


def deed(page, name, until):
    """Tap it, and wait for the clock."""
    clock = page.locator("[name=minute]").first
    before = clock.get_attribute("value")
    page.wait_for_timeout(400)  # any sooner, and it is taken for a double tap
    tap(page, name, exact=True)
    expect(clock).not_to_have_attribute("value", before)
    if until:
        sees(page, until)


def adopt(page, rules):
    page.evaluate("document.querySelector('#referees-land details:last-child').open = true")
    tap(page, rules)
    sees(page, f"Exploration rules: {rules}")


def test_a_day_under_each_procedure_and_an_hour_in_a_cave(seated):
    referee, player = seated("referee", 1280), seated("player")
    go(referee, "Fight")
    tap(referee, "End the fight")
    go(player, "Voyage")
    go(referee, "Voyage")
    unfold(referee, "Move the ship")
    referee.get_by_label("Move her to").fill("6070")
    tap(referee, "Move", exact=True)
    unfold(referee, "Go ashore")
    referee.get_by_label("Where").select_option("6071")
    tap(referee, "Go ashore")
    sees(player, "The party is at Knossos")

    player.get_by_label("Destination").fill("Mount Juktas")
    tap(player, "Make for it")
    deed(referee, "March a day", "Day 26")
    sees(player, "reached Mount Juktas")

    adopt(referee, "Grim Tales")
    for name in ("Hunt and forage", "Search", "Camp"):
        deed(referee, name, "")
    sees(player, "Day 27", "#top")

    adopt(referee, "Timed")
    sees(player, "Daylight left")
    tap(referee, "Go down into Tomb")
    tap(player, "Light a torch")
    sees(referee, "12 Turns left")
    for _ in range(6):
        deed(referee, "Next Turn", "")
    sees(player, "1 hour below ground")
    sees(player, "6 Turns left")
    assert "Secret:" not in player.content()
    tap(referee, "Come up")
    deed(referee, "Wait an hour", "2 hours after dawn")
    while "Day 28" not in referee.locator("#top").inner_text():  # something may wake them
        deed(referee, "Camp until dawn", "")

    player.get_by_label("What do we know of this?").fill("bee")
    tap(player, "Ask")
    sees(player, "A beehive of fitted stone")
