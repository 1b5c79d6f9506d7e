from dataclasses import replace

import icepool
import pytest

from campaign.play.hand import ScratchDice
from campaign.rules.dice import Modifier
from combat.rules import attack, phalanx, rounds, stature, wrestling
from combat.rules.deadliness import Entrant, deadliness
from combat.rules.foes import Profile, shipped_foes
from combat.rules.wrestling import Wrestler
from tests.dice import scripted
from tests.rules.example_names import GOODS, guard_of, striker_of

LEATHER = {"chest": "leather", "head": "leather"}
MEDIUM = {"chest": "linothorax", "head": "boar-tusk"}
MISS = "miss"


def resolve(faces, striker=None, guard=None, way=0):
    with scripted(*faces) as dice:
        return attack.attack(dice, striker or striker_of(), guard or guard_of(), lambda ways: way)


@pytest.mark.parametrize(
    ("faces", "attacker", "target", "total", "blow"),
    [
        pytest.param((2, 3), {}, {}, 6, MISS, id="E13 six misses"),
        pytest.param((2, 4), {}, {}, 7, "left leg for 4, crippled", id="E13 seven hits"),
        pytest.param((3, 6), {}, {"armour": LEATHER}, 10, "chest for 5, knocked down", id="E14 either the chest"),
        pytest.param((6, 3), {}, {"armour": LEATHER}, 10, "head for 2", id="E14 or the head"),
        pytest.param((2, 5), {}, {"armour": MEDIUM}, 8, "left leg for 5, crippled", id="E15 medium armour leaves legs bare"),
        pytest.param((5, 2), {}, {"armour": MEDIUM}, 8, "left arm for 2", id="E15 and arms"),
        pytest.param((4, 4), {}, {}, 9, "right arm for 4, crippled", id="E16 four cripples"),
        pytest.param((4, 4), {}, {"shield": True}, 9, "right arm for 3", id="E16 a shield saves the arm"),
        pytest.param((3, 3), {"weapon": "fist"}, {"armour": {"chest": "bronze"}}, 7, "chest for 0", id="E17 never below 0"),
        pytest.param((5, 6), {}, {}, 12, "left arm for 6, crippled", id="E18 twelve is plain"),
        pytest.param((5, 6), {"to_hit": 2}, {}, 13, "left arm for 6, severed", id="E18 thirteen severs"),
        pytest.param((6, 6), {}, {"armour": {"head": "bronze"}}, 13, "head for 3, a mortal blow", id="E19 a beheading"),
        pytest.param((2, 6, 6, 3), {"weapon": "labrys"}, {"armour": {"left_leg": "bronze"}}, 9, "left leg for 12, severed", id="E22 sixes chain"),
        pytest.param((6, 2), {"weapon": "labrys"}, {}, 9, "head for 2", id="E22 only as damage"),
        pytest.param((2, 3), {}, {"labrys": True}, 7, "left leg for 3", id="E23 a labrys leaves one open"),
        pytest.param((3, 5), {"weapon": "bronze arrow"}, {"armour": LEATHER, "shield": True}, 9, "chest for 4, knocked down", id="E25 through leather"),
        pytest.param((3, 5), {"weapon": "bronze arrow"}, {"armour": MEDIUM, "shield": True}, 9, "chest for 2", id="E25 but not linen"),
        pytest.param((5, 5), {}, {"parry": 2}, 6, MISS, id="E26 a parry"),
        pytest.param((6, 6), {}, {"parry": 2}, 8, "head for 6, knocked down", id="E26 cancels a critical"),
        pytest.param((5, 5), {"weapon": "flint arrow"}, {"parry": 2}, 11, "left arm for 5, crippled", id="but stops no arrow"),
        pytest.param((3, 5), {"to_hit": 3, "hd": 5}, {"armour": MEDIUM}, 11, "chest for 6, knocked down", id="E32 five HD add the bonus"),
        pytest.param((3, 5), {"to_hit": 1, "hd": 5}, {"armour": MEDIUM}, 9, "chest for 4, knocked down", id="E32 or one in a flurry"),
        pytest.param((4, 5), {"to_hit": 3, "hd": 5}, {}, 12, "right arm for 8, severed", id="E34 eight severs"),
        pytest.param((4, 5), {"to_hit": 3, "hd": 5}, {"armour": {"right_arm": "leather"}}, 12, "right arm for 7, crippled", id="E34 seven does not"),
        pytest.param((5, 6), {"to_hit": 2}, {"hd": 7, "armour": {"left_arm": "leather"}}, 13, "left arm for 5", id="E35 seven HD shrug it off"),
        pytest.param((5, 6), {"to_hit": 2}, {"hd": 6, "armour": {"left_arm": "leather"}}, 13, "left arm for 5, severed", id="E35 six do not"),
        pytest.param((6, 6), {"to_hit": 4, "hd": 8}, {"hd": 7, "armour": {"head": "bronze"}}, 16, "head for 7, a mortal blow", id="E36 sixteen is critical"),
        pytest.param((1, 3, 5), {"weapon": "spear", "mounted": True}, {}, 7, "right leg for 8, severed", id="E37 a couched spear"),
    ],
)  # fmt: skip
def test_an_attack_comes_out_as_worked(faces, attacker, target, total, blow):
    made = resolve(faces, striker_of(**attacker), guard_of(**target))
    assert (made.check.total, str(made.blow or MISS)) == (total, blow)


