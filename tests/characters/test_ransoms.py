import pytest

from campaign.models import Audience, Pause
from campaign.rules.refusal import RefusalError
from characters.models import Captive, Item
from characters.rules.money import GOLD, Wealth
from tests.cast import fresh, told


@pytest.fixture
def captive(cast):
    cast.do("take-captive", name="Lykon", claims="a fisher", hd=3, gold_worn="4", royal=True)
    cast.do("name-ransom", cast.player, captive=cast.last(Captive), stage="agreed", amount="20")
    return cast.last(Captive)


def test_the_worth_is_itemised_for_the_referee_alone(cast, captive):
    worth = "3 for 3 HD, 4 for gold worn, 20 for royal descent"
    assert worth in cast.page(cast.referee, "ransoms")
    seen = cast.page(cast.player, "ransoms") + cast.page(cast.player, "chronicle")
    assert "a fisher" in seen
    assert "royal" not in seen
    assert "27 cattle" not in seen


def test_part_payments_arrive_as_what_they_are(cast, captive):  # E63
    entry = cast.do("pay-ransom", captive=captive, holder=cast.hoard, cattle=12, gold="5")
    assert told(entry) == "The common hoard received 12 cattle and 5 gold for Lykon. Still owed: 3 cattle."
    assert cast.hoard.wealth == Wealth(12, 5 * GOLD, 0)


def test_goods_count_at_their_list_price_or_an_agreed_one(cast, captive):
    cast.do("pay-ransom", captive=captive, holder=cast.hoard, goods="amphora of wine", quantity=8)
    entry = cast.do("pay-ransom", captive=captive, holder=cast.hoard, goods="Ivory comb", value="18 gold")
    assert "The ransom is paid" in told(entry)
    assert list(cast.rows(Item).values_list("name", "quantity")) == [("Amphora of wine", 8), ("Ivory comb", 1)]


def test_goods_of_no_known_worth_are_refused_with_the_cattle_that_came_with_them(cast, captive):
    with pytest.raises(RefusalError, match="taken to be worth"):
        cast.do("pay-ransom", captive=captive, holder=cast.hoard, cattle=3, goods="Ivory comb")
    assert not cast.hoard.wealth


def test_paying_too_much_is_questioned(cast, captive):
    pause = cast.start("pay-ransom", captive=captive, holder=cast.hoard, cattle=21)
    assert isinstance(pause, Pause)
    assert "1 cow more than was agreed" in pause.question["label"]


def test_a_hero_s_ransom_is_paid_out_of_real_holdings(cast, hero):
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=1)
    sword = cast.give(hero, "Sword")
    entry = cast.do("capture-hero", hero=hero, other_side="Pirates", gold_worn="2¾")
    assert "worth 3 cattle" in told(entry)
    held = cast.last(Captive)
    with pytest.raises(RefusalError, match="That takes 2 cattle, and the common hoard has 1 cow"):
        cast.do("pay-ransom", captive=held, holder=cast.hoard, cattle=2)
    entry = cast.do("pay-ransom", cast.player, captive=held, holder=cast.hoard, cattle=1, item=sword)
    assert (cast.hoard.cattle, cast.rows(Item).count()) == (0, 0)
    assert [(each.holder, each.value) for each in held.payments.all()] == [("the common hoard", 32), ("Arete", 8)]
    assert told(entry) == "The common hoard paid 1 cow and Arete paid a sword (1 silver) for Arete."


def test_a_hero_s_helmet_is_credited_to_her_and_not_to_the_hoard(cast, hero):
    helmet = cast.give(hero, "Bronze helmet", "head")
    cast.do("capture-hero", hero=cast.hero("Halia"), other_side="Pirates")
    entry = cast.do("pay-ransom", captive=cast.last(Captive), holder=cast.hoard, item=helmet)
    assert told(entry) == "Arete paid a bronze helmet (2 silver) for Halia."
    assert "(2 silver), from Arete" in cast.page(cast.player, "ransoms")


@pytest.mark.parametrize(("fate", "owes"), [("escaped", False), ("died", False), ("released", True)])
def test_only_a_captive_released_on_trust_still_owes(cast, captive, fate, owes):
    cast.do("end-captivity", captive=captive, fate=fate)
    page = cast.page(cast.player, "ransoms")
    assert ("<dt>Owed</dt><dd>20 cattle" in page, "Record a payment" in page) == (owes, owes)


def test_nothing_is_named_or_paid_for_one_who_escaped(cast, captive):
    cast.do("end-captivity", captive=captive, fate="escaped")
    with pytest.raises(RefusalError, match="Lykon escaped, so there is no ransom"):
        cast.do("pay-ransom", captive=captive, holder=cast.hoard, cattle=1)
    with pytest.raises(RefusalError, match="Lykon escaped, so there is no ransom"):
        cast.do("name-ransom", captive=captive, stage="agreed", amount="5")


def test_a_payment_is_not_undone_from_under_a_release(cast, captive):
    paid = cast.do("pay-ransom", captive=captive, holder=cast.hoard, cattle=20)
    cast.do("end-captivity", captive=captive, fate="released")
    assert "Lykon was released" in cast.start("undo", entry=paid).question["label"]


def test_a_hero_who_dies_a_captive_is_dead_once_it_is_confirmed(cast, hero):
    cast.do("capture-hero", hero=hero, other_side="Pirates")
    assert isinstance(cast.start("end-captivity", captive=cast.last(Captive), fate="died"), Pause)
    cast.do("end-captivity", captive=cast.last(Captive), fate="died")
    assert (fresh(hero).state, cast.last(Captive).state) == ("dead", "died")


def test_correcting_the_worth_tells_the_players_nothing(cast, captive):
    entry = cast.do("reappraise", captive=captive, hd=2, gold_worn="5", royal=True, rank="heir")
    assert "127 cattle" in told(entry, Audience.REFEREE)
    assert told(entry) == ""


@pytest.mark.parametrize(("hd", "words"), [(1, "1 cow"), (2, "2 cattle")])
def test_a_worth_is_counted_in_words(cast, hd, words):
    cast.do("take-captive", name="Lykon", hd=hd)
    assert f"Worth <b>{words}</b>" in cast.page(cast.referee, "ransoms")
