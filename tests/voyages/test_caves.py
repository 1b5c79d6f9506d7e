"""A party below ground: its Turns, lights and rests."""

import pytest

from campaign.models import Audience, Game, Line
from campaign.models.journal import recording
from campaign.rules.refusal import RefusalError
from combat.models import Band, Fighter, Foe
from tests.cast import fresh, told
from tests.voyages.test_land import WIND, land, party
from voyages.models import Encounter, Place


@pytest.fixture
def cave(cast, hero):
    def enter(procedure=""):
        land(cast, [hero], procedure)
        cast.give(hero, "Torches", quantity=2)
        cast.do("enter-cave")
        cast.do("strike-light", cast.player, hero=hero, kind="torch")

    return enter


def test_pushing_on_past_an_hour_costs_two_until_two_turns_of_rest(cast, hero, cave):  # E91
    cave()
    assert "torch burnt out" in [told(cast.turn()) for _ in range(6)][-1]
    assert not fresh(hero).weary
    cast.do("strike-light", hero=hero, kind="torch")
    cast.turn()
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    cast.do("begin-fight")
    blow = cast.do("attack", dice=[3, 4], fighter=cast.last(Fighter, name="Arete"), target=cast.last(Fighter))
    assert ("missed" in told(blow), Line.objects.filter(entry=blow).first().check_made["total"]) == (True, 6)
    cast.turn("rest")
    assert fresh(hero).weary
    cast.turn("rest")
    assert (fresh(hero).weary, cast.minute) == (False, 90)
    with pytest.raises(RefusalError, match="no torch left"):
        cast.do("strike-light", hero=hero, kind="torch")


def test_a_fight_makes_rest_due_and_one_turn_is_then_enough(cast, hero, cave):
    cave()
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    cast.do("begin-fight")
    assert "rest is due" in told(cast.do("end-fight"))
    cast.turn("rest")
    cast.turn()
    assert (fresh(hero).weary, cast.rows(Band, ours=True).count()) == (False, 1)


def test_a_keyed_cave_rolls_on_its_own_table(cast, hero):
    cast.do("move-ship", place="6070")
    cast.do("go-ashore", heroes=[hero], place="6070")
    cast.do("enter-cave", name=cast.last(Place, name="The Seal Cave").name)
    cast.turn("rest", [1, 3, 1, 1])
    assert cast.last(Encounter).result == "Seals, stampeding for the water"


def test_by_the_clock_a_torch_lasts_two_hours_may_go_out_and_the_slowest_sets_the_pace(cast, hero, cave):
    cave("timed")
    light = party(cast).delve.lights.get()
    cast.do("correct-wound", hero=hero, limb="left_leg", wound="ruined")
    assert (light.turns, "for 120 feet" in told(cast.turn())) == (12, True)
    assert "finds whatever is hidden" in told(cast.turn("search", [1, 6]), Audience.REFEREE)
    assert "went out" in told(cast.do("handle-light", cast.player, dice=[2], light=light, how="drop"))


def test_a_lantern_burns_oil(cast, hero, cave):
    cave()
    cast.give(hero, "Clay lamp")
    with pytest.raises(RefusalError, match="no oil left"):
        cast.do("strike-light", hero=hero, kind="lantern")
    cast.give(hero, "Lamp oil")
    assert "burn for 24 Turns" in told(cast.do("strike-light", hero=hero, kind="lantern"))


def test_turns_that_run_past_dawn_end_the_day(cast, hero, cave):
    cave()
    with recording():
        cast.rows(Game).update(time=86_400 - 300)
    cast.turn(dice=[6, *WIND])
    assert (cast.minute, party(cast).food, party(cast).delve.lights.get().turns) == (1445, 2, 5)
