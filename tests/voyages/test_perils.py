import pytest

from campaign.models import Audience, RollTable
from campaign.rules.refusal import RefusalError
from tests.cast import told
from voyages.models import Battle, Encounter, Leg
from voyages.rules.gazetteer import locate
from voyages.rules.routes import river_at

QUIET = [6, 3]  # no encounter, and no shift in the wind


@pytest.fixture
def storm(cast):
    cast.do("set-weather", start="today", strength=12, toward="S", days=3)


def test_players_know_only_what_they_have_seen_and_terrain_before_features(cast):
    def known():
        return cast.page(cast.player, "voyage")

    assert "Knossos" not in known()
    with pytest.raises(RefusalError, match="no place called “Knossos” on the map.$"):
        cast.do("steer-for", cast.player, place="Knossos")
    cast.do("chart-waters", place="Troy", radius=1, show="terrain")
    assert locate(cast.expedition.chart, "Troy")[0] in cast.expedition.known
    cast.do("steer-by", heading="S")
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("sail-a-day", day=1)
    assert ("Knossos" in known(), "Troy" in known()) == (True, False)
    cast.do("chart-waters", place="Knossos", radius=0, show="nothing")
    assert "Knossos" not in [site.name for site in cast.expedition.known.sites]


def test_a_hex_s_page_has_its_notes_and_visits_for_those_who_may_know(cast):
    cast.do("note-hex", place="6067", text="Gulls", version=0)
    cast.do("note-hex", place="6067", text="A reef", secret=True, version=0)
    cast.do("steer-by", heading="S")
    cast.do("sail-a-day", dice=[3, *QUIET], day=1)
    player, referee = (
        cast.client(each).get(cast.url("hex"), {"place": "6067"}).text for each in (cast.player, cast.referee)
    )
    assert ["Gulls" in player, "#day-1" in player, "A reef" in player, "A reef" in referee] == [True, True, False, True]
    assert "Nothing is known" in cast.client(cast.player).get(cast.url("hex"), {"place": "2030"}).text


def test_a_lost_company_loses_its_map_and_is_later_shown_where_it_went(cast):
    cast.do("steer-by", heading="N")
    entry = cast.do("sail-a-day", dice=[2, 2, *QUIET], day=1)
    assert "In truth she went 7 hexes north-east" in told(entry, Audience.REFEREE)
    assert 'id="map"' not in cast.page(cast.player, "voyage") + cast.page(cast.player, "history")
    cast.do("declare-found")
    passed = tuple(cast.last(Leg).track[3])
    assert (
        passed in map(tuple, cast.expedition.known.hexes()),
        "track-sailed" in cast.page(cast.player, "history"),
    ) == (False, False)
    cast.do("reveal-true-course")
    page = cast.page(cast.player, "history")
    assert (passed in map(tuple, cast.expedition.known.hexes()), "track-sailed" in page, "track-believed" in page) == (
        True,
    ) * 3


def test_undoing_the_day_that_lost_the_ship_finds_her_again(cast):  # E97
    cast.do("steer-by", heading="N")
    cast.do("undo", entry=cast.do("sail-a-day", dice=[2, 2, *QUIET], day=1))
    assert (cast.expedition.lost, cast.expedition.position) == (False, cast.expedition.chart.start)


def test_a_hero_who_is_a_navigator_spares_the_fair_weather_check(cast, hero):
    cast.do("overrule-traits", hero=hero, traits=["navigator"])
    cast.do("steer-by", heading="N")
    cast.do("sail-a-day", dice=QUIET, day=1)
    assert not cast.expedition.lost


def test_a_capsized_ship_loses_what_the_referee_says_was_loose(cast, storm):  # E74
    hold = cast.expedition.ship.holder
    cast.do("move-wealth", holder=hold, way="gain", cattle=2, gold="1")
    assert "Lost overboard: 2 cattle" in told(cast.do("pass-a-day", dice=[5, 30, 41, *QUIET], choose=["deck"], day=1))
    assert str(cast.expedition.ship.holder.wealth) == "1 gold"


