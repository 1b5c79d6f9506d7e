import pytest

from campaign.models import Member
from campaign.play import runner
from characters.models import Item
from characters.rules import ageing, classes, mortality
from combat.rules import tyche
from tests.cast import fresh, posted, told
from tests.combat.meanwhile import finish
from tests.dice import scripted
from tests.rules.other_games import weapon_in
from voyages.rules import overland
from voyages.rules.hexes import Direction
from voyages.rules.rulesets.tyche import Galley, hampered
from voyages.rules.wind import Wind

GAME = "tyche"


def test_e94():
    with scripted(3) as dice:
        assert tyche.roll_mishap(dice, weapon_in("tyche", "spear")) == "breaks"
    assert (overland.remounts(5, 14), prime := ageing.prime(6, 13, 16)) == (2, 44)
    assert [ageing.band(age, prime) for age in (44, 45, 64, 65)] == ["adult", "middle_aged", "middle_aged", "old"]


def test_the_class_tables():
    assert [classes.attack_throw("fighter", n) for n in range(1, 15)] == [10, 9, 9, 8, 7, 7, 6, 5, 5, 4, 3, 3, 2, 1]
    assert [classes.save_target("thief", n, "will") for n in (1, 2, 3, 14)] == [14, 14, 13, 8]
    assert [tyche.monster_throw(*hd) for hd in ((1,), (3, True), (8,), (9,), (22,))] == [10, 7, 3, 3, -4]


def test_a_new_fighter(cast):
    hero = cast.plain_hero("Kynane", constitution=13)
    assert (hero.hd, hero.hp, hero.to_hit, str(hero.holder.wealth)) == (5, 29, 7, "400 staters")


def test_initiative_orders_both_sides(ring, cast):
    arena = ring("Sword", dexterity=13, wisdom=16)
    arena.add("Pirate")
    cast.do("begin-fight", dice=[4, 2])
    assert [(str(band), band.initiative) for band in sorted(arena.field.bands, key=arena.field.turn)] == [
        ("Arete", 5),
        ("Pirate", 4),
    ]


def test_damage_adds_strength_and_class_and_a_charge_doubles_only_the_dice(ring):
    arena = ring("Spear", strength=13).begin("Bear")
    assert "19 damage" in told(arena.attack("Bear", 7, 8, 8, move="charge"))  # 7 + 1 + 2 against 7 + AC 3
    assert "struck" in told(arena.attack("Arete", 4, 1, by="Bear"))  # the charge has cost 2 AC


@pytest.mark.parametrize(("weapon", "damage"), [("Longbow", 5), ("Composite bow", 7)])
def test_only_a_composite_bow_adds_strength(ring, cast, weapon, damage):
    arena = ring(weapon, strength=16)
    cast.give(arena.hero, "Arrows", quantity=2)
    assert "missed" in told(arena.begin("Bear").attack("Bear", 14, reach="long"))
    assert f"{damage} damage" in told(arena.attack("Bear", 15, 3, reach="long"))


@pytest.mark.parametrize(
    ("dice", "holds", "owns", "prone"),
    [((1,), 0, 0, 0), ((3, 7), 0, 0, 0), ((3, 8), 1, 1, 0), ((6, 11), 0, 1, 0), ((9, 11), 1, 1, 1), ((10,), 1, 1, 0)],
)
def test_mishaps(ring, cast, dice, holds, owns, prone):
    arena = ring("Sword").begin("Pirate")
    arena.attack("Pirate", 1, *dice)
    one = arena["Arete"]
    assert (one.weapon().name == "Sword", cast.rows(Item).count(), "prone" in one) == (holds, owns, prone)


def test_manoeuvres_replace_damage(ring):
    arena = ring("Sword").begin("Hoplite")
    arena.attack("Hoplite", 18, 10, move="sunder shield")
    assert arena["Hoplite"].harness.shield is None
    arena.attack("Hoplite", 13, 14, move="knock down")
    arena.attack("Hoplite", 11, 18, move="sunder")
    assert ("prone" in arena["Hoplite"], arena["Hoplite"].weapon().name, arena["Hoplite"].body.hp) == (
        True,
        "Short sword",
        7,
    )


def test_a_set_spear_unhorses_a_charger(ring, cast):
    arena = ring("Spear").begin("Cavalryman")
    cast.do("take-stance", fighter=arena["Arete"], stance="set")
    arena.attack("Arete", 8, 1, 1, 2, 3, 2, by="Cavalryman", move="charge")
    assert (arena["Cavalryman"].body.hp, arena["Cavalryman"].fighter.conditions) == (5, ["prone"])


