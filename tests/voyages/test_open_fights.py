"""A fight that is on is shown everywhere, and is not walked away from unasked."""

import pytest

from campaign.models import Entry
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import Seat
from combat.models import Band, Fight, Fighter, Foe
from tests.cast import told
from voyages.models import Encounter, Ship
from voyages.seen.fights import UnderWay, under_way


def plan(cast, foe="Harpy", count=2):
    return cast.do("add-band", foe=cast.last(Foe, name=foe), count=count, side="theirs")


def meet(cast, words, **fields):
    cast.do("stage-encounter", words=words, **fields)
    return cast.do("fight-encounter", encounter=cast.last(Encounter))


def question(pause):
    return pause.question["label"]


@pytest.mark.parametrize("action", ["pass-a-day", "sail-a-day", "sail-on"])
def test_a_day_passes_during_a_fight_only_if_the_referee_allows_it(cast, hero, action):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("steer-for", place="Ithaca")
    meet(cast, "2 harpies")
    doubt = "The fight with 2 harpies is not over, and time would pass."
    assert (question(cast.start(action, day=1)), cast.game.day) == (doubt, 1)
    assert told(cast.do(action, day=1)).count(f"{doubt} The referee allowed it.") == 1
    assert cast.game.day > 1


def test_a_sea_fight_and_its_boarding_make_one_warning_before_any_dice(cast, hero):
    meet(cast, "Pirates, in a boat")
    assert question(cast.start("pass-a-day", dice=[], day=1)).startswith("The sea fight is not over")
    enemy = cast.last(Ship)
    cast.do("board", ship=cast.expedition.ship, enemy=enemy, way="they", heroes=[hero])
    asked = question(cast.start("pass-a-day", dice=[], day=1))
    assert asked.startswith("The boarding of the Sea Wolf and the sea fight are not over")


def test_days_that_cannot_pass_are_refused_before_the_warning(cast, hero):
    meet(cast, "2 harpies")
    with pytest.raises(RefusalError, match="one day at a time"):
        cast.start("pass-a-day", day=1, days=3)


def test_a_plan_neither_stops_the_day_nor_shows(cast, hero):
    plan(cast)
    assert isinstance(cast.start("pass-a-day", day=1), Entry)
    assert "under-way" not in cast.page(cast.player, "home")
    assert "You have a fight planned" in cast.page(cast.referee, "home")


@pytest.mark.parametrize("seat", ["referee", "player", "spectator"])
def test_every_seat_is_shown_the_way_to_an_open_fight(cast, hero, seat):
    meet(cast, "Pirates, in a boat")
    meet(cast, "2 harpies")

    def links(name):
        page = cast.page(getattr(cast, seat), name)
        return "Round 1 of the fight with 2 harpies" in page, 'id="open-sea-fight"' in page

    assert {links(name) for name in ("home", "holdings", "chronicle", "rules", "history")} == {(True, True)}
    assert (links("fight"), links("sea-fight")) == ((False, True), (True, False))
    cast.do("end-fight")
    cast.do("end-battle")
    assert links("home") == (False, False)


def test_what_is_under_way_costs_one_query(cast, hero, django_assert_num_queries):
    meet(cast, "2 harpies")
    with django_assert_num_queries(1):
        assert under_way(Seat(cast.player, cast.player)) == UnderWay("the fight with 2 harpies", 1, None)


def rows_of(cast, fight):
    rows = cast.rows(Fight, pk=fight.pk), cast.rows(Band, fight=fight), cast.rows(Fighter, band__fight=fight)
    return [list(each.values()) for each in rows]


@pytest.mark.parametrize("boarding", [False, True])
def test_an_encounter_never_touches_a_plan(cast, hero, boarding):
    plan(cast, "Cyclops", 1)
    ambush = cast.last(Fight)
    before = rows_of(cast, ambush)
    meet(cast, "Pirates, in a boat" if boarding else "2 harpies")
    if boarding:
        cast.do("board", ship=cast.expedition.ship, enemy=cast.last(Ship), way="they", heroes=[hero])
    plan(cast, "Wolf")  # joins the fight that is on
    assert (cast.last(Fight).state, cast.last(Band).fight) == ("fighting", cast.last(Fight))
    cast.do("change-foe-hp", fighter=cast.last(Fighter), way="lose", amount=1)
    assert "End the fight" in cast.page(cast.referee, "fight")
    during = cast.page(cast.player, "fight")
    cast.do("end-fight")

    assert rows_of(cast, ambush) == before
    assert "yclops" not in during + cast.page(cast.player, "fight") + cast.page(cast.player, "chronicle")
    aftermath = cast.page(cast.referee, "fight")
    assert ("Aftermath" in aftermath, "To the plan" in aftermath) == (True, True)
    assert "Before the fight" in cast.client(cast.referee).get(cast.url("fight") + "?plan").text
    assert "came to blows with a cyclops" in told(cast.do("begin-fight"))


def test_an_encounter_is_undone_without_the_plan_and_the_plan_without_it(cast, hero):
    planned = plan(cast, "Cyclops", 1)
    assert isinstance(cast.start("undo", entry=meet(cast, "2 harpies")), Entry)
    meet(cast, "2 wolves")
    assert isinstance(cast.start("undo", entry=planned), Entry)
    assert [fight.name for fight in cast.rows(Fight)] == ["the fight with 2 wolves"]


def test_an_old_encounter_can_be_fought_on_the_day_that_it_is_revealed(cast):
    cast.do("stage-encounter", words="2 harpies")
    old = cast.last(Encounter)
    for day in (1, 2):
        cast.do("pass-a-day", day=day)
    cast.do("reveal-encounter", encounter=old, name="wings")
    assert "fight-encounter" in cast.page(cast.referee, "table")
    cast.do("pass-a-day", day=3)
    assert old.uid not in cast.page(cast.referee, "table")


@pytest.mark.parametrize(
    ("words", "crews"),
    [("12 pirates in a naus", [12]), ("7 pirates in 2 naus", [4, 3]), ("1 pirate in a naus", [1])],
)
def test_a_crew_that_is_counted_is_as_many_as_it_says(cast, hero, words, crews):
    cast.do("stage-encounter", words=words)
    assert cast.last(Encounter).meeting["crews"] == crews


def test_more_than_a_vessel_holds_come_in_several_or_are_said_to_be_cut_down(cast, hero):
    cast.do("stage-encounter", words="60 pirates, by naus")
    assert cast.last(Encounter).meeting["crews"] == [20, 20, 20]
    entry = cast.do("stage-encounter", words="60 pirates in 1 naus")
    assert entry.lines.last().text == "Only 24 of the 60 can be fought at once."
