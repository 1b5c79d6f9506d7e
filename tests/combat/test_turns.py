"""Whose turn it is, several attacks at a tap, and which questions a blow need not ask."""

import re
from fractions import Fraction

import pytest

from campaign.models import Notice, Pause
from campaign.rules.refusal import RefusalError
from characters.models import Character
from combat.models import Band, Fighter
from combat.seen.odds import in_brief
from tests.campaign.test_notices import news
from tests.cast import told

EARLY, LATE = [6, 6], [1, 1]


def whose_turn(cast, who):
    found = re.search(r'id="whose-turn".*?>(.*?)</p>', cast.page(who, "fight"), re.S)
    return " ".join(re.sub("<.*?>", "", found[1]).split())


def turns(cast, who):
    return [words for kind, words in news(cast, who) if kind == "turn"]


@pytest.fixture
def two(arena):
    """Arete acts before three pirates, and Halia after them."""
    arena.cast.hero("Halia", arena.cast.friend)
    return arena.begin(("Pirate", 3), dice=[*EARLY, *LATE])


def test_the_turn_passes_down_the_order_and_each_player_is_told_of_theirs_once(two):
    cast = two.cast
    assert [kind for kind, _ in news(cast, cast.player)] == ["turn", "fight"]
    assert whose_turn(cast, cast.player) == "Your turn. Then Pirates."
    assert whose_turn(cast, cast.friend) == "Now: Arete. You come after Pirates."

    cast.client(cast.player).post(cast.url("mark-read"), {"notice": list(Notice.objects.values_list("uid", flat=True))})
    cast.do("fight-save", fighter=two["Halia"], save="warding")
    assert turns(cast, cast.player) == turns(cast, cast.friend) == []

    cast.do("pass-turn", cast.player, round=1, fighter=two["Arete"])
    assert whose_turn(cast, cast.player) == "Now: Pirates. You have had your turn."
    assert whose_turn(cast, cast.friend) == "Now: Pirates. You are next."
    with pytest.raises(RefusalError, match="no turn left for Arete"):
        cast.do("pass-turn", cast.player, round=1, fighter=two["Arete"])

    cast.do("pass-turn", round=1, fighter=two["Pirate 2"])
    assert turns(cast, cast.friend) == ["It is Halia's turn."]
    two.next_round()
    assert (turns(cast, cast.player), turns(cast, cast.friend)) == (["It is Arete's turn."], [])
    cast.do("end-fight")
    assert news(cast, cast.player) == news(cast, cast.friend) == []


def test_nobody_waits_for_one_whom_the_other_side_went_ahead_of(two):
    two.cast.do("pass-turn", round=1, fighter=two["Pirate 1"])
    assert whose_turn(two.cast, two.cast.friend) == "Your turn."


def test_a_crew_that_is_left_standing_holds_up_nobody(arena):
    arena.add("Rower", 2, "ours", leader=arena.hero)
    arena.begin("Pirate", dice=EARLY)
    assert whose_turn(arena.cast, arena.cast.referee) == "Now: Arete and Rowers. Then Pirate."
    arena.cast.do("pass-turn", round=1, fighter=arena["Arete"])
    assert whose_turn(arena.cast, arena.cast.referee) == "Now: Rowers and Pirate."


@pytest.fixture
def heroic(arena):
    for _ in range(3):
        arena.cast.do("grant-advance", hero=arena.hero, kind="hd", source="a tomb")
    return arena


def test_all_of_a_hero_s_attacks_on_a_mob_are_one_tap_with_a_pick_for_each_hit_that_matters(heroic):
    cast = heroic.begin(("Skirmisher", 3), dice=EARLY).cast
    fields = {"fighter": heroic["Arete"], "target": heroic["Skirmisher 1"], "flurry": True, "press_on": True}
    # A kill on a double, a miss, a hit with two cards, and a double that finishes the same foe.
    entry = cast.do("attack", cast.player, dice=[6, 6, 1, 2, 2, 4, 4, 4], choose=["0"], **fields)
    blows = [line.text for line in entry.lines.filter(audience="everyone")]
    assert [re.search(r"(struck|missed) Skirmisher \d", blow)[0] for blow in blows] == [
        "struck Skirmisher 1",
        "missed Skirmisher 2",
        "struck Skirmisher 2",
        "struck Skirmisher 2",
    ]
    assert sum(bool(answer["choice"]) for answer in entry.tape) == 1
    assert (heroic["Arete"].attacks_left, heroic["Skirmisher 3"].standing) == (0, True)
    cast.do("undo", entry=entry)
    assert len(heroic.field.side(False)) == 3


@pytest.mark.parametrize(("dice", "left"), [([6, 6], 3), ([1, 1], 3)], ids=["the band is down", "the sword breaks"])
def test_they_stop_when_there_is_a_new_choice_to_make(heroic, dice, left):
    heroic.begin("Skirmisher", "Slinger", dice=EARLY)
    heroic.attack("Skirmisher", *dice, flurry=True, press_on=True)
    assert heroic["Arete"].attacks_left == left


