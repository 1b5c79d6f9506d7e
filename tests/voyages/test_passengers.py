"""When the heroes' ship is lost, nobody aboard leaves play or stays in it unsaid."""

import pytest

from campaign.models import Notice, Pause
from campaign.play import runner
from characters.models import Captive, Follower, Hireling
from tests.cast import fresh, told
from tests.voyages.test_land import land
from voyages.models import Encounter, Fleet, Ship


@pytest.fixture
def ship(cast, hero):
    """With her 8 rowers, 20 more who are hired, a captive and Arete."""
    cast.do("hire", hireling=cast.last(Hireling, name="Rower"), count=20, name="Oarsmen")
    cast.do("take-captive", name="Lykon", hd=1)
    return cast.expedition.ship


def states(cast):
    return cast.last(Follower).state, cast.last(Captive).state


def test_the_question_counts_everyone_who_eats_aboard(cast, ship):
    asked = cast.start("ship-fate", ship=ship, fate="gone").question["label"]
    assert Fleet.of(cast.campaign).mouths == 30
    assert "has 30 aboard" in asked
    assert asked.endswith("her crew of 8, 20 followers, 1 captive and Arete.")


def test_survivors_are_named(cast, ship):
    entry = cast.do("ship-fate", ship=ship, fate="sunk", choose=["yes", "live"])
    assert "Arete, 20 followers and 1 captive got away." in told(entry)
    assert states(cast) == ("serving", "held")


@pytest.mark.parametrize(
    ("fate", "choose", "ends"), [("sunk", ["yes", "lost"], ("died", "died")), ("gone", ["lost"], ("left", "escaped"))]
)
def test_those_lost_with_her_leave_play_and_come_back_with_an_undo(cast, hero, ship, fate, choose, ends):
    entry = cast.do("ship-fate", ship=ship, fate=fate, choose=choose)
    assert not [each for each in ("Her crew of 8", "Oarsmen: 20", "Lykon", "Arete got away") if each not in told(entry)]
    assert (states(cast), fresh(hero).state, Fleet.of(cast.campaign).mouths) == (ends, "alive", 1)
    assert "20 × rower" not in cast.page(cast.player, "followers")
    cast.do("undo", entry=entry)
    assert (states(cast), Fleet.of(cast.campaign).mouths) == (("serving", "held"), 30)
    assert "20 × rower" in cast.page(cast.player, "followers")


def test_a_ship_with_only_hired_rowers_is_asked_about(cast, ship):
    cast.do("correct-ship", ship=ship, number="rowers", value=0)
    assert "22 aboard" in cast.start("ship-fate", ship=ship, fate="gone").question["label"]


def test_those_ashore_do_not_go_down_with_her(cast, hero, ship):
    land(cast, [hero], followers=[cast.last(Follower)])
    entry = cast.do("ship-fate", ship=ship, fate="sunk", choose=["yes", "lost"])
    assert ("Arete" in told(entry), states(cast)) == (False, ("serving", "died"))


def test_they_are_accounted_for_when_she_is_taken(cast, ship):
    entry = cast.do("ship-fate", ship=ship, fate="theirs")
    assert "were taken with her. Arete, 20 followers and 1 captive got away." in told(entry)


def test_they_cross_to_another_ship_and_only_from_the_heroes_own(cast, ship):
    cast.do("stage-encounter", words="Pirates, in a boat")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    prize = cast.last(Ship)
    cast.do("ship-fate", ship=prize, fate="ours")
    entry = cast.do("ship-fate", ship=prize, fate="sunk")
    assert "Arete" not in told(entry)
    cast.do("undo", entry=entry)
    entry = cast.do("ship-fate", ship=ship, fate="sunk")
    assert f"Arete, 20 followers and 1 captive went aboard {prize}." in told(entry)


def test_the_players_hear_of_a_lost_ship_and_of_what_was_in_her_hold(cast, ship):
    cast.do("gain-item", holder=ship.holder, name="Goat", quantity=6)
    assert "has 6 goats." in cast.page(cast.player, "ships")
    entry = cast.do("ship-fate", ship=ship, fate="sunk", choose=["yes", "live"])
    assert told(entry).endswith("In her hold: 6 goats.")
    assert {each.member for each in cast.rows(Notice, kind="ship")} == {cast.player, cast.friend}
    table = cast.page(cast.referee, "table")
    assert "Without a ship" in table and 'id="course" hidden' in table


def test_tapping_again_halfway_through_the_questions_begins_them_afresh(cast, ship):
    first = cast.start("ship-fate", ship=ship, fate="sunk")
    runner.answer(cast.referee, first.uid, 0, choice="yes")
    cast.start("ship-fate", ship=ship, fate="sunk")
    assert [(each.uid, each.tape) for each in cast.rows(Pause)] == [(first.uid, [])]
