from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.play.hand import ScratchDice
from campaign.rules import tables
from characters.rules.money import GOLD
from tests.dice import scripted
from voyages.rules import discovery, encounters, naval, perils, ships
from voyages.rules.chart import Terrain, shipped_chart
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction
from voyages.rules.planner import RUNS, Venture, outlook
from voyages.rules.routes import anchorages, hug_coast, plot, river_at
from voyages.rules.sailing import drift
from voyages.rules.wind import Wind, next_wind

CHART = shipped_chart("aegean")
SEA = [hex for hex in CHART.hexes() if CHART.sailable(hex)]
TABLES = {key: shipped.table for key, shipped in tables.shipped_tables("voyages", "aegean").items()}
WINDS = TABLES["wind-strength"], TABLES["wind-shift"]
BREEZE = Wind("Strong breeze", Direction.N, 2, 1)


@pytest.mark.parametrize(("faces", "fate"), [((31,), "safe"), ((30, 41), "righted"), ((30, 40), "foundered")])
def test_a_storm_capsizes_on_thirty_and_sinks_on_forty(faces, fate):  # E74
    with scripted(*faces) as dice:
        assert perils.ride_storm(dice) == fate


@pytest.mark.parametrize(
    ("storm", "landmark", "navigator", "phaeacian", "faces", "lost"),
    [
        (False, False, False, False, (2,), True),
        (False, False, False, False, (3,), False),
        (False, False, True, False, (), False),
        (False, True, False, False, (), False),
        (True, True, True, False, (4,), True),
        (True, False, False, True, (2,), False),
        (True, False, False, True, (1,), True),
    ],
)
def test_who_gets_lost(storm, landmark, navigator, phaeacian, faces, lost):  # E75, E76
    with scripted(*faces) as dice:
        assert perils.strays(dice, perils.chances_of_straying(storm, landmark, navigator, phaeacian)) is lost


def test_a_lost_ship_takes_the_wind_of_her_true_heading():  # E77
    assert len(drift(CHART, CHART.start, Direction.NE, 4, BREEZE, oars=False).track) == 5


def test_a_hundred_thousand_days_give_the_rulebook_s_rates():
    dice, wind, seen = ScratchDice(), None, Counter()
    for _ in range(100_000):
        wind = next_wind(dice, wind, *WINDS)
        seen[wind.storm] += 1
        seen["encounter"] += "encounter" in TABLES["encounter-check"].roll(dice).traits
        seen["lost", wind.storm] += perils.strays(dice, perils.chances_of_straying(wind.storm, False, False, False))
        seen[perils.ride_storm(dice) if wind.storm else "fair"] += 1
    capsized = seen["righted"] + seen["foundered"]
    assert seen["encounter"] / 100_000 == pytest.approx(1 / 6, abs=0.005)
    assert seen["lost", False] / seen[False] == pytest.approx(2 / 6, abs=0.005)
    assert seen["lost", True] / seen[True] == pytest.approx(4 / 6, abs=0.03)
    assert capsized / seen[True] == pytest.approx(0.3, abs=0.03)
    assert seen["foundered"] / capsized == pytest.approx(0.4, abs=0.05)


@given(st.sampled_from(SEA), st.sampled_from(Direction), st.sampled_from(CHART.sites))
def test_neither_a_lost_ship_nor_a_coasting_one_crosses_land(start, heading, site):
    for track in (drift(CHART, start, heading, 10, BREEZE, False).track, hug_coast(CHART, start, site.hex) or ()):
        assert all(CHART.sailable(to) and at.distance(to) == 1 for at, to in zip((start, *track), track, strict=False))


def test_a_river_is_entered_from_the_sea_and_followed_hex_by_hex():
    ways = [way for river in CHART.rivers if (way := river_at(CHART, river.hexes[-1]))]
    assert len(ways) > 15
    assert all(CHART.sailable(way[0]) and all(a.distance(b) == 1 for a, b in pairwise(way)) for way in ways)


