import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voyages.rules.hexes import Direction, Hex, connected

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
hexes = st.builds(Hex, st.integers(-30, 30), st.integers(-30, 30))
directions = st.sampled_from(Direction)


def test_directions_run_clockwise_from_north():
    assert [(each.value, each.degrees, each.words) for each in Direction] == [
        ("N", 0, "north"),
        ("NE", 60, "north-east"),
        ("SE", 120, "south-east"),
        ("S", 180, "south"),
        ("SW", 240, "south-west"),
        ("NW", 300, "north-west"),
    ]


def test_turning_is_clockwise_and_wraps_round():
    assert [Direction.N.turned(steps) for steps in (1, -1, 9)] == [Direction.NE, Direction.NW, Direction.S]


def test_steps_between_directions_go_the_short_way():
    assert [each.steps_from(Direction.NE) for each in Direction] == [1, 0, 1, 2, 3, 2]


def test_odd_columns_sit_half_a_hex_higher():
    assert " ".join(map(str, Hex(3, 5).neighbours())) == "0304 0404 0405 0306 0205 0204"
    assert " ".join(map(str, Hex(4, 5).neighbours())) == "0404 0505 0506 0406 0306 0305"


@pytest.mark.parametrize(
    ("hex", "text"),
    [(Hex(4, 12), "0412"), (Hex(100, 42), "100.042"), (Hex(-1, -1), "-01-01"), (Hex(7, -100), "007.-100")],
)
def test_a_hex_prints_as_in_text_mapper(hex, text):
    assert str(hex) == text


@quick
@given(hexes, directions, st.integers(1, 12))
def test_holding_a_direction_gives_that_distance_and_bearing(start, direction, steps):
    end = start
    for _ in range(steps):
        end = end.step(direction)
    assert (start.distance(end), start.crow_flight(end)) == (steps, steps)
    assert (start.bearing(end), end.bearing(start)) == (direction, direction.turned(3))


@quick
@given(hexes, hexes)
def test_a_step_along_the_bearing_is_a_step_nearer(start, end):
    assert start == end or start.step(start.bearing(end)).distance(end) == start.distance(end) - 1


@quick
@given(hexes, hexes)
def test_a_line_is_an_unbroken_shortest_path(start, end):
    line = [start, *start.line_to(end)]
    assert (line[-1], len(line) - 1) == (end, start.distance(end))
    assert all(line[at + 1] in line[at].neighbours() for at in range(len(line) - 1))


def test_connected_hexes_stop_at_a_gap():
    assert connected(Hex(1, 1), {Hex(1, 2), Hex(1, 4)}) == {Hex(1, 1), Hex(1, 2)}
