"""What the fight's page shows is what is done."""

import re

import pytest

from campaign.models import Pause
from campaign.play import runner
from combat.models import Fighter, Foe
from tests.cast import Cast, fresh, posted, told


def test_one_disarmed_archer_leaves_his_band_its_bows(cast, arena):
    band = arena.add("Archer", 3)
    arena.begin()
    cast.do("toggle-condition", fighter=arena["Archer 1"], condition="disarmed")
    page = cast.page(cast.referee, "fight")
    assert "2 with dagger and bow; 1 with fist. No armour." in page
    assert "Volley" in page
    entry = cast.do("band-attacks", dice=[1, 2] * 2, band=band, missile=True)
    assert "2 attacks, 0 hit, and 1 had nothing to shoot, and waited" in told(entry)
    assert (arena["Archer 1"].acted, fresh(band).in_melee) == (False, False)


def test_the_arrows_that_were_chosen_stay_chosen_while_they_last(cast, arena):
    cast.give(arena.hero, "Bow", "hand")
    cast.give(arena.hero, "Flint arrows", quantity=5)
    cast.give(arena.hero, "Obsidian arrows", quantity=5)
    bronze = cast.give(arena.hero, "Bronze arrows", quantity=2)
    arena.begin("Lion")
    for chosen in ([bronze.uid], []):
        arena.attack("Lion", 1, 2, arrows=bronze)
        assert re.findall(r'<option value="(\S+)" selected', cast.page(cast.player, "fight")) == chosen


def test_an_aspis_s_uses_are_on_the_page_and_in_the_question(cast, arena):
    cast.give(arena.hero, "Aspis", "shield")
    arena.begin("Pirate")
    offer = cast.start("attack", dice=[4, 4], fighter=arena["Pirate"], target=arena["Arete"])
    assert "It has 3 uses left" in offer.question["label"]
    runner.answer(cast.player, offer.uid, 1, choice="0")
    page = cast.page(cast.player, "fight")
    assert "Sword and shield (2 uses left)" in page
    assert "Aspis: 2 uses left" in page


def test_a_shield_with_no_arm_for_it_is_neither_claimed_nor_offered(cast, arena):
    cast.give(arena.hero, "Aspis", "shield")
    cast.give(arena.hero, "Wicker shield")
    cast.do("correct-wound", hero=arena.hero, limb="left_arm", wound="severed")
    arena.begin("Pirate")
    page = cast.page(cast.player, "fight")
    assert "Sword. No armour." in page
    assert "Take up wicker shield" not in page
    assert not isinstance(cast.start("attack", dice=[3, 3], fighter=arena["Pirate"], target=arena["Arete"]), Pause)


def test_the_panel_says_why_a_shield_does_nothing(cast, arena):
    cast.give(arena.hero, "Aspis", "shield")
    cast.do("correct-wound", hero=arena.hero, limb="left_arm", wound="crippled")
    arena.begin("Pirate")
    assert "The left arm is crippled, so the shield does nothing." in cast.page(cast.player, "fight")


def ask_odds(cast, who, **fields):
    return cast.client(who).get(cast.url("odds"), posted(fields))


@pytest.mark.parametrize(("modifier", "odds"), [("", "72.2%"), (0, "72.2%"), ("−2", "41.7%")])
def test_the_odds_follow_the_modifier(cast, arena, modifier, odds):
    arena.begin("Lion")
    shown = ask_odds(cast, cast.player, fighter=arena["Arete"], modifier=modifier).json()
    assert shown[arena["Lion"].uid]["plain"] == f"{odds} to hit"
    assert arena.attack("Lion", 1, 2, modifier=modifier).lines.first().check_made["odds"] == odds


def test_the_odds_tell_a_player_nothing_of_a_foe(cast, arena):
    arena.begin("Lion")
    cast.do("toggle-condition", fighter=arena["Lion"], condition="prone")
    for no_room, odds in (("", "97.2% to hit, unless it dodges"), ("on", "97.2% to hit")):
        shown = ask_odds(cast, cast.player, fighter=arena["Arete"], no_room=no_room).json()
        assert shown[arena["Lion"].uid]["plain"] == odds
    assert ask_odds(cast, cast.player, fighter=arena["Lion"]).status_code == 403
    assert ask_odds(cast, cast.player, fighter=arena["Arete"], modifier="junk").json() == {}


def test_healing_a_foe_past_its_full_hp_says_so(cast, arena):
    entry = cast.do("change-foe-hp", fighter=arena.begin("Pirate")["Pirate"], way="regain", amount=2)
    assert told(entry, "referee") == "That is more than Pirate's 6 HP, so its full HP rises. Pirate has 8 of 8 HP."


def test_the_range_that_was_chosen_stays_chosen(db):
    cast = Cast("Back pay", "tyche")
    hero = cast.plain_hero("Arete")
    cast.give(hero, "Composite bow", "hand")
    cast.give(hero, "Arrows", quantity=5)
    cast.do("add-band", foe=cast.last(Foe, name="War elephant"), side="theirs")
    cast.do("begin-fight")
    cast.do("attack", fighter=cast.last(Fighter, name="Arete"), target=cast.last(Fighter), reach="long")
    assert '<option value="long" selected' in cast.page(cast.player, "fight")
