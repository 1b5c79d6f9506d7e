from fractions import Fraction
from itertools import product

import icepool
import pytest

from campaign.rules.dice import Modifier, net
from campaign.rules.odds import percent
from campaign.rules.tables import shipped_tables
from characters.rules import advancement, lineage, money, morale, ransom, saves
from characters.rules.advancement import Vigour
from characters.rules.armour import Harness, Location
from characters.rules.goods import STARTING_WORTH, ready_kits
from tests.dice import scripted
from tests.rules.example_names import GOODS, worn

TABLES = {key: shipped.table for key, shipped in shipped_tables("characters", "aegean").items()}


def test_suits_bought_by_the_piece_cost_what_the_rulebook_says():  # E6
    def suit(*materials):
        pieces = [good for good in GOODS.values() if good.covers and good.material in materials]
        return sum(good.price * (2 if good.covers in ("arm", "leg") else 1) for good in pieces)

    suits = suit("leather"), suit("linothorax", "boar-tusk"), suit("bronze")
    assert [money.silver(each) for each in suits] == ["1⅛ silver", "3 silver", "14 silver"]
    assert money.gold(suits[2]) == "3½ gold"


@pytest.mark.parametrize("kit", ready_kits("aegean").values(), ids=lambda kit: kit.name)
def test_a_ready_kit_forfeits_nothing(kit):
    assert sum(GOODS[name.lower()].price * bundles for name, bundles in kit.goods) == STARTING_WORTH


def test_61_in_100_lineages_are_royal_or_heroic():
    rows = product(*(TABLES[step].rows for step in ("grandfather", "grandmother", "mother", "father")))
    noble = sum("noble" in lineage.gifts_due([t for row in family for t in row.traits]) for family in rows)
    assert round(100 * noble / 6**4) == 61


def test_rolled_gifts_go_where_they_reach_fifteen():
    stats = {"strength": 14, "agility": 13, "constitution": 17}
    assert lineage.best_gifts(stats, ["divine", "royal"], {}) == {"divine": "agility", "noble": "strength"}


@pytest.mark.parametrize(("face", "passed"), [(12, True), (11, False)])
def test_a_save_passes_on_its_target(face, passed):  # E8
    with scripted(face) as dice:
        check = saves.roll_save(dice, "physique", saves.save_modifiers("physique", {"constitution": 15}, Harness({})))
    assert (check.total, check.passed) == (face + 1, passed)


def test_mixed_armour_absorbs_by_location_and_dodges_as_its_heaviest():  # E9
    pieces = worn({"chest": "bronze", "right_leg": "leather", "left_leg": "leather", "head": "boar-tusk"})
    shielded = Harness({**pieces, "shield": GOODS["wicker shield"]})
    assert Harness(pieces).dodge.value == -2
    assert [Harness(pieces).absorbs(place) for place in Location] == [1, 1, 3, 0, 0, 2]
    assert [shielded.absorbs(place) for place in Location] == [2, 2, 4, 1, 1, 3]


def test_a_shield_is_not_worn_and_lying_prone_hinders_a_dodge():  # E10
    modifiers = saves.save_modifiers("dodging", {"agility": 15}, Harness({"shield": GOODS["aspis"]}), prone=True)
    with scripted(12) as dice:
        check = saves.roll_save(dice, "dodging", modifiers)
    assert [value for _, value in check.modifiers] == [4, 1, -2]
    assert (check.total, check.passed) == (15, True)


@pytest.mark.parametrize("weapon", ["labrys", "bow"])
def test_a_shield_gives_nothing_beside_a_two_handed_weapon(weapon):
    assert Harness({"hand": GOODS[weapon], "shield": GOODS["aspis"]}).absorbs(Location.HEAD) == 0


