from itertools import pairwise

import pytest

from voyages.rules.chart import Terrain, shipped_chart
from voyages.rules.hexes import Direction, connected
from voyages.rules.routes import anchorages, plot

CHART = shipped_chart("aegean")
AT = {site.name: site.hex for site in CHART.sites}
SEA = frozenset(filter(CHART.sailable, CHART.hexes()))
LAND = frozenset(CHART.hexes()) - SEA
ISLANDS = [site for site in CHART.sites if site.kind == "island"]


def route(start, goal):
    return min((plot(CHART, hex, AT[goal]) for hex in sorted(anchorages(CHART, AT[start]))), key=len)


def test_no_sea_hex_is_landlocked():
    assert connected(CHART.start, SEA) == SEA


def test_no_site_stands_in_the_water():
    assert [
        site for site in CHART.sites if (site.kind == "water") != (CHART.terrain(site.hex) in ("sea", "strait"))
    ] == []


@pytest.mark.parametrize("port", ["Aulis", "Amnisos", "Kommos", "Iolkos", "Nauplia", "Abydos", "Cape Malea", "Troy"])
def test_a_port_is_on_the_shore(port):
    assert SEA.intersection(AT[port].neighbours())


def test_no_two_sites_share_a_name():
    assert len(AT) == len(CHART.sites)


def test_every_named_island_is_there_and_can_be_reached():
    assert len(ISLANDS) == 81
    assert all(plot(CHART, CHART.start, island.hex) for island in ISLANDS)


def test_no_island_is_joined_to_the_mainland_or_to_another():
    landmasses = [connected(hex, LAND) for hex in (AT["Athens"], AT["Troy"], *(i.hex for i in ISLANDS)) if hex in LAND]
    assert sum(map(len, landmasses)) == len(set().union(*landmasses))


def test_no_island_is_cut_in_two():
    # A piece cut off would be land that belongs to no named island and neither mainland.
    named = [connected(hex, LAND) for hex in (AT["Athens"], AT["Troy"], *(i.hex for i in ISLANDS)) if hex in LAND]
    assert set().union(*named) == LAND
    assert {AT["Karystos"], AT["Chalkis"]} <= connected(AT["Euboea"], LAND)
    assert len(connected(AT["Karpathos"], LAND)) >= 4


@pytest.mark.parametrize(
    ("start", "goal", "strait"),
    [("Tenedos", "Propontis", "Hellespont"), ("Propontis", "Black Sea", "Bosporus"), ("Kynos", "Marathon", "Euripus")],
)
def test_ships_pass_through_the_straits(start, goal, strait):
    assert AT[strait] in route(start, goal)


def test_the_gulf_of_corinth_is_open_to_the_west_and_shut_at_the_isthmus():
    assert len(route("Ithaca", "Gulf of Corinth")) < 25
    assert len(route("Salamis", "Gulf of Corinth")) > 55
    assert AT["Sparta"] in connected(AT["Athens"], LAND)


@pytest.mark.parametrize(
    ("start", "goal", "hexes"), [("Troy", "Ithaca", 95), ("Knossos", "Thera", 13), ("Pylos", "Kydonia", 28)]
)
def test_sea_distances_are_as_documented(start, goal, hexes):
    assert len(route(start, goal)) == hexes


@pytest.mark.parametrize(
    ("town", "water"),
    [
        ("Knossos", "Sea of Crete"),
        ("Athens", "Saronic Gulf"),
        ("Mycenae", "Argolic Gulf"),
        ("Sparta", "Laconian Gulf"),
        ("Delphi", "Gulf of Corinth"),
        ("Iolkos", "Gulf of Pagasai"),
    ],
)
def test_a_town_is_reached_from_its_own_waters(town, water):
    for hex in anchorages(CHART, AT[town]):
        assert len(plot(CHART, hex, AT[water])) <= AT[town].distance(AT[water]) + 1


def test_a_new_ship_lies_in_open_sea_five_hexes_north_of_knossos():
    assert (AT["Knossos"].distance(CHART.start), AT["Knossos"].bearing(CHART.start)) == (5, Direction.N)
    assert not CHART.is_coast(CHART.start)


def test_rivers_run_from_hex_to_hex_over_land():
    for river in CHART.rivers:
        assert all(a in LAND and a.distance(b) == 1 for a, b in pairwise(river.hexes))


def test_peaks_are_mountains():
    assert {CHART.terrain(site.hex) for site in CHART.sites if site.kind == "peak"} == {Terrain.MOUNTAIN}


def test_the_map_credits_pleiades():
    assert "Pleiades" in CHART.credit
    assert "CC BY 3.0" in CHART.credit
