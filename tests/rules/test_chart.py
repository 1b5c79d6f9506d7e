from dataclasses import replace

import pytest

from voyages.rules.chart import Chart, Site, Terrain, shipped_chart
from voyages.rules.hexes import Hex

SITES = (
    Site("Amnisos", "settlement", Hex(2, 7), 3),
    Site("Knossos", "palace", Hex(2, 7), 1),
    Site("Shrine", "sanctuary", Hex(6, 4), 3),
    Site("Dia", "island", Hex(6, 4), 2),
    Site("Narrows", "water", Hex(5, 7), 3),
    Site("Wide Sea", "water", Hex(6, 1), 1),
)
ROWS = ("~~~~~~~", "~~~~~~~", "~~~~~~~", "~~~~~o~", "~~~~~~~", "~~~~~~~", "..nA=.L")
CHART = Chart("Test", 1, 1, ROWS, (), SITES, "", Hex(1, 1))


def test_each_letter_is_a_terrain():
    assert " ".join(CHART.terrain(Hex(col, 7)) for col in range(2, 8)) == "plain hills mountain strait plain lake"


def test_a_map_may_start_at_any_column_and_row():
    moved = replace(CHART, left=-3, top=-10)
    assert next(moved.hexes()) == Hex(-3, -10)
    assert moved.terrain(Hex(2, -7)) is Terrain.ISLAND
    assert len(list(moved.hexes())) == 49


@pytest.mark.parametrize("hex", [Hex(0, 1), Hex(1, 0), Hex(8, 1), Hex(1, 8)])
def test_nothing_lies_past_the_edge(hex):
    assert hex not in CHART
    assert not (CHART.terrain(hex) or CHART.sailable(hex) or CHART.is_land(hex) or CHART.is_coast(hex))


def test_an_unknown_letter_is_a_hole_in_the_map():
    assert list(replace(CHART, rows=("~ .",)).hexes()) == [Hex(1, 1), Hex(3, 1)]


def test_ships_sail_seas_straits_and_small_islands_but_not_lakes():
    assert {terrain for terrain in Terrain if terrain.sailable} == {"sea", "strait", "island"}


def test_a_coast_is_an_island_or_water_next_to_land():
    assert [CHART.is_coast(hex) for hex in (Hex(6, 4), Hex(2, 6), Hex(6, 3), Hex(2, 7))] == [True, True, False, False]


def test_the_best_known_site_in_a_hex_comes_first():
    assert [site.name for site in CHART.sites_at(Hex(2, 7))] == ["Knossos", "Amnisos"]


@pytest.mark.parametrize(
    ("hex", "words"),
    [
        (Hex(2, 6), "off Knossos"),
        (Hex(6, 4), "at Dia"),
        (Hex(6, 1), "in open sea, 3 hexes north of Dia"),
        (Hex(4, 6), "off the coast, 2 hexes north-east of Knossos"),
        (Hex(5, 7), "in the Narrows"),
        (Hex(3, 7), "near Knossos"),
    ],
)
def test_a_position_is_told_from_the_nearest_place(hex, words):
    assert CHART.describe(hex) == words


def test_a_map_without_names_tells_the_number_of_the_hex():
    assert replace(CHART, sites=()).describe(Hex(1, 2)) == "in open sea, in hex 0102"


def test_a_rebuilt_chart_is_the_same_key_in_a_cache():
    assert replace(shipped_chart("aegean")) in {shipped_chart("aegean")}