@pytest.mark.parametrize(
    ("faces", "equal", "passed"), [((3, 3, 4), "fails", False), ((3, 3, 4), "passes", True), ((3, 3, 3), "fails", True)]
)
def test_a_test_must_roll_under_the_stat(faces, equal, passed):  # E11
    with scripted(*faces) as dice:
        assert saves.roll_test(dice, 10, 3, equal).passed is passed


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7])
def test_the_odds_of_a_test_agree_with_icepool(count):
    for score in range(3, 21):
        assert saves.odds_of_test(score, count, "fails") == (count @ icepool.d6).probability("<", score)


def test_the_odds_of_a_save_are_exact():
    assert saves.save_odds("dodging", (Modifier("Unarmoured", 4),)) == Fraction(1, 2)
    assert [percent(Fraction(n, 10_000)) for n in (0, 1, 3750, 9999)] == ["0%", "<0.1%", "37.5%", ">99.9%"]


@pytest.mark.parametrize(("full_day", "healer", "hp"), [(False, False, 5), (False, True, 8), (True, True, 11)])
def test_rest_heals_by_the_hit_die(full_day, healer, hp):  # E51
    assert advancement.healed(Vigour(3, 2, 12), full_day, healer) == hp
    assert advancement.healed(Vigour(3, 10, 12), full_day, healer) == 12


def test_the_house_rule_makes_a_hit_die_worth_at_least_two():
    with scripted(3, 3) as dice:
        assert advancement.gain_hit_die(dice, Vigour(1, 5, 5), "two")[1].max_hp == 7


def test_maximum_hp_never_drops_below_hd():
    assert advancement.lose_hit_die(Vigour(4, 5, 5), 4, "lost") == Vigour(3, 3, 3)


@pytest.mark.parametrize(("hp", "left"), [(9, 5), (7, 3), (4, 1), (1, 1), (0, 0)])
def test_a_lost_hit_die_takes_current_hp_too_but_fells_nobody(hp, left):  # E53
    assert advancement.lose_hit_die(Vigour(2, hp, 9), 4, "lost") == Vigour(1, left, 5)
    assert advancement.lose_hit_die(Vigour(2, hp, 9), 4, "kept") == Vigour(1, hp, 9)


def test_tiers_begin_at_four_and_eight():
    assert [advancement.tier(hd) for hd in (3, 4, 7, 8)] == ["mundane", "heroic", "heroic", "legendary"]


@pytest.mark.parametrize(
    ("hd", "gold", "royal", "rank", "cattle"),
    [(3, "4", True, "", 27), (2, "5", True, "heir", 127), (6, "12", True, "monarch", 238), (1, "2¾", False, "", 3)],
)
def test_a_ransom_adds_its_items(hd, gold, royal, rank, cattle):  # E60-E62
    assert net(ransom.worth(hd, money.read_amount(gold, money.GOLD), royal, rank)) == cattle


def test_cattle_gold_and_silver_are_one_to_one_to_four():  # E60
    assert (money.gold(27 * money.COW), money.silver(27 * money.COW)) == ("27 gold", "108 silver")


@pytest.mark.parametrize(("circumstances", "holds"), [(["commander"], True), (["commander", "outnumbered"], False)])
def test_morale_holds_on_seven(circumstances, holds):  # E46
    with scripted(3, 3) as dice:
        assert morale.roll_morale(dice, morale.morale_modifiers(circumstances)).passed is holds


def test_morale_at_three_either_way_is_not_rolled():  # E47
    with scripted() as dice:
        assert morale.roll_morale(dice, morale.morale_modifiers(["lover", "commander", "favour"])).passed is True
        assert morale.roll_morale(dice, morale.morale_modifiers([], -3)).passed is False


@pytest.mark.parametrize(
    ("faces", "opinion", "total", "result"), [((2, 3), -4, 1, "Hostile"), ((4, 4), 4, 12, "Friendly")]
)
def test_a_strong_opinion_runs_off_the_ends_of_the_reaction_table(faces, opinion, total, result):  # E50
    with scripted(*faces) as dice:
        check, row = morale.roll_reaction(dice, TABLES["reaction"], (Modifier("Reputation", opinion),))
    assert (check.total, row.result) == (total, result)