def test_a_ship_is_sunk_only_on_confirmation(cast, storm):  # E74
    assert "goes down" in cast.start("pass-a-day", dice=[5, 30, 40], day=1).question["label"]
    assert cast.expedition.ship.state == "ours"
    cast.do("pass-a-day", dice=[5, 30, 40, *QUIET], choose=["sunk"], day=1)
    assert "The Sea Wolf is no more" in cast.page(cast.player, "voyage")


def test_under_the_house_rule_she_only_begins_to_sink(cast, storm):
    cast.do("set-house-rule", rule="capsized", option="sinking")
    cast.do("pass-a-day", dice=[5, 30, 40, 2, 2, 2, *QUIET], day=1)
    assert (cast.expedition.ship.sinks_in, cast.last(Battle).over) == (6, False)


def test_a_beached_ship_waits_out_a_storm_and_is_mended(cast, storm):
    ship = cast.expedition.ship
    cast.do("move-ship", place="Knossos")
    cast.do("correct-ship", ship=ship, number="hp", value=2)
    cast.do("beach", beached=True)
    cast.do("pass-a-day", dice=[3], day=1)
    cast.do("staff-ship", ship=ship, shipwright=True)
    cast.do("move-wealth", holder=ship.holder, way="gain", silver="1")
    cast.do("pass-a-day", day=2)
    assert (cast.expedition.ship.hp, cast.expedition.ship.holder.silver) == (6, 0)


@pytest.mark.parametrize(("faces", "stands"), [([2], False), ([12, 3, 3], True)])
def test_a_storm_keeps_off_ships_but_not_monsters(cast, storm, faces, stands):  # E78
    cast.do("pass-a-day", dice=[5, 99, 1, *faces, 3], day=1)
    assert cast.rows(Encounter).exists() is stands


def test_a_painted_region_has_its_own_table(cast):
    cast.do("paint-region", place="6066", radius=2, table=cast.last(RollTable, key="encounters-river"))
    cast.do("pass-a-day", dice=[1, 12, 6, 6, 3], day=1)
    assert (cast.last(Encounter).result, cast.last(Encounter).reaction) == ("A river monster", "Friendly")


def test_sailing_on_stops_at_an_encounter_as_one_entry(cast):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("steer-for", place="Ithaca")
    entry = cast.do("sail-on", dice=[*QUIET, 1, 5, 3, 3, 3, 3], day=1)
    assert (cast.game.day, cast.last(Encounter).day) == (3, 2)
    cast.do("undo", entry=entry)
    assert cast.game.day == 1


def test_sailing_on_stops_when_the_stores_run_out(cast):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("set-weather", start="today", strength=2, toward="N", days=30)
    cast.do("steer-for", place="Ithaca")
    cast.do("sail-on", dice=QUIET * 4, day=1)
    assert cast.game.day == 5


def test_a_ship_rows_up_a_river_at_its_own_speed_and_back(cast):
    chart = cast.expedition.chart
    way = max((river_at(chart, river.hexes[-1]) for river in chart.rivers), key=len)
    cast.do("move-ship", place=str(way[0]))
    cast.do("steer-by", heading="up")
    assert "rowed 4 hexes upriver" in told(cast.do("sail-a-day", dice=QUIET, day=1))
    cast.do("steer-by", heading="down")
    cast.do("sail-a-day", day=2)
    assert chart.sailable(cast.expedition.position)


def test_a_player_s_planner_knows_no_more_than_they_do(cast):
    ithaca = str(locate(cast.expedition.chart, "Ithaca")[0])
    player, referee = (
        cast.client(each).get(cast.url("plan"), {"place": ithaca}) for each in (cast.player, cast.referee)
    )
    straight = cast.expedition.position.distance(locate(cast.expedition.chart, "Ithaca")[0])
    assert player.context["ways"][0].outlook.hexes == straight < referee.context["ways"][0].outlook.hexes
    assert "Ithaca" not in player.text
