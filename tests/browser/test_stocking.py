"""A referee who has prepared nothing runs a town, the tomb that it tells of, and a market somewhere else."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.taps import go, sees, sign_up, tap, unfold
from tests.browser.test_adventure import passes_axe, press
from tests.rules.test_stocking import seed_with_a_tomb_at


def start(site, referee, player):
    sign_up(referee, site.first_link, "Referee")
    tap(referee, "Start the campaign")
    expect(referee.locator("#first-evening li")).to_have_count(3)
    # Any seed gives Thera a lair. This one makes it a tomb.
    seeded = f"from campaign.models import Campaign; Campaign.objects.update(seed={seed_with_a_tomb_at('Thera')})"
    subprocess.run([sys.executable, "manage.py", "shell", "-c", seeded], cwd=site.cwd, env=site.environment, check=True)
    referee.get_by_role("link", name="Invite your players").click()
    tap(referee, "Make a link")
    sign_up(player, referee.locator("[data-select]").input_value(), "Player")
    player.get_by_label("Name").fill("Arete")
    tap(player, "Roll everything")
    expect(player.get_by_role("heading", level=1)).to_have_text("Arete")


def move_the_ship(referee, place):
    go(referee, "Voyage")
    unfold(referee, "Move the ship")
    referee.get_by_label("Move her to").fill(place)
    tap(referee, "Move", exact=True)
    sees(referee, place, "#at-sea")


def hear_of(tomb, referee, player):
    """It is one of four rumours."""
    for _ in range(60):
        if tomb in player.locator("#latest").inner_text():
            return
        before = player.locator("#latest li").first.get_attribute("id")
        press(referee.locator("#key-6359"), "Roll openly")
        expect(player.locator("#latest li").first).not_to_have_id(before)
    raise AssertionError(f"Nobody spoke of {tomb}.")


def test_a_town_its_rumour_its_tomb_and_a_market_elsewhere(site, screen):
    site.start()
    referee, player = screen(1280), screen()
    start(site, referee, player)

    move_the_ship(referee, "Thera")
    go(player, "Voyage")
    key = referee.locator("#key-6359")
    expect(key).to_contain_text("Membliaros")
    expect(key).to_contain_text("Naus’s invention")
    tomb = key.locator("p", has_text="hidden in hex").locator("a").first.inner_text()
    assert tomb not in player.content()
    passes_axe(referee)
    hear_of(tomb.removeprefix("The "), referee, player)

    unfold(referee, "Go ashore")
    referee.locator("#landing").get_by_label("Where").select_option("6359")
    tap(referee, "Go ashore")
    expect(referee.locator("#party")).to_be_visible()
    press(referee.locator("div.site", has=referee.get_by_role("heading", name=tomb)), "They find it")
    press(referee, f"Go down into {tomb}")
    expect(player.locator("#plan .chamber")).to_have_count(1)
    expect(referee.locator("#plan")).to_be_visible()
    rooms = referee.locator("#plan .chamber").count()
    assert 5 <= rooms <= 15

    unfold(referee.locator("#room"), "To any room")
    referee.locator("#room select").select_option(str(rooms))
    press(referee, "Go there")
    tap(referee.locator("#prompts"), "Allow it")  # they have no light
    expect(player.locator("#plan .chamber")).to_have_count(2)
    passes_axe(player)
    hoard = referee.locator("#room a.is-treasure", has_text="worth").last
    valuable = re.findall(r"\ban? ((?:(?!\ban? ).)+?),? worth", hoard.inner_text(), re.I)[-1]
    hoard.click()
    tap(referee.locator("#tap-card"), "Arete")
    sees(referee, "Arete gained", "#results")

    go(player, "Sheet")
    player.get_by_role("link", name="Shop").click()
    sees(player, "where nothing is for sale")
    press(referee, "Come up")
    press(referee, "Go back aboard")
    expect(referee.locator("#at-sea")).to_be_visible()
    move_the_ship(referee, "Malia")
    sees(player, "The market at Malia")
    assert "stand-in" not in player.content()
    player.get_by_label("Look for").fill(valuable)
    with player.expect_navigation():
        tap(player, "Look")
    passes_axe(player)
    tap(player.locator("#selling"), "Sell")
    expect(player.locator("#results")).to_contain_text(re.compile("Arete sold .* at Malia for"))
