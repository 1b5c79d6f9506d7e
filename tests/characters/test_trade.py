import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.models import Pause
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Character, Debt, Hireling, Holder, Item, Posting
from characters.rules import shares
from characters.rules.money import GOLD, SILVER, Wealth
from characters.rules.trade import Lot, Ware, read_lot
from tests.cast import fresh, rolled_back, told


def goods(holder):
    return {item.name: item.quantity for item in holder.items.all()}


@pytest.mark.parametrize(
    ("text", "lot"),
    [
        ("3 cattle, 1/2 gold and 2 silver", Lot(Wealth(3, GOLD // 2, 2 * SILVER))),
        ("a cow", Lot(Wealth(1))),
        ("2 swords\r\nspear x3;", Lot(wares=(Ware("swords", 2), Ware("spear", 3)))),
        ("an ivory comb at 5 silver", Lot(wares=(Ware("ivory comb", 1, 5 * SILVER),))),
    ],
)
def test_a_lot_reads_as_people_list_it(text, lot):
    assert read_lot(text) == lot


def test_the_difference_in_a_barter_is_a_debt_until_it_is_paid(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", cattle=3)
    sword = cast.price("Sword").price
    cast.do("barter", holder=hero.holder, party="Naxos", give="1 cow", get="4 swords", prices=200, terms="debt")
    assert (fresh(hero.holder).cattle, goods(hero.holder)) == (2, {"Sword": 4})
    assert cast.last(Debt).owed_to_us == GOLD - 8 * sword
    cast.do("barter", holder=hero.holder, party="naxos", give="2 cattle", terms="debt")
    assert cast.rows(Debt).get().owed_to_us == 3 * GOLD - 8 * sword


def test_a_barter_shows_both_sides_worth_before_anything_moves(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", cattle=1)
    pause = cast.start("barter", holder=hero.holder, party="Naxos", give="1 cow", get="a sword", terms="debt")
    assert pause.question["label"].splitlines()[1:] == [
        "Given: 1 cow, worth 4 silver.",
        "Got: a sword, worth 1 silver.",
        "Naxos owes 3 silver.",
    ]
    assert (fresh(hero.holder).cattle, goods(hero.holder)) == (1, {})


def test_a_gift_leaves_no_debt_and_nobody_gives_what_they_lack(cast, hero):
    cast.give(hero, "Spear")
    with pytest.raises(RefusalError, match="has 1 of “spears”, not 2"):
        cast.do("barter", holder=hero.holder, party="The king", give="2 spears", terms="gift")
    cast.do("barter", holder=hero.holder, party="The king", give="a spear", terms="gift")
    assert (goods(hero.holder), cast.rows(Debt).count()) == ({}, 0)


def test_a_wager_is_paid_once(cast, hero):
    cast.do("make-boast", hero=hero, words="I will.", wager="2 cattle")
    cast.do("judge-boast", boast=cast.last(Boast), verdict="fulfilled")
    cast.do("settle-wager", boast=cast.last(Boast), winner=hero.holder, stake="2 cattle")
    assert fresh(hero.holder).cattle == 2
    with pytest.raises(RefusalError):
        cast.do("settle-wager", boast=cast.last(Boast), winner=hero.holder, stake="2 cattle")


def test_twelve_swords_and_two_helmets_take_three_ingots(cast, hero):  # E72
    cast.give(hero, "Ingot of bronze", quantity=4)
    for thing, count in (("Sword", 5), ("Bronze helmet", 2), ("Sword", 7)):
        cast.do("smith", holder=hero.holder, thing=thing, count=count)
    assert goods(hero.holder) == {"Ingot of bronze": 1, "Sword": 12, "Bronze helmet": 2}
    assert fresh(hero.holder).offcuts == {}


def test_loot_is_divided_by_weight_after_a_preview(cast):  # E69
    heroes = [cast.hero(name) for name in ("Arete", "Halia", "Doris", "Maira")]
    cast.do("attract-companion", hero=heroes[0], name="Iphis")
    heroes.append(cast.last(Character))
    cast.do("hire", hireling=cast.last(Hireling, name="Labourer"), count=2)
    cast.do("move-wealth", holder=cast.hoard, way="gain", gold="41")
    before = [fresh(hero.holder).gold for hero in heroes]
    assert isinstance(cast.start("divide-loot", holder=cast.hoard, heroes=heroes), Pause)
    assert cast.hoard.gold == 41 * GOLD
    entry = cast.do("divide-loot", holder=cast.hoard, heroes=heroes)
    assert [(fresh(hero.holder).gold - had) / GOLD for hero, had in zip(heroes, before, strict=True)] == [9] * 4 + [4.5]
    assert "Labourers: ¼ gold each" in told(entry)
    assert cast.hoard.gold == 0


def test_worn_gold_and_magic_sway_a_reaction_by_at_most_three(cast, hero):  # E49
    cast.do("move-wealth", holder=hero.holder, way="gain", gold="29")
    cast.do("wear-gold", hero=hero, gold="29")
    for name in ("Cap of Hades", "Winged sandals"):
        cast.do("gain-item", holder=hero.holder, name=name, value="1", magic=True)
    assert "Positive" in told(cast.do("roll-reaction", dice=[3, 4], speaker=hero), "referee")
    assert "Disinterested" in told(cast.do("roll-reaction", dice=[3, 4]), "referee")
    assert shares.companion_limit(fresh(hero).gold_worn) == 2


amounts = st.builds(Wealth, *[st.integers(0, 10_000)] * 3)


@given(amounts, st.lists(st.sampled_from([shares.HERO, shares.COMPANION, shares.HIRELING]), max_size=12))
def test_a_division_neither_makes_nor_loses_wealth(loot, weights):
    parts, left = shares.divide(loot, weights)
    assert sum(parts, left) == loot
    assert min(left.cattle, left.gold, left.silver) >= 0


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(["barter", "divide", "give", "undo"]), st.integers(1, 9)), max_size=8))
def test_no_trade_division_or_undo_makes_or_loses_wealth_and_the_ledger_explains_it(cast, hero, steps):
    def worth():
        held = sum(holder.wealth.value for holder in cast.rows(Holder))
        swords = sum(item.quantity for item in cast.rows(Item, name="Sword")) * cast.price("Sword").price
        return held + swords + sum(debt.owed_to_us for debt in cast.rows(Debt))

    with rolled_back():
        cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=20, gold="20", silver="20")
        start, done = worth(), []
        for step, count in steps:
            action, fields = {
                "barter": ("barter", {"party": "Naxos", "give": f"{count} silver", "get": "2 swords", "terms": "debt"}),
                "divide": ("divide-loot", {"heroes": [hero], "cattle": count, "gold": f"{count}/8"}),
                "give": ("move-wealth", {"way": "give", "to": hero.holder, "gold": count}),
                "undo": ("undo", {"entry": done[count % len(done)] if done else ""}),
            }[step]
            try:
                entry = cast.do(action, holder=cast.hoard, **fields)
                done += [entry] * (step != "undo")
            except RefusalError:
                pass
            assert worth() == start
        for holder in cast.rows(Holder):
            postings = cast.rows(Posting, holder=holder)
            assert sum((each.wealth for each in postings), Wealth()) == holder.wealth
            assert sum(each.quantity for each in postings if each.goods == "Sword") == goods(holder).get("Sword", 0)