@pytest.mark.parametrize(
    ("weapon", "chosen", "odds"),
    [
        ("Longbow", {"reach": "short"}, "55%"),
        ("Longbow", {"reach": "long"}, "30%"),
        ("Sword", {"move": "disarm"}, "35%"),
        ("Sword", {"move": "charge", "modifier": 1}, "70%"),
        ("Spear", {"missile": "on", "reach": "medium"}, "45%"),
    ],
)
def test_the_odds_on_a_button_are_those_that_are_rolled(ring, cast, weapon, chosen, odds):
    arena = ring(weapon).begin("Bear")
    cast.give(arena.hero, "Arrows")
    shown = cast.client(cast.player).get(cast.url("odds"), posted({"fighter": arena["Arete"], **chosen})).json()
    assert shown[arena["Bear"].uid]["plain"] == f"{odds} to hit"
    assert arena.attack("Bear", 2, **chosen).lines.first().check_made["odds"] == odds


def test_the_fight_says_that_a_hero_is_bloodied_and_nothing_of_a_foe_or_a_follower(ring, cast):
    arena = ring("Sword")
    arena.add("Spearman", side="ours", leader=arena.hero)
    cast.do("change-foe-hp", fighter=arena.begin("Pirate")["Pirate"], way="lose", amount=4)
    assert "Bloodied" not in cast.page(cast.player, "fight")
    cast.do("change-hp", hero=arena.hero, way="lose", amount=12)
    assert "Bloodied −1" in cast.page(cast.player, "fight")
    assert arena["Spearman"].strain == ()


def test_a_hit_is_not_unmade_by_being_bloodied_before_its_damage_is_typed(ring, cast):
    arena = ring("Sword").begin("Bear")
    Member.objects.filter(pk=cast.player.pk).update(types_dice=True)
    pause = cast.start("attack", cast.player, fighter=arena["Arete"], target=arena["Bear"])
    runner.answer(cast.player, pause.uid, 0, ["10"])  # just enough
    cast.do("change-hp", hero=arena.hero, way="lose", amount=12)
    assert "struck the bear" in told(finish(cast, pause, dice=[3]))


def test_from_bloodied_to_bed_rest(ring, cast):
    arena = ring("Sword").begin("Pirate")
    cast.do("change-hp", hero=arena.hero, way="lose", amount=12)
    assert fresh(arena.hero).strain == (("Bloodied", -1),)
    cast.do("change-hp", hero=arena.hero, way="lose", amount=11)
    arena.attack("Arete", 20, 4, by="Pirate")
    assert (arena["Arete"].standing, arena["Arete"].body.hp) == (True, -3)
    arena.next_round(dice=[13, 1, 1])
    assert arena["Arete"].standing
    arena.next_round(dice=[12, 1])
    assert (arena["Arete"].state, arena["Arete"].dying) == ("down", False)
    assert "in shock" in told(cast.do("treat-wounds", dice=[14], hero=arena.hero, treated="round"))
    assert (fresh(arena.hero).hp, fresh(arena.hero).particulars["bed_rest"]) == (1, 7)


def test_healing_carries_fractions_and_adds_constitution_each_week():
    assert [mortality.recover(mortality.Recovery(6), 10, 1, 10, False, False, days).hp for days in (1, 2)] == [6, 7]
    assert mortality.recover(mortality.Recovery(60), 99, 2, 16, True, False, 7).hp == 69


def test_fine_armour_fits_only_its_wearer(cast):
    hero, other = cast.plain_hero("Kynane"), cast.plain_hero("Phila")
    cast.do("buy", hero=hero, price=cast.price("Mail"), quality="exceptional-damage")
    assert (str(fresh(hero.holder).wealth), hero.rules.armour(hero, hero.harness())) == ("300 staters", "AC 5")
    cast.do("give-item", item=cast.last(Item), to=other.holder)
    cast.do("equip", item=cast.last(Item), slot="body")
    assert other.rules.armour(other, other.harness()) == "AC 4"
    cast.do("refit", item=cast.last(Item), fee="10")
    assert other.rules.armour(other, other.harness()) == "AC 5"


@pytest.mark.parametrize(("thirds", "steps", "miles"), [(3, 0, 90), (6, 1, 180), (1, 0, 60), (4, 3, 60), (5, 2, 60)])
def test_a_galley_is_rowed_when_that_is_faster(thirds, steps, miles):
    assert Galley(90, 60).miles(Direction.N.turned(steps), Wind("", Direction.N, thirds), False) == miles


def test_miles_left_over_count_tomorrow(cast):
    cast.do("move-ship", place="6066")
    cast.do("correct-ship", ship=cast.expedition.ship, number="oar_miles", value=9)
    cast.do("ship-oars", oars=True)
    cast.do("steer-by", heading="NW")
    cast.face = lambda sides: min(sides, 12)
    for day in (1, 2):
        cast.do("sail-a-day", day=day)
    assert [len(leg.track) - 1 for leg in cast.expedition.legs.all()] == [1, 2]
    assert [hampered(90, hp, 100) for hp in (96, 95, 50)] == [90, 81, 45]


def test_a_day_s_march_is_told_in_miles(cast):
    cast.do("move-ship", place="6070")
    cast.do("go-ashore", heroes=[cast.plain_hero("Kynane")], place="Knossos")
    cast.do("march-by", heading="S")
    assert "4 hexes a day, which is 24 miles" in cast.page(cast.referee, "voyage")
