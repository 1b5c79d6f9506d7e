"""A party ashore: landing, marching and camping, by each procedure."""

import pytest

from campaign.models import Audience
from campaign.rules.refusal import RefusalError
from characters.models import Item
from combat.models import Fight, Fighter
from tests.cast import fresh, told
from tests.promises.world import play_rows
from voyages.models import Encounter, Leg
from voyages.rules.hexes import Hex

NOTHING = [99, 99]  # on the area's chart, by day and by night
WIND = [3]  # no shift


def land(cast, heroes, procedure="", **more):
    """At Knossos."""
    if procedure not in ("", "own"):
        cast.do("set-exploration", procedure=procedure)
    cast.do("set-weather", start="today", strength=4, toward="N", days=20)
    cast.do("move-ship", place="6070")
    return cast.do(
        "go-ashore", dice=[4, 4] if procedure in ("timed", "grim") else [], heroes=heroes, place="Knossos", **more
    )


def land_in_a_forest(cast, procedure):
    """Deep enough that nothing can be seen, and bound south."""
    land(cast, [cast.hero("Maira")], procedure)
    chart = cast.expedition.chart
    deep = next(
        hex
        for hex in chart.hexes()
        if all(chart.terrain(near) == "forest" and near not in chart.river_hexes for near in (hex, *hex.neighbours()))
    )
    cast.do("move-party", place=str(deep))
    cast.do("march-by", heading="S")
    return deep


def party(cast):
    return cast.expedition.party


def test_a_party_splits_eats_its_own_food_and_brings_the_rest_back(cast, hero):
    other = cast.hero("Halia", cast.friend)
    assert "7 stayed with the ship" in told(land(cast, [hero], rowers=2))
    assert (party(cast).food, cast.expedition.ship.food, cast.expedition.ship.rowers) == (9, 31, 6)
    cast.spend("camp", [*NOTHING, *WIND])
    assert (party(cast).food, cast.expedition.ship.food, fresh(hero).ashore, fresh(other).ashore) == (
        6,
        24,
        True,
        False,
    )
    cast.do("go-aboard")
    assert (party(cast), cast.expedition.ship.food, cast.expedition.ship.rowers, fresh(hero).ashore) == (
        None,
        30,
        8,
        False,
    )


def test_nobody_lands_in_open_sea_or_boards_from_inland(cast, hero):
    with pytest.raises(RefusalError, match="no shore here"):
        cast.do("go-ashore", heroes=[hero])
    land(cast, [hero])
    cast.do("move-party", place="Gortyn")
    with pytest.raises(RefusalError, match="not with a ship"):
        cast.do("go-aboard")


def test_a_healer_tends_only_those_on_her_side_of_the_surf(cast, hero):
    healer = cast.hero("Halia", cast.friend)
    cast.do("overrule-traits", hero=healer, traits=["healer"])
    for each in (hero, healer):
        cast.correct(each, hp=1)
    land(cast, [hero])
    cast.spend("camp")
    assert (fresh(hero).hp, fresh(healer).hp) == (2, 3)


def test_a_march_moves_the_party_charts_the_way_and_is_in_the_history(cast, hero):
    land(cast, [hero])
    cast.do("march-for", place="Gortyn")
    assert "The party walked 2 hexes south" in told(cast.spend("march", [*NOTHING, *WIND]))
    assert (cast.game.day, cast.last(Leg).overland, party(cast).position in cast.expedition.known) == (2, True, True)
    assert "overland" in cast.page(cast.player, "history")


def test_a_launched_ship_sails_her_own_course_as_the_party_s_day_ends(cast, hero):
    land(cast, [hero])
    cast.do("steer-for", place="Malia")
    cast.do("beach")
    cast.spend("camp")
    assert (cast.expedition.position != Hex(60, 70), party(cast).position) == (True, Hex(60, 71))


