import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.dice import net
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import shipped_tables
from tests.dice import scripted
from voyages.rules.chart import shipped_chart
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction, Hex
from voyages.rules.sailing import Orders, days_speed, sail_a_day
from voyages.rules.wind import Wind, next_wind

CHART = shipped_chart("aegean")
SEA = [hex for hex in CHART.hexes() if CHART.sailable(hex)]
TABLES = [shipped_tables("voyages", "aegean")[key].table for key in ("wind-strength", "wind-shift")]


def breeze(toward):
    return Wind("Strong breeze", Direction(toward), 2, 1)


def test_wind_helps_from_behind_and_never_hinders():  # E73
    hexes = [net(days_speed(4, Direction.N, breeze(toward), oars=False)) for toward in ("N", "NE", "NW", "SE", "S")]
    assert hexes == [6, 5, 5, 4, 4]
    assert net(days_speed(4, Direction.N, breeze("N"), oars=True)) == 4


def test_a_strength_lasts_its_days_while_the_direction_shifts():
    with scripted(2, 5, 5, 2, 6, 1, 6, 6, 1) as dice:
        first = next_wind(dice, None, *TABLES)
        second = next_wind(dice, first, *TABLES)
        third = next_wind(dice, second, *TABLES)
    assert [str(wind) for wind in (first, second, third)] == [
        "Strong breeze toward the north-east",
        "Strong breeze toward the south-east",
        "Storm toward the north-east",
    ]


@given(st.sampled_from(SEA), st.sampled_from(Direction) | st.sampled_from(CHART.sites), st.integers(1, 12))
def test_no_ship_crosses_land_or_leaves_the_map(start, aim, speed):
    orders = Orders(heading=aim) if isinstance(aim, Direction) else Orders(goal=aim.hex)
    try:
        track = sail_a_day(CHART, start, orders, speed, breeze("N")).track
    except RefusalError:
        return
    assert 1 <= len(track) <= speed + 2
    assert all(CHART.sailable(to) and at.distance(to) == 1 for at, to in zip((start, *track), track, strict=False))


@pytest.mark.parametrize("typed", ["Kaymakçı", " KAYMAKÇI ", "kaymakci", "Kaym"])
def test_a_place_is_found_however_it_is_typed(typed):
    assert locate(CHART, typed)[1] == "Kaymakçı"


@pytest.mark.parametrize(("typed", "hex"), [("6066", (60, 66)), ("hex 60, 66", (60, 66)), ("105.080", (105, 80))])
def test_a_hex_is_found_by_its_number(typed, hex):
    assert locate(CHART, typed)[0] == Hex(*hex)


def test_a_misspelt_place_is_offered_its_neighbours():
    with pytest.raises(RefusalError, match="Is it Ithaca"):
        locate(CHART, "Ithaka")