@given(st.sampled_from(SEA))
def test_a_landmark_is_whatever_land_is_in_sight(hex):
    land = any(CHART.terrain(seen) not in (Terrain.SEA, Terrain.STRAIT) for seen in discovery.in_sight(CHART, [hex]))
    assert (hex in discovery.landmarked(CHART)) == land


def test_mountains_show_from_four_hexes_but_not_in_a_storm():
    offshore = min(anchorages(CHART, locate(CHART, "Mount Olympus")[0]))
    fair, foul = (discovery.in_sight(CHART, [offshore], storm) for storm in (False, True))
    assert len(foul) == 7
    assert {CHART.terrain(hex) for hex in fair - foul} == {Terrain.MOUNTAIN}
    assert max(map(offshore.distance, fair)) == 4


def test_vessels_come_in_groups_off_a_coast_each_a_few_hands_short():  # E80
    with scripted(2, 3, 6) as dice:
        met = encounters.meet(dice, "Pirates, by naus", "coast", ["Pirate", "Pirate captain"], {"Naus": 24})
    assert met == encounters.Meeting("Pirate", 0, "Naus", (21, 18))


def test_a_merchant_ship_is_not_a_merchant_and_a_row_can_say_how_many():
    with scripted(6, 6) as dice:
        met = encounters.meet(dice, "Wolves in 2 merchant ships", "sea", ["Merchant", "Wolf"], {"Merchant ship": 3})
    assert met == encounters.Meeting("Wolf", 0, "Merchant ship", (1, 1))


def test_a_row_rolls_its_dice_and_the_tables_that_it_names():
    with scripted(5, 6, 1) as dice:
        text = tables.expand(dice, "2d10 merfolk on a [boats], [not a table]", {"boats": TABLES["vessels-sea"]}.get)
    assert text == "11 merfolk on a raft, [not a table]"


def test_a_table_that_names_itself_still_ends():
    loop = tables.Table("Loop", "d2", (tables.Row(1, 2, "[Loop] and [Loop]"),))
    assert tables.expand(ScratchDice(), "[Loop]", lambda name: loop).count("[Loop]") == 2**tables.DEEPEST


@pytest.mark.parametrize(
    ("ship", "faces", "result"),
    [
        ((3, 12, 12, False), (3, 6, 2, 3), (3, 11, False, True)),  # E81
        ((3, 12, 12, False), (6, 5, 5), (6, 10, True, False)),  # E82
        ((4, 14, 14, True), (6, 6, 1, 1), (0, 14, False, True)),  # E83
    ],
)
def test_ramming(ship, faces, result):
    with scripted(*faces) as dice:
        assert naval.ram(dice, *ship) == result


@pytest.mark.parametrize(("left", "faces", "now"), [(None, (5, 2, 3, 4), 9), (None, (3,), None), (9, (4,), 5)])
def test_a_ship_begins_to_sink_or_sinks_twice_as_fast(left, faces, now):  # E81, E82, E84
    with scripted(*faces) as dice:
        assert naval.takes_water(dice, left) == now


def test_fire_grows_on_sixes_and_shrinks_on_ones():  # E86
    with scripted(6, 6, 3, 1, 1, 4, 1) as dice:
        assert [naval.burn(dice, size) for size in (1, 2, 3, 1)] == [(6, 2), (9, 3), (6, 1), (1, 0)]


def test_a_ship_s_ransom_has_her_cargo_and_a_new_one_costs_triple():  # E89
    assert (ships.ransom(20 * GOLD, 7 * GOLD), ships.price_new(20 * GOLD)) == (27 * GOLD, 60 * GOLD)


def test_the_coast_is_the_longer_way_and_the_safer():
    start, goal = min(anchorages(CHART, locate(CHART, "Troy")[0])), locate(CHART, "Ithaca")[0]
    venture = Venture(6, False, False, (BREEZE,), False, *WINDS)
    direct, coast = (
        outlook(ScratchDice(), CHART, [start, *way(CHART, start, goal)], venture) for way in (plot, hug_coast)
    )
    assert direct.hexes < coast.hexes
    assert coast.lost < direct.lost < RUNS
    assert direct.hexes / 9 < direct.days < direct.hexes / 5
