import pytest

from campaign.models import Pause
from campaign.rules.refusal import RefusalError
from characters.models import Character, Item
from characters.rules import lineage
from characters.rules.goods import STARTING_WORTH
from tests.cast import fresh, told


@pytest.fixture
def draft(cast):
    return cast.draft()


def roll_lineage(cast, hero, *faces):
    for table, face in zip(("grandfather", "grandmother", "mother", "father"), faces, strict=True):
        cast.do("roll-past", cast.player, [face], hero=hero, table=table)


def type_stats(cast, hero, **stats):
    for number, value in stats.items():
        cast.do("type-number", cast.player, hero=hero, number=number, value=value)


def buy(cast, hero, *names, by=None):
    for name in names:
        cast.do("buy", by or cast.player, hero=hero, price=cast.price(name))


def test_a_royal_bonus_can_lift_strength_to_a_better_to_hit(cast, draft):  # E1
    roll_lineage(cast, draft, 5, 2, 3, 3)
    type_stats(cast, draft, strength=14)
    cast.do("place-gifts", cast.player, hero=draft, noble="strength")
    hero = fresh(draft)
    assert (hero.traits, hero.scores["strength"], hero.to_hit) == (["royal"], 15, 2)


def test_many_great_ancestors_give_one_of_each_bonus_on_separate_stats(cast, draft):  # E2
    roll_lineage(cast, draft, 6, 4, 5, 5)
    type_stats(cast, draft, agility=13, constitution=9)
    with pytest.raises(RefusalError, match="different stats"):
        cast.do("place-gifts", cast.player, hero=draft, divine="agility", noble="agility")
    cast.do("place-gifts", cast.player, hero=draft, divine="agility", noble="constitution")
    assert fresh(draft).scores == {"agility": 15, "constitution": 10}


def test_beauty_and_fame_give_no_bonus(cast, draft):  # E3
    roll_lineage(cast, draft, 1, 1, 6, 4)
    with pytest.raises(RefusalError, match="Only royal or heroic blood"):
        cast.do("place-gifts", cast.player, hero=draft, noble="strength")


def test_rerolling_the_only_king_takes_the_bonus_away_and_says_so(cast, draft):
    roll_lineage(cast, draft, 5, 2, 3, 3)
    cast.do("place-gifts", cast.player, hero=draft, noble="strength")
    entry = cast.do("roll-past", cast.player, [2], hero=draft, table="grandfather")
    assert (fresh(draft).traits, fresh(draft).gifts) == ([], {})
    assert "re-rolled grandfather: Merchant" in told(entry)
    assert "rolled 2 times" in cast.page(cast.player, "hero", draft)


def test_what_is_not_spent_is_forfeit_after_a_warning(cast, draft):  # E4
    buy(cast, draft, "Bow", "Bronze arrows", "Flint arrows", "Dagger")
    cast.do("roll-the-rest", cast.player, hero=draft)
    assert fresh(draft).holder.worth() == 13
    warning = cast.start("finish-hero", cast.player, hero=draft)
    assert "⅜ silver is unspent" in warning.question["label"]
    assert "⅜ silver was forfeit" in told(cast.do("finish-hero", cast.player, hero=draft))
    assert not fresh(draft).holder.wealth
    assert cast.last(Item, name="Flint arrows").quantity == 10


def test_only_the_referee_can_overspend(cast, draft):  # E5
    buy(cast, draft, "Labrys")
    with pytest.raises(RefusalError, match="⅛ silver over"):
        buy(cast, draft, "Leather helmet")
    assert isinstance(cast.start("buy", hero=draft, price=cast.price("Leather helmet")), Pause)
    buy(cast, draft, "Leather helmet", by=cast.referee)
    assert fresh(draft).holder.worth() == STARTING_WORTH + 1


def test_putting_back_returns_the_price(cast, draft):
    buy(cast, draft, "Flint arrows", "Flint arrows")
    cast.do("put-back", cast.player, item=cast.last(Item))
    assert (cast.last(Item).quantity, fresh(draft).holder.worth()) == (10, 1)


def test_languages_are_bought_in_halves_and_half_ithacan_is_free(cast, draft):  # E7
    cast.do("roll-number", cast.player, [3], hero=draft, number="languages")
    with pytest.raises(RefusalError, match="Ithacan has no written form"):
        cast.do("learn-language", cast.player, hero=draft, language="Ithacan", level="literate")
    cast.do("learn-language", cast.player, hero=draft, language="egyptian", level="literate")
    cast.do("learn-language", cast.player, hero=draft, language="Luwian", level="half")
    known = {each["name"]: each["level"] for each in fresh(draft).languages}
    assert known == {"Egyptian": "literate", "Ithacan": "half", "Luwian": "half"}
    assert fresh(draft).reserve == 1
    with pytest.raises(RefusalError, match="takes 1 slot, and there is only ½ slot"):
        cast.do("learn-language", cast.player, hero=draft, language="Hittite", level="full")


def test_some_languages_cannot_come_out_of_the_reserve(cast, hero):
    with pytest.raises(RefusalError, match="cannot be known from a slot held in reserve"):
        cast.do("learn-language", cast.player, hero=hero, language="The speech of birds", level="half")


def test_rolling_everything_always_gives_a_legal_armed_hero(cast):
    for _ in range(25):
        hero = Character.objects.get(uid=cast.do("new-hero", cast.player, everything=True).subject)
        assert (hero.state, hero.hd, hero.holder.worth()) == ("alive", 1, STARTING_WORTH)
        assert 1 <= hero.hp == hero.max_hp <= 6
        assert sorted(hero.gifts) == lineage.gifts_due(hero.traits)
        assert len(set(hero.gifts.values())) == len(hero.gifts)
        assert ("bondage" in hero.past) == ("slave" in hero.traits)
        assert hero.reserve >= 0
        assert "hand" in hero.harness().slots
    assert len({hero.name for hero in cast.rows(Character)}) == 25


def test_a_kit_stays_within_two_talents_when_prices_rise(cast, draft):
    cast.rows(type(cast.price("Sword")), name="Sword").update(price=12)
    entry = cast.do("take-kit", cast.player, hero=draft, kit="Sword and shield")
    assert fresh(draft).holder.worth() <= STARTING_WORTH
    assert "without Leather cuirass" in told(entry)


def test_under_the_house_rule_nobody_rolls_to_be_a_slave(cast):
    cast.do("set-house-rule", rule="slavery", option="free")
    hero = Character.objects.get(uid=cast.do("new-hero", cast.player, everything=True).subject)
    assert not {"standing", "bondage"} & hero.past.keys()


def test_an_unfinished_hero_is_told_what_is_missing(cast, draft):
    roll_lineage(cast, draft, 5, 2, 3, 3)
    with pytest.raises(RefusalError, match="standing, occupation, At Troy, Strength.*the bonus for their blood"):
        cast.do("finish-hero", cast.player, hero=draft)
