"""A short evening of each of the other games."""

import re

import pytest

from tests.browser.taps import go, sees, sign_up, tap
from tests.cast import PASSWORD


@pytest.mark.parametrize(
    ("game", "save", "money", "ship"),
    [("coast", "Warding", "Hacksilver", "The Raven"), ("tyche", "Reflex", "Drachmae", "The Fortune")],
)
def test_a_hero_a_fight_and_a_day_at_sea(demo, screen, game, save, money, ship):
    referee, player = screen(1280), screen()
    referee.goto(demo.url)
    referee.fill("[name=username]", "referee")
    referee.fill("[name=password]", PASSWORD)
    tap(referee, "Sign in")
    referee.locator("select[name=rules]").select_option(game)
    referee.locator("form:has(select[name=rules]) button").first.click()
    referee.get_by_role("link", name="Invite your players").click()
    tap(referee, "Make a link")
    sign_up(player, referee.locator("input[readonly]").first.input_value(), f"{game}-player")

    tap(player, "Roll everything")
    sees(player, money, "#holdings")
    tap(player, save)
    sees(player, f"{save} save", "#results")

    go(referee, "Fight")
    go(player, "Fight")
    tap(referee, "Add as foes")
    tap(referee, "Begin the fight")
    tap(player, "Attack Pirate")
    sees(referee, re.compile("struck|missed"), "#latest")
    tap(referee, "End the fight")
    sees(player, "Aftermath")

    go(referee, "Voyage")
    places = referee.locator("#places option").evaluate_all("options => options.map(each => each.value)")
    near = " ".join(referee.locator("#at-sea, .key").all_inner_texts())  # a generated map may start her off any town
    towns = (place for place in places[::-1] if re.search("(vik|by|stad|haven|Thera)$", place))
    referee.locator("#destination").fill(next(town for town in towns if town not in near))
    referee.locator("#set-course").click()
    tap(referee, "Sail a day")
    go(player, "Chronicle")
    sees(player, re.compile(f"{ship} (sailed|rowed|is lost)"))