def test_a_ship_is_carried_over_the_isthmus_at_half_speed(cast, hero):
    cast.do("move-ship", place="Corinth")
    gulf = cast.expedition.position
    cast.do("go-ashore", heroes=[hero])
    cast.do("portage", portaging=True)
    cast.do("march-for", place="Eleusis")
    shore = party(cast).position
    cast.spend("march")
    assert (party(cast).position.distance(shore), party(cast).rowers) == (1, 8)
    with pytest.raises(RefusalError, match="crew are all ashore"):
        cast.do("sail-a-day", day=2)
    cast.do("move-party", place="Eleusis")
    cast.do("go-aboard")
    assert cast.expedition.position.distance(gulf) > 2


def test_a_speed_halved_to_nothing_asks_the_referee(cast, hero):
    land(cast, [hero])
    cast.do("portage", portaging=True)
    cast.do("move-party", place="Zominthos")
    cast.do("march-by", heading="S")
    start = party(cast).position
    cast.spend("march", choose=["none"])
    assert party(cast).position == start
    cast.spend("march", choose=["one"])
    assert party(cast).position.distance(start) == 1


def test_horses_ridden_to_death_die_or_founder(cast, hero):
    land(cast, [hero], rowers=1)
    with pytest.raises(RefusalError, match="0 mounts for 2 riders"):
        cast.do("set-pace", cast.player, pace="spur")
    cast.give(hero, "Horse", quantity=2)
    cast.do("set-pace", cast.player, pace="spur")
    cast.do("march-for", place="Gortyn")
    assert "1 horse died" in told(cast.spend("march", [2, 3, *NOTHING, *WIND]))
    assert list(Item.objects.filter(holder=hero.holder).values_list("name", "quantity")) == [("Foundered horse", 1)]
    assert party(cast).pace == "walk"


def test_a_party_lost_in_a_forest_loses_its_map_until_found(cast):
    deep = land_in_a_forest(cast, "own")
    entry = cast.spend("march", [2, 1, *NOTHING, *WIND])
    assert "In truth it went 1 hex north" in told(entry, Audience.REFEREE)
    assert 'id="map"' not in cast.page(cast.player, "voyage") + cast.page(cast.player, "helm")
    cast.do("declare-found")
    assert party(cast).believed == Hex(deep.col, deep.row - 1)
    assert 'id="map"' in cast.page(cast.player, "voyage")


def test_an_encounter_has_surprise_and_distance_and_only_the_party_fights_it(cast, hero):
    cast.hero("Halia", cast.friend)
    land(cast, [hero])
    # Spearmen, 2 + 1 of them; the company is surprised and they are not; 30 feet; Reaction.
    cast.spend("camp", [8, 2, 1, 2, 3, 3, 1, 1, 99, *WIND])
    met = cast.last(Encounter)
    assert (met.result, met.surprised, met.distance, met.when) == (
        "3 spearmen, gathering the palace's dues",
        ["ours"],
        "30 feet away",
        "by day",
    )
    cast.do("fight-encounter", encounter=met)
    assert [(one.name, one.conditions) for one in cast.rows(Fighter, band__ours=True)] == [("Arete", ["unaware"])]
    assert not cast.last(Fight).afloat


def test_the_rules_change_only_between_days(cast, hero):
    land(cast, [hero], "timed")
    cast.spend("wait")
    with pytest.raises(RefusalError, match="between days"):
        cast.do("set-exploration", procedure="grim")
    with pytest.raises(RefusalError, match="no such deed"):
        cast.spend("forage")


def test_by_the_clock_hours_add_up_to_a_hex_and_night_needs_torches(cast, hero):
    land(cast, [hero], "timed")
    cast.do("march-for", place="Zakros")
    cast.spend("travel", [], hours=3)
    assert (party(cast).position, cast.minute) == (Hex(60, 71), 180)
    assert "Night fell" in told(cast.spend("travel", [6, 6, 6]))
    assert (party(cast).position.distance(Hex(60, 71)), cast.minute) == (3, 720)
    cast.give(hero, "Torches", quantity=1)
    assert "1 torch lit the way" in told(cast.spend("travel", []))
    cast.spend("camp", [6, 6, 6, *WIND, 4, 4])
    assert (cast.minute, party(cast).food) == (1440, 2)