def test_the_two_cards_show_their_working():  # E14
    cards = []
    with scripted(3, 6) as dice:
        attack.attack(dice, striker_of(), guard_of(armour=LEATHER), lambda ways: cards.extend(ways) or 0)
    assert [way.card for way in cards] == ["Chest: 6 − 1 = 5, knocked down", "Head: 3 − 1 = 2"]


@pytest.mark.parametrize(("weapon", "broke"), [("sword", True), ("flint arrow", True), ("fist", False)])
def test_snake_eyes_always_miss_and_break_all_but_fists(weapon, broke):  # E20
    made = resolve((1, 1), striker_of(weapon, to_hit=5))
    assert (made.check.total, made.hit, made.broke) == (7, False, broke)


def test_a_club_may_break_on_a_hit_whose_damage_stands():  # E24
    made = resolve((3, 4, 1), striker_of("great club"))
    assert (str(made.blow), made.broke) == ("chest for 5, knocked down", True)


def test_the_hook_trades_damage_for_a_roll_to_disarm():  # E27
    khopesh = striker_of("khopesh")
    with scripted(3, 3) as dice:
        hooked, caught = attack.hook(dice, resolve((3, 5), khopesh), khopesh, guard_of())
    assert (str(hooked.blow), caught) == ("chest for 2", True)


@pytest.mark.parametrize(("faces", "hit"), [((14, 1, 2), True), ((15,), False), ((14, 1, 1), False)])
def test_the_prone_dodge_or_are_hit_whatever_the_total(faces, hit):  # E38
    prone = replace(guard_of(), prone=True, dodge=(Modifier("Leather", 2), Modifier("Prone", -2)))
    assert resolve(faces, guard=prone).hit is hit


def test_a_snake_has_no_limbs_to_hit():
    assert resolve((1, 5), guard=replace(guard_of(), missing=frozenset(attack.LIMBS))).blow.location == "chest"


@pytest.mark.parametrize(("faces", "wound"), [((5, 6), "crippled"), ((6, 5), "felled")])
def test_under_the_gentler_house_rule_a_critical_neither_severs_nor_kills(faces, wound):
    assert resolve(faces, striker_of(to_hit=2), replace(guard_of(), criticals="cripple")).blow.wound == wound


