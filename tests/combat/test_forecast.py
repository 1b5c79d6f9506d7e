"""With the same dice, the forecast and play have the same fight. A new trait is tried here without being named."""

import os
from copy import deepcopy
from dataclasses import replace

import pytest

from characters.models import Price
from combat.models import Band, Fighter, Foe
from combat.rules import exchanges
from combat.rules.conditions import CONDITIONS
from combat.rules.rulesets import FIGHT_RULES
from combat.rules.traits import TRAITS, traits_in
from tests.cast import Cast, checked, for_a_module
from tests.combat.tactics import assert_play_agrees, rehearse

FIRST_SEED = int(os.environ.get("NAUS_FIGHT_SEED", 0))  # for trying other fights
SHIELDS = {"aegean": "Wicker shield", "coast": "Shield", "tyche": "Small shield"}
ARMOUR = {"aegean": "Leather cuirass", "coast": "Byrnie", "tyche": "Leather armour"}


@pytest.fixture(scope="module")
def _games(django_db_setup, django_db_blocker):
    with for_a_module(django_db_blocker):
        games = {game: Cast(game, game, "aegean") for game in FIGHT_RULES}
        for game, cast in games.items():
            make = cast.hero if game == "aegean" else cast.plain_hero
            cast.heroes = [make("Arete"), make("Halia", cast.friend)]
            cast.correct(cast.heroes[0], hd=2, max_hp=9, hp=9)
            cast.give(cast.heroes[0], SHIELDS[game], "shield")
            cast.give(cast.heroes[1], "Sword", "hand")
        yield checked(games)


@pytest.fixture
def cast(_games, db, game):
    return deepcopy(_games[game])


def add(cast, name, count=1, side="theirs", **fields):
    cast.do("add-band", foe=cast.last(Foe, name=name), count=count, side=side, **fields)


def arm_both_sides(cast, traits, foe_traits="human"):
    """Arete and two foes have a weapon with these traits. Halia has a sword."""
    game, campaign = cast.campaign.rules, cast.campaign
    Price.objects.create(campaign=campaign, name="Oddity", kind="weapon", price=1, traits=traits)
    Price.objects.create(campaign=campaign, name="Shot", kind="ammunition", price=1, traits="bullets")
    cast.give(cast.heroes[0], "Oddity", "hand", quantity=40)
    if "arrows" in traits:
        cast.give(cast.heroes[0], "Shot", quantity=99)
    gear = f"Oddity, {SHIELDS[game]}, {ARMOUR[game]}"
    Foe.objects.create(campaign=campaign, name="Stranger", kind="man", hd=1, hp_bonus=3, gear=gear, traits=foe_traits)
    add(cast, "Stranger", 2)


def telling_seed(cast, monkeypatch, trait):
    """The first whose fight lasts, and would have gone otherwise if the trait did nothing."""
    seeds = range(FIRST_SEED, FIRST_SEED + 100)
    with monkeypatch.context() as patch:
        patch.setitem(TRAITS, trait.key, replace(trait, on_hit=None, on_kill=None))
        forget()
        plain = list(rehearse(cast, seeds))
    forget()
    for seed, fight, without in zip(seeds, rehearse(cast, seeds), plain, strict=True):
        if fight.round > 2 and (fight.won, fight.round) != (without.won, without.round):
            return seed
    raise AssertionError(f"“{trait.key}” never changes a forecast.")


def forget():
    for remembered in (exchanges.aim, exchanges.follow_through, exchanges.consequences, exchanges._rolled):
        remembered.cache_clear()


def has_consequences(trait):
    return bool(TRAITS[trait].on_hit or TRAITS[trait].on_kill)