def test_by_the_clock_a_wandering_monster_stops_the_march_within_sight(cast, hero):
    land(cast, [hero], "timed")
    cast.do("march-for", place="Zakros")
    cast.spend("travel", [1, 18, 6, 6])
    assert (cast.minute, cast.last(Encounter).distance) == (240, "1.2 km away")


def test_a_town_takes_half_an_hour_a_deed_and_is_checked_once_a_day(cast, hero):
    land(cast, [hero], "timed")
    assert "In Knossos: see the king. It took 1 hour 30 minutes" in told(
        cast.spend("town", [6], what="see the king", complications=2)
    )
    cast.spend("town", [], what="buy figs")
    assert cast.minute == 120


def test_two_nights_with_no_camp_are_four_fatigue_and_it_reaches_every_roll(cast, hero):  # E93
    land(cast, [hero], "grim")
    for _ in range(2):
        for dice in ([1], [1], [1, *WIND]):
            cast.spend("explore", dice)
    assert (fresh(hero).fatigue, cast.game.day, party(cast).food) == (4, 3, 3)
    assert "failed" in told(cast.do("roll-save", dice=[16], hero=hero, save="physique"))
    assert "failed" in told(cast.do("roll-test", dice=[3, 3], hero=hero, stat="agility", count=2))
    cast.correct(hero, hp=1)
    cast.spend("camp", [3, 1])
    assert (fresh(hero).fatigue, fresh(hero).hp, party(cast).food) == (3, 4, 2)


def test_with_no_rations_a_camp_restores_nothing(cast, hero):
    land(cast, [hero], "grim", days=0)
    cast.do("move-party", place="Gortyn")
    cast.correct(hero, hp=1, fatigue=2)
    cast.spend("camp", [1])
    assert (fresh(hero).hp, fresh(hero).fatigue) == (1, 2)
    cast.spend("forage", [5, 1])
    assert party(cast).food == 3


def test_a_move_shows_the_neighbours_and_only_a_location_finds_what_is_hidden(cast, hero):
    land(cast, [hero], "grim")
    cast.do("march-by", heading="S")
    cast.spend("move", [1])
    known = cast.page(cast.player, "voyage")
    assert ("Galatas" in known, "Bee Queen" in known, "Bee Queen" in cast.page(cast.referee, "voyage")) == (
        True,
        False,
        True,
    )
    assert "found Tomb of the Bee Queen" in told(cast.spend("search", [4]))
    known = cast.page(cast.player, "voyage")
    assert ("Bee Queen" in known, "Secret:" in known) == (True, False)
    assert "Nothing is hidden" in told(cast.spend("search", [6, *WIND]), Audience.REFEREE)


def test_grim_weather_holds_until_it_changes_and_hazards_cost(cast, hero):
    land(cast, [hero], "grim")
    cast.spend("explore", [3, 1, 1])
    assert "lost 2 HP" in told(cast.spend("explore", [5, 1, 1, 2]))
    cast.spend("camp", [1, 6, 1, 8, 1, 1, *WIND])
    assert (cast.expedition.sky, cast.last(Encounter).result) == (
        "Hail and thunder",
        "A true dream, the same for everyone",
    )


@pytest.mark.parametrize(
    ("procedure", "deed"), [("own", "march"), ("timed", "camp"), ("grim", "move"), ("grim", "camp")]
)
def test_undo_takes_back_a_whole_deed(cast, hero, procedure, deed):
    land(cast, [hero], procedure)
    cast.do("march-for", place="Gortyn")
    before = play_rows(cast)
    cast.do("undo", entry=cast.spend(deed))
    assert play_rows(cast) == before