def asked(arena, by, *dice):
    fields = {"fighter": arena["Arete"], "target": arena.field.side(False)[0]}
    return isinstance(arena.cast.start("attack", by, dice=list(dice), **fields), Pause)


def test_where_is_not_asked_when_both_cards_come_to_the_same(arena):
    """A 4 to the leather on its chest, or a 3 to a bare arm."""
    arena.begin("Pirate", dice=EARLY)
    assert not asked(arena, arena.cast.player, 3, 4)


@pytest.mark.parametrize(("who", "is_asked"), [("player", True), ("referee", False)])
def test_a_player_is_asked_though_both_would_kill_since_otherwise_asking_would_tell_its_hp(arena, who, is_asked):
    arena.begin("Skirmisher", dice=EARLY)
    arena.cast.do("change-foe-hp", fighter=arena["Skirmisher"], way="lose", amount=5)
    assert asked(arena, getattr(arena.cast, who), 3, 4) is is_asked


def test_two_bands_of_wolves_are_told_apart_and_a_hidden_one_leaves_no_gap(arena):
    lurking = arena.add("Wolf", 2, "hidden")
    arena.begin(("Wolf", 2), ("Wolf", 3), dice=EARLY)
    sprung = arena.cast.do("spring-band", band=lurking)
    names = arena.cast.rows(Band, ours=False).values_list("name", flat=True)
    assert list(names) == ["Wolves (3rd)", "Wolves", "Wolves (2nd)"]
    assert told(sprung) == "2 wolves sprang out of hiding."
    assert len(set(arena.cast.rows(Fighter).values_list("name", flat=True))) == 8


@pytest.mark.parametrize(
    ("odds", "brief"),
    [("11/12", "92%"), ("996/1000", "99%"), ("1/5000", "1%"), ("1", "100%"), ("0", "0%")],
)
def test_a_button_has_only_the_chance(odds, brief):
    assert in_brief(Fraction(odds)) == brief


def test_the_referee_can_hide_the_odds_from_the_players(arena):
    cast = arena.begin("Skirmisher", dice=EARLY).cast
    assert ">72%<" in cast.page(cast.player, "fight")
    cast.do("set-house-rule", rule="odds", option="hidden")
    cast.do("attack", cast.player, dice=[1, 2], fighter=arena["Arete"], target=arena["Skirmisher"])
    assert "%" not in re.sub(r'"[^"]*"', "", cast.page(cast.player, "fight").partition("<main")[2])
    asked = cast.client(cast.player).get(cast.url("odds"), {"fighter": arena["Arete"].uid, "brief": ""})
    assert "%" not in asked.text
    assert "% to hit" in cast.page(cast.referee, "fight")


def test_the_referee_is_offered_the_end_once_no_foe_stands(arena):
    cast = arena.begin("Wolf", dice=EARLY).cast
    assert "It is over" not in cast.page(cast.referee, "table")
    cast.do("settle-fighter", fighter=arena["Wolf"], fate="dead")
    assert "None of the foes is standing." in cast.page(cast.referee, "table")
    assert "It is over" not in cast.page(cast.player, "fight")


def test_the_referee_s_card_says_when_its_foe_is_not_up_yet(arena):
    cast = arena.begin(("Pirate", 1), dice=EARLY).cast
    assert "acts later" in cast.page(cast.referee, "fight")
    cast.do("pass-turn", round=1, fighter=cast.last(Fighter, name="Arete"))
    assert "acts later" not in cast.page(cast.referee, "fight")


def test_a_mob_is_offered_no_attack_once_nobody_stands_against_it(two):
    cast = two.cast
    assert "/do/band-attacks/" in cast.page(cast.referee, "fight")
    for band in cast.rows(Band, hero__isnull=False):
        cast.do("leave-fight", band=band, how="fled")
    assert "/do/band-attacks/" not in cast.page(cast.referee, "fight")


def test_a_spare_of_the_weapon_in_hand_is_not_offered(cast, arena):
    hero = cast.last(Character, name="Arete")
    cast.give(hero, "Javelin", "hand", quantity=3)
    cast.give(hero, "Dagger")
    page = arena.begin(("Pirate", 1)).cast.page(cast.player, "fight")
    assert ("Take up dagger" in page, "Take up javelin" in page) == (True, False)


def test_the_dead_are_not_offered_as_captives_ahead_of_the_living(cast, arena):
    arena.begin(("Pirate", 1), ("Raider", 1))
    cast.do("settle-fighter", fighter=cast.last(Fighter, name="Pirate"), fate="dead")
    cast.do("end-fight")
    page = cast.page(cast.referee, "fight")
    assert page.count("One lives after all") == 1
    assert page.index("One lives after all") < page.index("Pirate (dead)") < page.index("Raider (standing)")


def test_a_relic_is_offered_in_place_of_a_plain_weapon_of_its_name(cast, arena):
    hero = cast.last(Character, name="Arete")
    cast.give(hero, "Javelin", "hand")
    cast.do("make-relic", item=cast.give(hero, "Javelin"))
    assert "Take up javelin" in arena.begin(("Pirate", 1)).cast.page(cast.player, "fight")
