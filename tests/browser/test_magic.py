"""A relic is found, a spell learnt and cast from a phone with real dice, and a gaze resisted with a ward."""

from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, type_dice, unfold


def go_to_magic(page):
    go(page, "Notebook")
    with page.expect_navigation():
        page.locator("#tabs").get_by_role("link", name="Magic").click()


def test_an_evening_of_magic(seated):
    referee, player = seated("referee", 1280), seated("player")
    end_the_fight(referee)
    go(player, "Sheet")
    tap(player, "Dice")
    tap(player, "I type real dice")
    player.keyboard.press("Escape")

    go_to_magic(referee)
    relics = referee.locator("#relics")
    relics.locator("[name=ready]").select_option(label="Harpe of Perseus")
    melantho = relics.locator("[name=holder] option", has_text="Melantho").get_attribute("value")
    relics.locator("[name=holder]").select_option(melantho)
    with referee.expect_navigation():
        tap(referee, "Bring it into play")
    sees(player, "Hooked sword", "#holdings")
    tap(referee, "Identify it")
    sees(player, "Harpe of Perseus", "#holdings")

    go_to_magic(referee)
    referee.get_by_label("Teach a spell").select_option(label="Sleep")
    with referee.expect_navigation():
        tap(referee, "Look it up")
    sleep = referee.locator("[id^=spell-]").first
    tap(sleep, "Teach it all")
    expect(sleep).not_to_contain_text("Not taught")
    tap(sleep.locator(".means", has_text="Siren's feather"), "Gets it")
    sees(player, "Sleep", "#magic")
    unfold(player, "Add something found or given")
    player.get_by_label("What", exact=True).fill("Eye talisman")
    tap(player, "Add", exact=True)
    tap(player, "Put on Eye talisman")
    sees(player, "Against gazes")

    go(referee, "Fight")
    for foe, count in (("Pirate (1 HD)", "8"), ("Gorgon (6 HD)", "1")):
        referee.locator("[name=foe]:visible").select_option(label=foe)
        referee.locator("form:has(select[name=foe]) [name=count]").fill(count)
        tap(referee, "Add as foes")
        sees(referee, foe.split()[0], "#phase-the-foes")
    tap(referee, "Begin the fight")
    player.locator("section.prompt .face").first.click()
    type_dice(player, "66")

    go(player, "Fight")
    unfold(player.locator("#turn"), "Sleep")
    player.locator(".spell[open]").get_by_label("Pirates").check()
    tap(player, "Cast Sleep")
    type_dice(player, "21")
    sees(player, "5 asleep")
    sees(referee, "spending Siren's feather: 5 creatures")

    unfold(referee.locator("#turn"), "Gorgon's gaze")
    referee.locator("#turn .spell").get_by_label("Melantho").check()
    tap(referee, "Use Gorgon's gaze")
    sees(player, "Warding save (Gorgon's gaze)", "#tray")
    player.locator("section.prompt .face").click()
    type_dice(player, "16")
    sees(referee, "Melantho made a Warding save")
    sees(referee, "+2 Eye talisman")
    expect(player.locator("#turn")).not_to_contain_text("held")
