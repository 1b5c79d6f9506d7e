import re
from pathlib import Path

import pytest

from campaign.rules.odds import spread
from campaign.rules.tables import shipped_tables
from combat.rules.foes import shipped_foes
from tests.dice import scripted
from voyages.rules import encounters, grim, overland, timed
from voyages.rules.chart import Chart, Terrain, keyed_sites, shipped_chart
from voyages.rules.hexes import Direction, Hex

TOP = Hex(1, 1)
AEGEAN = shipped_chart("aegean")


def strip(letters, road=False):
    """One column, running south."""
    hexes = tuple(Hex(1, row + 1) for row in range(len(letters)))
    return Chart("", 1, 1, tuple(letters), (), (), "", TOP, (hexes,) * road)


def days_march(letters, speed, road=False):
    chart = strip(letters, road)
    way = overland.straight_on(chart, TOP, Direction.S)
    return len(overland.stride(speed * overland.HEX, carries=False)(chart, TOP, way, 0)[0])


@pytest.mark.parametrize(
    ("letters", "speed", "road", "hexes"),
    [
        ("mmmmm", 3, False, 1),
        ("mmmmm", 3, True, 3),
        ("TTT", 1, False, 0),
        ("..A..", 2, False, 1),
        (".tn~.", 6, False, 2),
    ],
)
def test_inclement_terrain_with_no_road_halves_a_march(letters, speed, road, hexes):  # E90
    assert days_march(letters, speed, road) == hexes


def test_a_three_loses_a_party_in_a_swamp_but_not_on_a_plain():  # E90
    assert [overland.chances_of_straying(each, False) for each in (Terrain.MARSH, Terrain.DESERT, Terrain.PLAIN)] == [
        3,
        3,
        2,
    ]
    assert overland.chances_of_straying(Terrain.MARSH, True) == 0


@pytest.mark.parametrize(
    ("letters", "murk", "seen"),
    [
        ("....A", False, True),
        (".....A", False, False),
        ("....A", True, False),
        (".n", True, True),
        ("Tn", False, False),
    ],
)
def test_what_counts_as_a_landmark(letters, murk, seen):
    assert overland.landmark_in_sight(strip(letters), TOP, murk) == seen


def test_a_way_keeps_to_the_road_and_never_crosses_water():
    at = {site.name: site.hex for site in AEGEAN.sites}
    assert set(overland.find_way(AEGEAN, at["Kydonia"], at["Knossos"])) <= AEGEAN.road_hexes
    assert overland.find_way(AEGEAN, at["Knossos"], at["Athens"]) is None


def test_overcast_woods_are_seen_through_for_about_a_kilometre():  # E95
    assert timed.in_words(timed.sight_from(Terrain.WOODS, ["overcast"], False, False)) == "1.1 km"
    assert [timed.sight_from(Terrain.PLAIN, [], *how) for how in ((True, False), (True, True))] == [10_000, 10]


def test_grim_events_and_a_poor_forage():  # E92
    events = shipped_tables("voyages", "aegean")["grim-events"].table
    with scripted(4, 6, 1) as dice:
        found = (
            grim.roll_event(dice, events, "search")[1],
            grim.roll_event(dice, events, "camp")[1],
            grim.forage(dice, 6),
        )
    assert found == ("location", "encounter", 0)
    assert [grim.forage_die(True, Terrain.PLAIN, False), grim.forage_die(False, Terrain.MARSH, True)] == [8, 3]


@pytest.mark.parametrize(("letters", "hexes"), [("...", 2), ("..A", 1), (".m.", 1)])
def test_a_horse_gains_a_hex_only_through_easy_country(letters, hexes):
    assert len(grim.stride(True, False)(strip(letters), TOP, [Hex(1, 2), Hex(1, 3)], 0)[0]) == hexes


def test_when_something_is_known_to_come_no_row_is_nothing():
    table = shipped_tables("voyages", "aegean")["land-hills"].table
    assert all("Nothing" not in result for result in spread(lambda dice: encounters.roll_something(dice, table).result))


def test_one_of_a_crowd_is_told_as_one():
    assert [encounters.in_the_singular(f"{count} wolves, lean", "Wolf") for count in (1, 11)] == [
        "A wolf, lean",
        "11 wolves, lean",
    ]


def test_every_terrain_that_can_be_walked_has_its_table_and_every_keyed_site_is_on_land():
    walked = set(Terrain) - {Terrain.SEA, Terrain.STRAIT, Terrain.LAKE}
    assert {f"land-{terrain}" for terrain in walked} <= shipped_tables("voyages", "aegean").keys()
    assert all(AEGEAN.terrain(Hex(site["col"], site["row"])) in walked for site in keyed_sites("aegean"))


def test_every_crowd_in_a_land_table_is_in_the_bestiary():
    foes = [foe["name"] for foe in shipped_foes("aegean")]
    rows = (row.result for each in shipped_tables("voyages", "aegean").values() for row in each.table.rows)
    with scripted() as dice:
        unknown = [row for row in rows if re.match(r"\dd\d", row) and not encounters.meet(dice, row, "", foes, {}).foe]
    assert unknown == []


def test_only_the_registry_asks_which_procedure_is_in_use():
    top = Path(__file__).parents[2]
    files = [*(top / "templates").rglob("*.html"), *(top / "voyages").rglob("*.py")]
    assert [path.name for path in files if re.search(r"\.exploration\b", path.read_text("utf-8"))] == ["registry.py"]
