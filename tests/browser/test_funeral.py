from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, unfold


def test_from_a_death_through_funeral_games_and_tomb_to_the_replacement(seated):
    referee, player = seated("referee", 1280), seated("player")
    go(referee, "Fight")
    tap(referee, "End the fight")
    go(referee, "Voyage")
    unfold(referee, "Move the ship")
    referee.get_by_label("Move her to").fill("Knossos")
    tap(referee, "Move", exact=True)
    sees(referee, "Knossos", "#latest")

    go(player, "Sheet")
    player.get_by_role("link", name="Name, and more").click()
    tap(player, "Died")
    tap(player, "Dead", exact=True)
    tap(player, "It was left undone")
    sees(player, "Is back")
    go(player, "Funerals")
    go(referee, "Funerals")
    ours, theirs = (page.locator("article", has=page.locator("h2", has_text="Melantho")) for page in (player, referee))

    tap(ours, "Hold the funeral")
    expect(theirs).to_contain_text("Laid to rest with mundane rites")
    tap(theirs, "Enter", exact=True)
    tap(theirs, "Hold the games")
    tap(theirs, "Roll strength")
    tap(theirs, "+1 to hit")
    sees(referee, "crowned with olive", "body")

    tap(theirs, "Build it")
    expect(ours).to_contain_text("is building it")
    go(referee, "Calendar")
    sees(referee, "The tomb of Melantho")
    referee.get_by_label("Days", exact=True).first.fill("90")
    tap(referee, "Let them pass")
    expect(ours).to_contain_text("and finished on day")

    ours.get_by_label("A newcomer's name").fill("Iphis")
    with player.expect_navigation():
        tap(ours, "Roll everything")
    sees(player, "Iphis")