def the_other_traits(game):
    """Four to a weapon, which keeps this quick. Those that make it a missile go by themselves."""
    missiles = ("ranged", "arrows", "bullets", "thrown", "rebounds")
    rest = [key for key in traits_in(game) if not has_consequences(key) and key not in missiles]
    rest = [f"{key} 2" for key in rest]
    fours = [", ".join(rest[start :: -(-len(rest) // 4)]) for start in range(-(-len(rest) // 4))]
    return [*fours, "ranged, arrows, bullets, twohanded", "thrown, rebounds" if game == "coast" else "thrown"]


@pytest.mark.parametrize(
    ("game", "trait"), [(game, key) for game in FIGHT_RULES for key in traits_in(game) if has_consequences(key)]
)
def test_a_trait_does_in_the_forecast_what_it_does_in_play(cast, monkeypatch, game, trait):
    arm_both_sides(cast, trait)
    assert_play_agrees(cast, telling_seed(cast, monkeypatch, TRAITS[trait]))


@pytest.mark.parametrize(("game", "traits"), [(game, each) for game in FIGHT_RULES for each in the_other_traits(game)])
def test_so_does_one_that_changes_the_roll(cast, game, traits):
    arm_both_sides(cast, traits, "mounted" if "couched" in traits else "human")
    assert_play_agrees(cast, FIRST_SEED + len(traits))


@pytest.mark.parametrize("game", FIGHT_RULES)
def test_so_do_all_of_a_foe_s_traits(cast, game):
    arm_both_sides(cast, "bleeds" if game == "aegean" else "", ", ".join(FIGHT_RULES[game].foe_traits))
    assert_play_agrees(cast, FIRST_SEED)


@pytest.mark.parametrize("game", FIGHT_RULES)
def test_so_do_followers_mobs_morale_and_a_beast_with_several_attacks(cast, game):
    cast.give(cast.heroes[0], "Spear", "hand")
    add(cast, "Rower", 2, "ours", leader=cast.heroes[0])
    add(cast, "Pirate", 4)
    add(cast, "Bear")
    assert_play_agrees(cast, FIRST_SEED)


@pytest.mark.parametrize(
    ("game", "rule", "option"),
    [
        ("aegean", "at-no-hp", "dying"),
        ("aegean", "at-no-hp", "dead"),
        ("aegean", "at-no-hp", "out"),
        ("aegean", "foes-dice", "first"),
        ("aegean", "criticals", "cripple"),
        ("aegean", "extra-attacks", "added"),
        ("coast", "initiative", "each"),
    ],
)
def test_so_does_each_house_rule_in_a_long_fight_that_is_won_with_a_hero_down(cast, game, rule, option):
    if option != "dying":  # which is the rule to begin with
        cast.do("set-house-rule", rule=rule, option=option)
    arm_both_sides(cast, "")
    seeds = range(FIRST_SEED, FIRST_SEED + 2000)
    fights = zip(seeds, rehearse(cast, seeds), strict=True)
    seed, fight = next((seed, fight) for seed, fight in fights if fight.won and fight.dying and 3 < fight.round < 7)
    assert_play_agrees(cast, seed)
    if option in ("dead", "out") and not any(part.slain for part in fight.cast):
        assert fight.a_hero_died is (option == "dead")


@pytest.mark.parametrize("game", FIGHT_RULES)
def test_whatever_is_gathered_for_a_roll_reaches_play_and_the_forecast_alike(cast, monkeypatch, game):
    added = {"hit": 1, "damage": 2, "armour": 1, "saves": -1, "morale": -1, "initiative": 2, "hp": 1}
    monkeypatch.setitem(CONDITIONS, "mounted", replace(CONDITIONS["mounted"], modifiers=added))
    arm_both_sides(cast, "", "mounted")
    assert_play_agrees(cast, FIRST_SEED)


@pytest.mark.parametrize("game", FIGHT_RULES)
def test_they_agree_from_the_middle_of_a_fight(cast, game):
    cast.give(cast.heroes[0], "Spear", "hand")
    add(cast, "Pirate", 4)
    cast.do("begin-fight")
    cast.do("change-hp", hero=cast.heroes[0], way="lose", amount=5)
    cast.do("fell-some", band=cast.last(Fighter).band, count=1)
    marks = {"Arete": "prone", "Halia": "bleeding", "Pirate 1": "disarmed", "Pirate 2": "tangled"}
    for name, condition in marks.items():
        if condition in FIGHT_RULES[game].conditions:
            cast.do("toggle-condition", fighter=cast.last(Fighter, name=name), condition=condition)
    assert_play_agrees(cast, FIRST_SEED)


@pytest.mark.parametrize("game", FIGHT_RULES)
@pytest.mark.parametrize("begun", [False, True])
def test_so_do_effects_until_they_run_out(cast, game, begun):
    arm_both_sides(cast, "")
    effects = [
        (cast.heroes[0], "+2 to hit and initiative, -1 HP a round, +6 Strength", "2 rounds"),
        ("company", "+1 armour, -1 saves", "the fight"),
    ]
    if begun:
        cast.do("begin-fight")
        effects.append((cast.last(Band), "-1 damage, +1 HP a round", "3 rounds"))
    for bearer, modifiers, lasts in effects:
        cast.do("grant-effect", bearers=[bearer], name=lasts, modifiers=modifiers, lasts=lasts)
    assert_play_agrees(cast, FIRST_SEED)


@pytest.mark.parametrize("game", FIGHT_RULES)
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("hasted", "asleep"), ("slowed", "confused"), ("-2 to be hit against strangers", "missile-proof, hasted")],
)
def test_so_does_what_an_effect_does_besides_adding_to_a_roll(cast, game, ours, theirs):
    arm_both_sides(cast, "thrown" if "missile" in theirs else "")
    cast.do("begin-fight")
    cast.do("grant-effect", bearers=[cast.heroes[0]], name="Ours", modifiers=ours, lasts="4 rounds")
    cast.do("grant-effect", bearers=[cast.last(Fighter)], name="Theirs", modifiers=theirs, lasts="5 rounds")
    assert_play_agrees(cast, FIRST_SEED)
