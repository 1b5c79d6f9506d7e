from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from voyages.rules.chart import Chart, Site
from voyages.rules.hexes import Direction, Hex
from voyages.rules.routes import anchorages, hold_heading, plot

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
hexes = st.builds(Hex, st.integers(1, 7), st.integers(1, 7))
maps = st.lists(st.lists(st.sampled_from("~~~~o=.AL"), min_size=7, max_size=7).map("".join), min_size=7, max_size=7)


def chart_of(*rows, sites=()):
    return Chart("Test", 1, 1, rows, (), tuple(sites), "", Hex(1, 1))


def test_a_sailable_hex_is_its_own_anchorage():
    assert anchorages(chart_of("~o"), Hex(2, 1)) == {Hex(2, 1)}


def test_an_inland_hex_is_served_by_its_nearest_shore():
    assert anchorages(chart_of(*"~.....~"), Hex(1, 3)) == {Hex(1, 1)}


def test_a_shore_down_a_valley_is_nearer_than_one_over_a_mountain():
    assert anchorages(chart_of(*"~A...~"), Hex(1, 3)) == {Hex(1, 6)}


def test_a_named_island_is_served_by_its_whole_shore():
    assert anchorages(chart_of(*"~.....~", sites=[Site("Long", "island", Hex(1, 3), 1)]), Hex(1, 3)) == {
        Hex(1, 1),
        Hex(1, 7),
    }


def test_a_ship_already_there_has_no_way_to_go():
    assert plot(chart_of("~."), Hex(1, 1), Hex(2, 1)) == []


def test_there_is_no_route_across_land_from_land_or_off_the_map():
    chart = chart_of("~.~")
    assert plot(chart, Hex(1, 1), Hex(3, 1)) is None
    assert plot(chart, Hex(2, 1), Hex(3, 1)) is None
    assert plot(chart, Hex(1, 1), Hex(0, 1)) is None


def test_a_route_due_east_keeps_to_its_row():
    assert plot(chart_of(*["~" * 9] * 9), Hex(1, 5), Hex(9, 5))[1::2] == [Hex(col, 5) for col in (3, 5, 7, 9)]


@quick
@given(maps, hexes, hexes)
def test_a_route_is_all_by_sea_and_none_is_shorter(rows, start, goal):
    chart = chart_of(*rows)
    route, ends = plot(chart, start, goal), anchorages(chart, goal)
    reached, steps = {start} if chart.sailable(start) else set(), 0
    while steps < 49 and not reached & ends:
        reached |= {near for hex in reached for near in hex.neighbours() if chart.sailable(near)}
        steps += 1
    if not reached & ends:
        assert route is None
        return
    assert len(route) == steps
    assert [start, *route][-1] in ends
    assert all(chart.sailable(b) and a.distance(b) == 1 for a, b in pairwise([start, *route]))


def test_a_heading_is_held_until_the_hexes_run_out_or_land_or_the_edge_comes():
    chart = chart_of(*"~~o~.~")
    assert hold_heading(chart, Hex(1, 1), Direction.S, 0) == []
    assert hold_heading(chart, Hex(1, 1), Direction.S, 2) == [Hex(1, 2), Hex(1, 3)]
    assert hold_heading(chart, Hex(1, 1), Direction.S, 9)[-1] == Hex(1, 4)
    assert hold_heading(chart, Hex(1, 2), Direction.N, 9) == [Hex(1, 1)]
