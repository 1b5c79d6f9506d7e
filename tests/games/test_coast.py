import pytest

from characters.models import Follower, Hireling
from tests.cast import fresh, told
from voyages.models import Encounter, Ship
from voyages.rules import north
from voyages.rules.routes import plot
from voyages.rules.rulesets.coast import Current

GAME = "coast"


def test_the_company_starts_with_a_karvi_and_twelve(cast):
    hero, ship = cast.plain_hero("Aud"), cast.expedition.ship
    assert (ship.vessel, ship.rowers, hero.to_hit, hero.holder.silver) == ("Karvi", 12, 2, 0)


def test_initiative_is_a_d10_under_ac_and_is_rolled_once(ring, cast):
    arena = ring("Sword")
    arena.add("Farmer")
    cast.do("begin-fight", dice=[9])
    arena.next_round(dice=[])
    assert arena["Arete"].band.early
    cast.do("set-house-rule", rule="initiative", option="each")
    arena.next_round(dice=[10])
    assert not arena["Arete"].band.early


def test_a_shield_is_given_up_before_damage_is_rolled(ring, cast):
    arena = ring("Sword")
    cast.give(arena.hero, "Shield", "shield")
    arena.begin("Farmer").attack("Arete", 11, by="Farmer", choose=["0"])  # 11 + 1 + AC 8
    assert (arena["Arete"].body.hp, arena["Arete"].harness.shield) == (24, None)


def test_a_sword_ripostes_once_a_round_and_only_under_8(ring):
    arena = ring("Sword").begin("Bear")  # two attacks at +2
    assert "A riposte: Arete's sword struck Bear: 5 damage" in told(arena.attack("Arete", 5, 20, 5, by="Bear"))
    arena.attack("Arete", 5, by="Bear")
    arena.next_round()
    assert "riposte" not in told(arena.attack("Arete", 6, by="Bear"))


def test_each_ally_on_the_same_foe_adds_two(ring, cast):
    arena = ring("Mace")
    allies = arena.add("Rower", 2, "ours")
    arena.begin("Bear")
    cast.do("band-attacks", dice=[9, 9], band=allies)  # 9 + 1 + 2 + AC 7
    assert "struck" in told(arena.attack("Bear", 7, 1))  # 7 + 2 + 4 + 7


def test_the_prone_cannot_be_missed_and_a_dagger_is_heavy_on_them(ring, cast):
    arena = ring("Dagger").begin("Bear")
    cast.do("toggle-condition", fighter=arena["Bear"], condition="prone")
    assert "6 damage" in told(arena.attack("Bear", 1, 6))


def test_a_club_stuns_for_a_round_and_three_to_hit(ring):
    arena = ring("Club").begin("Farmer")
    arena.attack("Farmer", 19, 12, move="stun")
    assert (arena["Farmer"].acted, arena["Farmer"].body.hp) == (True, 6)
    assert "struck" in told(arena.attack("Farmer", 6, 1, 1))  # 6 + 2 + 3 + 9
    arena.next_round()
    assert not arena["Farmer"].stunned


@pytest.mark.parametrize(
    ("weapon", "dice", "thrown"), [("Greatsword", (19, 6, 1), False), ("Handaxe", (19, 4, 5), True)]
)
def test_a_kill_or_a_rebound_gives_another_attack(ring, weapon, dice, thrown):
    arena = ring(weapon).begin("Farmer")
    arena.attack("Farmer", *dice, missile=thrown)
    assert (arena["Arete"].attacks_left, arena["Arete"].weapon().name) == (1, weapon)


def test_a_held_spear_strikes_first_and_can_stop_the_attack(ring, cast):
    arena = ring("Spear").begin("Farmer")
    cast.do("take-stance", fighter=arena["Arete"], stance="hold")
    assert told(arena.attack("Arete", 19, 6, by="Farmer")).endswith("Farmer falls.")


def test_a_quarterstaff_wards_only_as_a_foe_closes(ring):
    arena = ring("Quarterstaff").begin("Bear")
    arena.attack("Arete", 14, 2, 5, 8, by="Bear")
    arena.attack("Arete", 8, by="Bear")
    assert arena["Bear"].body.hp == 22


def test_aiming_adds_one_for_each_round(ring, cast):
    arena = ring("Longbow")
    cast.give(arena.hero, "Arrows", quantity=2)
    arena.begin("Bear")
    for _ in range(2):
        cast.do("take-stance", fighter=arena["Arete"], stance="aim")
        arena.next_round()
    assert "struck" in told(arena.attack("Bear", 9, 1))
    assert "missed" in told(arena.attack("Bear", 10))


def test_a_warhammer_s_distance_would_tell_the_foe_s_hd(ring):
    entry = ring("Warhammer").begin("Bear").attack("Bear", 19, 6, 1, 1)
    assert ("2 ft" in told(entry), "2 ft" in told(entry, "referee")) == (False, True)


def test_load_is_ac_and_five_items(cast):
    hero = cast.plain_hero("Aud")
    cast.give(hero, "Byrnie", "body")
    cast.do("move-wealth", holder=hero.holder, way="gain", silver="2000")
    assert not fresh(hero).load().halved
    cast.give(hero, "Tent")
    assert fresh(hero).load().words == "9 of 8 items; half speed"


def test_hirelings_are_paid_each_day(cast):
    cast.do("move-wealth", holder=cast.hoard, way="gain", silver="25")
    cast.do("hire", hireling=cast.last(Hireling, name="Footman"), count=2, paid_from=cast.hoard)
    for day in (1, 2):
        cast.do("pass-a-day", day=day)
    assert cast.last(Follower).owed - cast.hoard.silver == 15


def test_ramming_threatens_at_six_damage_and_drowning_waits_a_minute(cast):
    hero = cast.plain_hero("Aud")
    cast.do("stage-encounter", words="Pirates, in a skeid")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    cast.do("ram-ship", dice=[1, 2, 2, 1, 1, 4, 3, 3, 3], ship=cast.expedition.ship, target=cast.last(Ship))
    assert cast.last(Ship).sinks_in == 9
    cast.do("overboard", dice=[], hero=hero, how="in")
    assert "drowning" in told(cast.do("next-turn", dice=[10], turn=1))


def test_upriver_is_half_speed_rounded_up():
    assert [Current().river(3, up) for up in (True, False)] == [2, 3]


@pytest.mark.parametrize("seed", range(6))
def test_every_town_of_a_generated_map_can_be_sailed_to(seed):
    chart = north.generate(seed)
    towns = [site for site in chart.sites if site.kind in ("settlement", "citadel")]
    assert len(towns) >= 10 and len({site.name for site in chart.sites}) == len(chart.sites)
    assert chart.is_coast(chart.start) and all(plot(chart, chart.start, town.hex) is not None for town in towns)
    assert chart == north.generate.__wrapped__(seed) != north.generate(seed + 1)


def test_an_overladen_ship_is_marked_and_warned_of_as_she_is_launched(cast):
    ship = cast.expedition.ship
    cast.do("move-wealth", holder=ship.holder, way="gain", silver=str(250 * 61))
    assert "61 of 60 items" in cast.page(cast.player, "ships")
    cast.do("move-ship", place="Knossos")
    cast.do("beach", beached=True)
    assert "61 items in her hold, and room for 60" in cast.start("sail-a-day", day=1).question["label"]
