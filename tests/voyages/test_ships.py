import pytest

from campaign.rules.refusal import RefusalError
from combat.models import Band, Fight
from tests.cast import fresh, told
from voyages.models import Battle, Encounter, Fleet, Ship, Vessel


@pytest.fixture
def own(cast):
    return cast.expedition.ship


@pytest.fixture
def pirate(cast):
    """A naus of 24 HP, with 21 aboard."""
    cast.do("stage-encounter", dice=[3, 3, 3], words="Pirates, in a naus")
    cast.do("fight-encounter", dice=[6] * 4, encounter=cast.last(Encounter))
    return cast.last(Ship)


def next_turn(cast, *dice):
    return told(cast.do("next-turn", dice=dice, turn=cast.last(Battle).turn))


def test_a_fleet_keeps_to_its_slowest_ship_and_shares_its_stores(cast, own):
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=2)
    cast.do("buy-ship", vessel=cast.last(Vessel, name="Boat"), name="Gull", payer=cast.hoard)
    cast.do("move-rowers", cast.player, ship=own, to=cast.last(Ship), count=2)
    assert str(cast.hoard.wealth) == "2 silver"
    cast.do("steer-by", heading="N")
    assert "The fleet sailed 4 hexes" in told(cast.do("sail-a-day", dice=[6, 6, 3], day=1))
    assert Fleet.of(cast.campaign).days_of("food") == 3


def test_ramming_hurts_both_and_starts_the_target_sinking(cast, own, pirate):  # E81
    cast.do("correct-ship", ship=own, number="hd", value=3)
    entry = cast.do("ram-ship", cast.player, [3, 6, 2, 3, 5, 2, 3, 4], ship=own, target=pirate)
    assert "sinking, with 9 Turns left" in told(entry)
    assert (fresh(own).hp, fresh(pirate).hp) == (9, 13)
    assert "13/24" not in cast.page(cast.player, "sea-fight")


@pytest.mark.parametrize(("face", "left"), [(70, None), (71, 2)])
def test_half_the_crew_may_save_her_if_they_are_left_in_peace(cast, own, face, left):  # E85
    cast.do("correct-ship", ship=own, number="rowers", value=11)
    cast.do("attack-ship", dice=[6, 4, 2, 2, 2], target=own, means="monster")
    with pytest.raises(RefusalError, match="under attack"):
        cast.do("save-ship", ship=own)
    next_turn(cast)
    assert "6 hands set to saving" in told(cast.do("save-ship", cast.player, [3], ship=own))
    for dice in ((), (), (face,)):
        next_turn(cast, *dice)
    assert fresh(own).sinks_in == left


def test_a_hull_at_nought_sinks_with_no_check_and_goes_down_only_when_confirmed(cast, pirate):
    cast.do("attack-ship", dice=[6, 1, 1, 1], target=pirate, means="monster", damage="d6+30")
    for _ in range(3):
        said = next_turn(cast)
    assert ("going under" in said, fresh(pirate).state) == (True, "theirs")
    cast.do("ship-fate", ship=pirate, fate="sunk")
    assert fresh(pirate).state == "sunk"


def test_a_stone_thrower_shoots_at_minus_two(cast, own, pirate):
    cast.do("correct-ship", ship=own, number="engines", value=1)
    shots = [
        cast.do("attack-ship", cast.player, dice, ship=own, target=pirate, means="engine")
        for dice in ([3, 4], [4, 4, 2, 3])
    ]
    assert ["missed" in told(shot) for shot in shots] == [True, False]
    assert fresh(pirate).hp == 19


@pytest.mark.parametrize(("armour", "face", "fate"), [(None, 11, "swimming"), ("Bronze helmet", 16, "drowning")])
def test_a_hero_who_misses_the_leap_must_save_against_drowning(cast, own, pirate, armour, face, fate):  # E87
    hero = cast.hero("Arete", agility=7)
    if armour:
        cast.give(hero, armour, "head")
    for number, value in (("rowers", 0), ("marines", 1)):
        cast.do("correct-ship", ship=own, number=number, value=value)
    cast.do("board", dice=[3, 4, face, *[3] * 21, 3], ship=own, enemy=pirate, way="we", heroes=[hero])
    assert cast.last(Battle).in_the_water == {hero.uid: fate}
    assert [band.name for band in cast.rows(Band)] == ["Pirates", "Marine"]  # he rolled only his HP


def test_hand_weapons_do_nothing_and_ten_rounds_tick_the_clocks_once(cast, hero, own, pirate):  # E88
    cast.do("attack-ship", dice=[], target=pirate, means="hand")
    cast.do("attack-ship", target=pirate, means="fire")
    cast.do("board", ship=own, enemy=pirate, way="they", heroes=[hero])
    for number in range(1, 10):
        cast.do("next-round", round=number)
    assert (fresh(pirate).hp, cast.last(Fight).afloat) == (24, True)
    cast.do("next-round", dice=[3, 3, 4], round=10)
    assert (fresh(pirate).hp, cast.last(Battle).turn) == (20, 2)


def test_a_prize_joins_the_fleet_empty_and_can_be_ransomed(cast, pirate):
    cast.do("ship-fate", ship=pirate, fate="ours")
    assert (fresh(pirate).crew, "10 gold, with her cargo" in cast.page(cast.player, "ships")) == (0, True)
    cast.do("ransom-ship", ship=pirate, holder=cast.hoard, cattle=10)
    assert (len(Fleet.of(cast.campaign).ships), cast.hoard.cattle) == (1, 10)


def test_creatures_are_fought_in_one_tap(cast, hero):
    cast.do("stage-encounter", dice=[4, 3, 3], words="1d6 harpies")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    assert (cast.last(Fight).state, cast.last(Band).fighters.count()) == ("fighting", 4)
