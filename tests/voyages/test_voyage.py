import gzip
import re

import pytest

from campaign.models import Audience
from campaign.models.journal import recording
from campaign.rules.refusal import RefusalError
from tests.cast import Cast, fresh, told
from voyages.models import Encounter, Leg, Weather

QUIET = [6, 3]  # no encounter, and no shift in the wind


@pytest.fixture(autouse=True)
def navigator(cast):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)


@pytest.fixture
def southward(cast):
    cast.do("steer-by", cast.player, heading="S")


def test_the_first_ship_has_eight_rowers_and_four_days_for_all_aboard(cast):
    for name in ("A", "B", "C", "D"):
        cast.do("new-hero", cast.player, name=name, everything=True)
    assert "Food for 4 days" in cast.page(cast.player, "voyage")
    cast.do("pass-a-day", day=1)
    ship = cast.expedition.ship
    assert (ship.rowers, ship.food, ship.water) == (8, 48 - 12, 48 - 12)


def test_a_day_s_sail_moves_the_ship_the_clock_and_the_stores(cast, hero):
    start = cast.expedition.position
    cast.do("steer-by", cast.player, heading="NE")
    entry = cast.do("sail-a-day", dice=QUIET, day=1)
    assert start.distance(cast.expedition.position) == 7
    assert told(entry).startswith("The Sea Wolf sailed 7 hexes north-east before a light breeze")
    assert (cast.game.day, cast.expedition.ship.food) == (2, 27)
    assert len(cast.last(Leg).track) == 8


def test_oars_ignore_the_wind(cast):
    cast.do("steer-by", heading="SE")
    cast.do("ship-oars", oars=True)
    assert "rowed 6 hexes" in told(cast.do("sail-a-day", day=1))


def test_a_ship_stops_at_land_and_will_not_sail_into_it(cast, southward):
    assert "could go no farther" in told(cast.do("sail-a-day", day=1))
    with pytest.raises(RefusalError, match="To the south lies land"):
        cast.do("sail-a-day", day=2)


def test_a_destination_is_sailed_for_until_it_is_reached(cast):
    cast.do("steer-for", place="thera")
    cast.do("sail-a-day", day=1)
    assert "reached Thera" in told(cast.do("sail-a-day", day=2))
    with pytest.raises(RefusalError, match="Set a course"):
        cast.do("sail-a-day", day=3)


def test_a_form_drawn_for_yesterday_sails_nothing(cast, southward):
    cast.do("sail-a-day", day=1)
    with pytest.raises(RefusalError, match="That was for day 1, and it is now day 2"):
        cast.do("sail-a-day", day=1)


def test_captives_eat_and_empty_stores_only_warn(cast):
    cast.do("take-captive", name="Lykon")
    cast.do("correct-ship", ship=cast.expedition.ship, number="food", value=8)
    assert "not enough food for the 9 aboard" in told(cast.do("pass-a-day", day=1))
    assert (cast.expedition.ship.food, cast.game.day) == (0, 2)


def test_being_fed_ashore_spares_the_stores(cast):
    cast.do("take-on-stores", ship=cast.expedition.ship, food=2)
    cast.do("pass-a-day", day=1, fed_ashore=True)
    assert (cast.expedition.ship.food, cast.expedition.ship.water) == (48, 32)


def test_too_few_hands_earn_a_warning(cast):
    cast.do("correct-ship", ship=cast.expedition.ship, number="rowers", value=7)
    assert "fewer than the 8 hands" in cast.page(cast.referee, "voyage")


def test_an_encounter_is_secret_until_it_is_revealed_by_another_name(cast, southward):
    entry = cast.do("sail-a-day", dice=[1, 4, 6, 1, 1, 3, 3, 3], day=1)
    assert "Encounter: Pirates" in told(entry, Audience.REFEREE)
    cast.do("reveal-encounter", encounter=cast.last(Encounter), name="three black sails")
    seen = "".join(cast.page(cast.player, name) for name in ("home", "voyage", "history", "chronicle"))
    assert "three black sails" in seen
    assert "Pirates" not in seen


def test_players_hear_of_a_storm_one_day_ahead_and_no_sooner(cast):  # E79
    cast.do("pass-a-day", dice=QUIET, day=1)
    assert "storm will come" not in cast.page(cast.player, "voyage")
    cast.do("pass-a-day", dice=[*QUIET, 6, 6, 1], day=2)
    assert cast.last(Weather, storm=True).day == 4
    assert "A storm will come tomorrow" in cast.page(cast.player, "voyage")


def test_undoing_a_day_restores_it_and_leaves_the_weather_that_was_rolled_ahead(cast, hero, southward):  # E97
    cast.do("change-hp", hero=hero, way="lose", amount=3)

    def state():
        where = cast.expedition
        weather = list(cast.rows(Weather).values())
        return cast.game.day, where.position, where.believed, where.ship.food, fresh(hero).hp, weather

    before = state()
    entry = cast.do("sail-a-day", day=1)
    assert all(now != was for now, was in zip(state(), before, strict=True))
    cast.do("undo", entry=entry)
    assert state() == before


def test_the_history_sets_each_day_s_log_beside_its_track(cast, hero):
    cast.do("steer-for", place="Thera")
    cast.do("sail-a-day", day=1)
    cast.do("make-boast", cast.player, hero=hero, words="I will row all night.")
    cast.do("undo", entry=cast.do("write-note", text="A slip of the pen"))
    cast.do("sail-a-day", day=2)
    page = cast.page(cast.spectator, "history")
    assert re.findall(r'id="leg-(\d+)"', page) == ["1", "2"]
    assert "I will row all night" in page.split('id="day-2"')[1]
    assert "A slip" not in page


def test_the_page_with_the_whole_map_is_under_80_kb_and_a_refresh_leaves_the_map_out(cast):
    client = cast.client(cast.referee)
    whole = client.get(cast.url("voyage"), headers={"Accept-Encoding": "gzip"}).content
    assert len(whole) < 80_000
    chart = re.search(r'id="(chart-[^"]+)"', gzip.decompress(whole).decode())[1]
    assert len(gzip.compress(client.get(cast.url("voyage"), headers={"Naus-Kept": chart}).content)) < 12_000


@pytest.mark.parametrize(
    ("rules", "oars", "today"),
    [
        ("aegean", "", "6 hexes, +1 for the wind"),
        ("coast", "on", "hexes under oars"),
        ("tyche", "on", "miles under oars"),
    ],
)
def test_the_day_s_speed_is_explained_whatever_the_wind_is_called(db, rules, oars, today):
    cast = Cast("Another", rules, "aegean")
    with recording():
        cast.rows(Weather).update(strength="Miles of fair wind", toward="N", astern=1)
    cast.do("steer-by", heading="N")
    cast.do("ship-oars", oars=oars)
    assert f"{today}.</span>" in cast.page(cast.player, "voyage")
