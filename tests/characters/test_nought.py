"""Nought is not blank, and nothing is clamped without a word."""

import pytest

from campaign.models import Audience
from campaign.rules.refusal import RefusalError
from characters.models import Captive, Debt, Follower, Funeral, Hireling, Item
from characters.rules.money import GOLD, SILVER
from tests.cast import fresh, told


def hire(cast, **terms):
    cast.do("hire", hireling=cast.last(Hireling, name="Archer"), **terms)
    return cast.last(Follower)


@pytest.mark.parametrize(("typed", "wage"), [("", SILVER), (" ", SILVER), ("0", 0), ("free", 0), ("2", 2 * SILVER)])
def test_only_a_blank_wage_is_the_list_s(cast, typed, wage):
    assert hire(cast, wage=typed).wage == wage


def test_paying_nought_pays_nothing_and_blank_pays_all(cast):
    archer = hire(cast)
    cast.do("move-ship", place="Knossos")
    cast.do("pass-a-day", day=1, days=90, fed_ashore=True)
    cast.do("move-wealth", holder=cast.hoard, way="gain", silver="5")
    with pytest.raises(RefusalError, match="That pays nothing"):
        cast.do("pay-wages", follower=archer, holder=cast.hoard, amount="0")
    cast.do("pay-wages", follower=archer, holder=cast.hoard, amount="")
    assert (fresh(archer).owed, cast.hoard.silver) == (0, 4 * SILVER)


def test_more_cannot_be_dismissed_than_serve(cast):
    with pytest.raises(RefusalError, match="not 9 to part with, only 8"):
        cast.do("dismiss", follower=hire(cast, count=8), count=9, how="left")


@pytest.mark.parametrize(("typed", "price"), [("", SILVER), ("0", 0)])
def test_an_item_may_be_worth_nothing(cast, typed, price):
    cast.do("gain-item", holder=cast.hoard, name="Sword", value=typed)
    assert (cast.last(Item).price, cast.last(Item).kind) == (price, "weapon")


def test_goods_bartered_at_nought_leave_no_debt(cast):
    cast.do("barter", holder=cast.hoard, party="Delos", get="a sword at 0", terms="debt")
    assert cast.last(Debt).owed_to_us == 0


def test_goods_taken_as_worthless_pay_no_ransom(cast):
    cast.do("take-captive", name="Lykon")
    cast.do("pay-ransom", captive=cast.last(Captive), holder=cast.hoard, goods="Sword", value="0")
    assert cast.last(Captive).payments.get().value == 0


def test_dividing_nought_does_not_divide_everything(cast, hero):
    cast.do("move-wealth", holder=cast.hoard, way="gain", gold="4", silver="2")
    with pytest.raises(RefusalError, match="nothing to divide"):
        cast.do("divide-loot", holder=cast.hoard, heroes=[hero], gold="0")
    cast.do("divide-loot", holder=cast.hoard, heroes=[hero], gold="0", silver="1")
    assert (cast.hoard.gold, cast.hoard.silver) == (4 * GOLD, SILVER)


def test_a_funeral_for_nought_is_not_charged_in_full_and_a_cairn_costs_what_is_spent(cast):
    cast.do("move-wealth", holder=cast.hoard, way="gain", silver="2")
    cast.do("mourn", name="Elpenor")
    with pytest.raises(RefusalError, match="at least 1 silver"):
        cast.do("hold-funeral", funeral=cast.last(Funeral), holder=cast.hoard, spend="0")
    cast.do("hold-funeral", funeral=cast.last(Funeral), holder=cast.hoard, spend="1/2", cairn=True)
    assert cast.hoard.silver == 12


@pytest.fixture
def rich(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", gold="20")
    cast.do("wear-gold", hero=hero, gold="20")
    return hero


@pytest.mark.parametrize(("typed", "worn"), [("", 20 * GOLD), ("0", 0)])
def test_a_hero_may_be_captured_stripped_of_her_gold(cast, rich, typed, worn):
    cast.do("capture-hero", hero=rich, other_side="Pirates", gold_worn=typed)
    assert cast.last(Captive).gold_worn == worn


@pytest.mark.parametrize(("typed", "total"), [("", 8), ("0", 6)])
def test_the_referee_may_count_a_speaker_s_wealth_as_nought(cast, rich, typed, total):
    entry = cast.do("roll-reaction", dice=[3, 3], speaker=rich, wealth=typed)
    line = entry.lines.get(audience=Audience.REFEREE)
    assert line.check_made["total"] == total


def test_hp_that_cannot_be_lost_or_kept_are_told(cast, hero):
    assert "The other 2 made no difference" in told(cast.do("change-hp", hero=hero, way="lose", amount=7))
    cast.do("change-hp", hero=hero, way="regain", amount=5)
    assert "HP from 5 to 3." in told(cast.do("correct-number", hero=hero, number="max_hp", value=3)).split("That")[1]
