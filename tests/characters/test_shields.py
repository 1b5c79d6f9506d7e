"""The sheet shows a shield as a fight would use it."""

import pytest

from campaign.rules.refusal import RefusalError
from characters.rules.armour import Location
from tests.cast import fresh, told


def wound(cast, hero, limb, how):
    return cast.do("correct-wound", hero=hero, limb=limb, wound=how)


@pytest.mark.parametrize("how", ["severed", "ruined"])
def test_a_lost_arm_gives_up_its_shield_and_takes_no_other(cast, hero, how):
    aspis = cast.give(hero, "Aspis", "shield")
    assert "cannot bear the aspis" in told(wound(cast, hero, "left_arm", how))
    with pytest.raises(RefusalError, match=f"left arm is {how}"):
        cast.start("equip", item=aspis, slot="shield")
    cast.do("move-wealth", holder=hero.holder, way="gain", silver="1")
    cast.do("buy", hero=hero, price=cast.price("Wicker shield"))
    assert fresh(hero).harness().slots == {}


@pytest.mark.parametrize(
    ("limb", "why"),
    [("left_arm", "The left arm is crippled"), ("right_arm", "The right arm is crippled and the left holds a weapon")],
)
def test_a_shield_that_fights_ignore_is_questioned_and_counts_for_nothing(cast, hero, limb, why):
    cast.give(hero, "Spear", "hand")
    aspis = cast.give(hero, "Aspis")
    wound(cast, hero, limb, "crippled")
    assert cast.start("equip", item=aspis, slot="shield").question["label"].startswith(why)
    cast.do("equip", item=aspis, slot="shield")
    assert fresh(hero).harness().absorbs(Location.HEAD) == 0
    assert f"Aspis does nothing. {why}." in cast.page(cast.player, "hero", hero)
    assert "on the arm, useless" in cast.page(cast.player, "holdings")
    cast.do("rest", hero=hero, kind="night")
    assert fresh(hero).harness().absorbs(Location.HEAD) == 1


def test_a_two_handed_weapon_is_questioned_in_one_hand(cast, hero):
    wound(cast, hero, "right_arm", "severed")
    asked = cast.start("equip", item=cast.give(hero, "Labrys"), slot="hand")
    assert asked.question["label"] == "It takes two sound arms, so Arete cannot fight with the labrys."


def test_a_shield_s_uses_are_shown_wherever_it_is_listed(cast, hero):
    cast.give(hero, "Aspis", "shield")
    cast.do("gain-item", holder=cast.hoard, name="Wicker shield")
    for page in ("hero", "paper-sheet"):
        assert "on the arm, 3 uses left" in cast.page(cast.player, page, hero)
    assert "1 use left" in cast.page(cast.player, "holdings")


@pytest.mark.parametrize(("how", "offered"), [("severed", False), ("ruined", False), ("crippled", True)])
def test_a_shield_is_offered_only_to_an_arm_that_can_take_it(cast, hero, how, offered):
    cast.give(hero, "Aspis")
    wound(cast, hero, "left_arm", how)
    for page in (cast.page(cast.player, "hero", hero), cast.page(cast.player, "holdings")):
        assert ('name="slot" value="shield"' in page) == offered