@pytest.mark.parametrize("bonus", range(-2, 9))
def test_the_odds_agree_with_icepool(bonus):
    armour = [1, 1, 3, 0, 0, 2]
    guard = guard_of(armour={"chest": "bronze", "right_leg": "leather", "left_leg": "leather", "head": "boar-tusk"})

    def hits(a, b):
        return a + b + bonus >= 7 and (a, b) != (1, 1)

    def maims(a, b):
        cripples = any(where in (1, 2, 4, 5) and damage - armour[where - 1] >= 4 for where, damage in ((a, b), (b, a)))
        return hits(a, b) and (cripples or a + b + bonus >= 13)

    expected = tuple(icepool.map(rule, icepool.d6, icepool.d6).probability(True) for rule in (hits, maims))
    assert attack.odds(striker_of(to_hit=bonus), guard) == expected


def test_a_foe_s_numbers_follow_from_its_hd():  # E33
    to_hit = [stature.foe_to_hit(hd) for hd in (1, 3, 4, 5, 7, 8)]
    assert to_hit == [1, 2, 2, 3, 4, 4]
    assert [stature.foe_attacks(hd) for hd in (1, 3, 4, 5, 7, 8)] == [1, 1, 2, 2, 2, 3]
    assert list(map(stature.damage_bonus, (1, 3, 4, 5, 7, 8), to_hit)) == [0, 0, 0, 3, 4, 4]


def test_a_foe_s_saves_follow_from_its_traits_and_only_a_human_s_from_armour():
    beast = Profile(5, traits=("fast", "magical"), hide=3)
    man = Profile(1, traits=("human", "tough"), gear=(GOODS["bronze helmet"],))
    bonuses = [
        [sum(m.value for m in one.save_modifiers(save)) for save in ("dodging", "physique", "warding")]
        for one in (beast, man)
    ]
    assert bonuses == [[4, 0, 6], [-2, 4, 0]]


def test_the_bestiary_has_forty_or_more():
    assert len(shipped_foes("aegean")) >= 40


def test_initiative_puts_heroes_before_and_after_the_foes():  # E12
    with scripted(1, 2, 4, 4, 3, 3, 4, 4) as dice:
        totals = [rounds.roll_initiative(dice, Modifier("Armour", armour)).total for armour in (4, 2, 0, -2)]
    turns = {
        **dict(zip("ABCD", (rounds.turn(True, total) for total in totals), strict=True)),
        "foes": rounds.turn(False, None),
    }
    assert totals == [7, 10, 6, 6]
    assert sorted(turns, key=turns.get) == ["B", "A", "foes", "C", "D"]
    assert turns["C"] == turns["D"]


def test_a_tied_grapple_is_rolled_again():  # E42
    with scripted(3, 4, 2, 4, 1, 1, 1, 1) as dice:
        assert wrestling.upper_hand(dice, [Wrestler("A", 1), Wrestler("B", 2)]) == 1


@pytest.mark.parametrize(
    ("hd", "faces", "left", "broke"),
    [
        ((20, 16), (3, 4, 3, 4, 4), (20, 12), None),
        ((20, 12), (4, 4, 2, 3, 6), (20, 0), 1),
        ((20, 16), (3, 3, 3, 4), (20, 16), None),
    ],
)
def test_a_phalanx_gives_ground_breaks_or_ties(hd, faces, left, broke):  # E43-E45
    with scripted(*faces) as dice:
        pushed = phalanx.push(dice, hd)
    assert (pushed.hd, pushed.broke) == (left, broke)


def entrant(ours, band, hp, to_hit):
    strikes, quickness = (striker_of("fist", to_hit),), (Modifier("Unarmoured", 20),) if ours else None
    guards = {(True, prone): replace(guard_of(), prone=prone) for prone in (True, False)}
    return Entrant(ours, band, hp, 1, True, strikes, strikes, guards, hero=ours, quickness=quickness)


def test_a_simulated_duel_is_won_as_often_as_the_exact_odds_say():
    # The hero always goes first, and any hit at +0 deals at least 3 with the better die.
    hit = 21 / 36
    result = deadliness(ScratchDice(), "aegean", [entrant(True, 1, 1, 0), entrant(False, 2, 1, 0)], runs=4000)
    assert result.won / result.runs == pytest.approx(hit / (1 - (1 - hit) ** 2), abs=0.025)
    assert result.deaths == result.runs - result.won
