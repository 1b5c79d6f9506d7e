import pytest

from campaign.models import Member
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_traits
from characters.models import Follower, Hireling, Item
from characters.rules.goods import Good
from characters.rules.rulesets import HERO_RULES
from combat.rules.weapons import shoots
from tests.cast import fresh, told
from tests.combat.meanwhile import finish
from voyages.models import Encounter, Ship
from voyages.rules import north
from voyages.rules.routes import plot
from voyages.rules.rulesets.coast import Current

GAME = "coast"


def test_the_company_starts_with_a_karvi_and_twelve(cast):
    hero, ship = cast.plain_hero("Aud"), cast.expedition.ship
    assert (ship.vessel, ship.rowers, hero.to_hit, hero.holder.silver) == ("Karvi", 12, 2, 0)


def test_a_draft_shows_no_purse_until_it_is_rolled(cast):
    hero = cast.draft("Aud")
    assert "Roll what Aud has to spend first" in cast.page(cast.player, "hero", hero.uid)
    cast.do("roll-the-rest", hero=hero)
    assert " sp left</b>" in cast.page(cast.player, "hero", hero.uid)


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
    assert "A riposte: Arete's sword struck the bear: 5 damage" in told(arena.attack("Arete", 5, 20, 5, by="Bear"))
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
    assert told(arena.attack("Arete", 19, 6, by="Farmer")).endswith("the farmer falls.")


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


@pytest.mark.parametrize(
    ("weapon", "fits", "misfit"), [("Longbow", "Arrows", "Sling bullets"), ("Sling", "Sling bullets", "Arrows")]
)
def test_ammunition_must_fit_the_weapon(ring, cast, weapon, fits, misfit):
    arena = ring(weapon).begin("Bear")
    wrong = cast.give(arena.hero, misfit, quantity=2)
    with pytest.raises(RefusalError, match=r"has no \w+ left"):
        arena.attack("Bear")
    right = cast.give(arena.hero, fits, quantity=2)
    with pytest.raises(RefusalError, match=f"and not {misfit.lower()}"):
        arena.attack("Bear", arrows=wrong)
    assert misfit not in cast.page(cast.player, "fight").partition('id="turn"')[2].partition("</section>")[0]
    arena.attack("Bear", 9)
    assert (fresh(right).quantity, fresh(wrong).quantity) == (1, 2)


def test_bullets_go_by_their_trait_under_any_name():
    staff = Good("Fustibal", "weapon", traits="twohanded, ranged, arrows, bullets")
    shot = [
        Good("Lead", "ammunition", traits="bullets"),
        Good("Sling bullets", "ammunition"),
        Good("Bolts", "ammunition"),
    ]
    assert [shoots(staff, each) for each in shot] == [True, True, False]


def test_bullets_are_shipped_as_a_trait_that_the_admin_takes(cast):
    known = HERO_RULES[GAME].good_traits
    assert all("bullets" in read_traits(cast.price(name).traits, known) for name in ("Sling", "Sling bullets"))


def waiting_for_damage(cast, arena, target, **fields):
    """Arete has typed a 19 to hit."""
    Member.objects.filter(pk=cast.player.pk).update(types_dice=True)
    pause = cast.start("attack", cast.player, fighter=arena["Arete"], target=arena[target], **fields)
    return runner.answer(cast.player, pause.uid, 0, ["19"])


def test_a_cleave_from_the_last_round_neither_spends_this_one_nor_adds_to_it(ring, cast):
    arena = ring("Greatsword").begin(("Farmer", 2))
    pause = waiting_for_damage(cast, arena, "Farmer 1")
    arena.next_round()
    assert told(finish(cast, pause, dice=[6, 6])).endswith("Farmer 1 falls.")
    assert (arena["Arete"].acted, arena["Arete"].attacks_left) == (False, 0)


def test_a_hit_s_damage_goes_to_the_next_of_the_mob_with_the_weapon_that_was_thrown(ring, cast):
    arena = ring("Handaxe").begin(("Farmer", 2))
    pause = waiting_for_damage(cast, arena, "Farmer 1", missile=True)
    cast.do("settle-fighter", fighter=arena["Farmer 1"], fate="dead")
    cast.give(arena.hero, "Sword", "hand")
    assert "handaxe struck Farmer 2: 2 damage" in told(finish(cast, pause, dice=[2, 3]))
    assert [item.name for item in cast.rows(Item, holder=arena.hero.holder)] == ["Sword"]


def test_a_riposte_that_was_rolled_lands_and_counts_for_its_own_round(ring, cast):
    arena = ring("Mace")
    cast.give(arena.hero, "Shield", "shield")
    arena.begin("Chieftain")
    pause = cast.start("attack", cast.player, [1, 20], fighter=arena["Arete"], target=arena["Chieftain"])
    arena.next_round()
    cast.do("toggle-condition", fighter=arena["Chieftain"], condition="disarmed")
    assert "A riposte: the chieftain's sword struck Arete: 4 damage" in told(finish(cast, pause, "take", dice=[4]))
    assert arena["Chieftain"].fighter.riposted_in == 1


def test_a_held_spear_s_blow_stands_when_its_wielder_falls(ring, cast):
    arena = ring("Mace")
    cast.give(arena.hero, "Shield", "shield")
    arena.begin(("Spearman", 2))
    cast.do("take-stance", fighter=arena["Spearman 1"], stance="hold")
    pause = cast.start("attack", cast.player, [20], fighter=arena["Arete"], target=arena["Spearman 1"])
    cast.do("settle-fighter", fighter=arena["Spearman 1"], fate="dead")
    text = told(finish(cast, pause, "take", dice=[4, 9]))
    assert "Spearman 1's spear struck Arete: 4 damage" in text
    assert "mace missed Spearman 2" in text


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
    cast.do("steer-by", heading="N")
    assert "61 items in her hold, and room for 60" in cast.start("sail-a-day", day=1).question["label"]
