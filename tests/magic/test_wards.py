"""Wards: one a day, what they are against, second chances, and plants."""

import pytest

from campaign.models import Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Effect, Item, Ward
from characters.models.bearers import called_roll
from tests.cast import fresh, told


def wear(cast, hero, name, **more):
    ward = cast.last(Ward, name=name)
    if ward.thing and not cast.rows(Item, holder=hero.holder, name=ward.thing):
        cast.give(hero, ward.thing)
    return cast.do("wear-ward", cast.player, hero=hero, ward=ward, **more)


def needs(hero, against=""):
    return fresh(hero).saving_throw("warding", against=against).face


def test_a_ward_counts_against_its_own_kind_and_the_sheet_shows_the_odds(cast, hero):
    wear(cast, hero, "Yarrow")
    assert (needs(hero), needs(hero, "a nameless fear")) == (17, 11)
    against = cast.page(cast.player, "hero", hero).partition("Against fear")[2].partition("</form>")[0]
    assert "<b>11+</b> <small>50%</small>" in against


def test_a_second_ward_in_one_day_needs_the_referee_and_takes_the_first_one_s_place(cast, hero):
    wear(cast, hero, "Holly leaves")
    with pytest.raises(RefusalError, match="ward for today is Holly leaves"):
        wear(cast, hero, "Verbena")
    cast.do("wear-ward", hero=hero, ward=cast.last(Ward, name="Verbena"))
    assert needs(hero) == 14


@pytest.mark.parametrize("used", [False, True])
def test_yesterday_s_ward_is_today_s_once_it_has_been_used(cast, hero, used):
    wear(cast, hero, "Holly leaves")
    cast.do("pass-a-day", day=1)
    if used:
        cast.do("roll-save", hero=hero, save="warding")
        with pytest.raises(RefusalError, match="ward for today"):
            wear(cast, hero, "Verbena")
    else:
        wear(cast, hero, "Verbena")
    assert needs(hero) == (15 if used else 14)


def test_some_count_beside_it_but_only_one_dog(cast, hero):
    for name in ("Holly leaves", "Ivy", "Red dog", "Holy dog"):
        wear(cast, hero, name)
    assert needs(hero, "the mind") == 17 - 2 - 3 - 1


def test_wolf_s_blood_counts_once_for_each_who_drinks(cast, hero):
    pack = [hero, cast.hero("Halia"), cast.hero("Kleio")]
    for each in pack:
        wear(cast, each, "Wolf's blood")
    assert [needs(each) for each in pack] == [14] * 3


def test_a_figurine_must_say_what_it_is_against(cast, hero):
    with pytest.raises(RefusalError, match="Say what it is against"):
        wear(cast, hero, "Hero's figurine")
    wear(cast, hero, "Hero's figurine", against="Gorgons")
    assert (needs(hero), needs(hero, "Gorgon's gaze")) == (17, 15)


def test_a_ward_goes_with_its_thing(cast, hero):
    wear(cast, hero, "Found horseshoe")
    gone = cast.do("give-item", item=cast.last(Item), to=cast.hoard)
    assert (needs(hero), told(gone).endswith("Found horseshoe has left Arete.")) == (17, True)
    cast.do("undo", entry=gone)
    assert needs(hero) == 16


@pytest.mark.parametrize(
    ("name", "dice", "kept"),
    [
        ("Verbena", [20], False),
        ("Verbena", [1], True),
        ("Horse's skull", [20, 1], False),
        ("Horse's skull", [20, 2], True),
    ],
)
def test_a_success_can_use_a_ward_up(cast, hero, name, dice, kept):
    wear(cast, hero, name)
    cast.do("roll-save", dice=dice, hero=hero, save="warding")
    assert (cast.rows(Item).exists(), cast.rows(Effect).exists()) == (kept, kept)


@pytest.mark.parametrize(
    ("thing", "against", "dice", "words"),
    [
        ("Betony", "paralysis", [1, 13], "With betony salve, Arete made the save."),
        ("Heather", "damage", [1], "With heather, spent, Arete made the save."),
        ("Oak shield", "", [11], "With oak shield, Arete made the save."),
        ("Oak shield", "", [10], "With oak shield, Arete still failed the save."),
        ("Black hellebore", "the mind", [1, 11], "Bedridden lies on Arete"),
        ("Sulphur", "", [1, 11, 1, 4], "Choking lies on Arete for 4 rounds"),
    ],
)
def test_a_second_chance_is_offered_after_a_failure(cast, hero, thing, against, dice, words):
    cast.give(hero, thing)
    assert words in told(cast.do("roll-save", cast.player, dice=dice, hero=hero, save="warding", against=against))
    assert not cast.rows(Item)


def test_it_can_be_declined_and_is_not_offered_against_anything_else(cast, hero):
    cast.give(hero, "Betony")
    cast.do("roll-save", dice=[1], choose=["no"], hero=hero, save="warding", against="paralysis")
    cast.do("roll-save", dice=[1], hero=hero, save="warding", against="fear")
    assert cast.last(Item).name == "Betony"


def test_one_who_passes_at_the_second_try_is_not_among_those_who_failed(cast, hero):
    cast.give(hero, "Heather")
    cast.do("call-for-roll", heroes=[hero], roll="dodging", against="damage from the mast")
    pause = cast.last(Pause)
    pause = runner.answer(cast.player, pause.uid, 0, ["1"])
    runner.answer(cast.player, pause.uid, 1, choice="Heather, spent")
    assert called_roll(cast.campaign.pk).failed == []


def test_an_eye_talisman_turns_a_gaze_on_the_gazer(cast, arena, magic):
    wear(cast, arena.hero, "Eye talisman")
    arena.begin("Gorgon")
    magic.work("Gorgon's gaze", arena["Gorgon"], arena.hero, dice=[15, 1])
    assert (arena["Arete"].helpless, arena["Gorgon"].helpless) == (False, True)


@pytest.mark.parametrize(("dice", "more", "doses"), [([3], {}, 0), ([2], {}, 1), ([2, 3, 4], {"grows_well": "on"}, 7)])
def test_a_search_takes_time_and_may_find_doses(cast, hero, dice, more, doses):
    cast.do("search-for-plant", dice=dice, hero=hero, plant=cast.last(Ward, name="Yarrow"), **more)
    assert (sum(item.quantity for item in cast.rows(Item)), cast.minute) == (doses, 360)


def test_a_picked_plant_withers_in_two_weeks_unless_it_is_prepared(cast, hero):
    cast.do("move-ship", place="Knossos")
    for name in ("Yarrow", "Rosemary"):
        cast.do("search-for-plant", dice=[1], hero=hero, plant=cast.last(Ward, name=name), hours=0)
    cast.do("prepare-plant", cast.player, item=cast.last(Item))
    wear(cast, hero, "Yarrow")
    assert "Yarrow withers, with Arete" in cast.page(cast.player, "calendar")
    assert "withered" not in told(cast.do("pass-a-day", day=1, days=13, fed_ashore=True))
    assert "Arete's yarrow withered." in told(cast.do("pass-a-day", day=14, fed_ashore=True))
    assert ([item.name for item in cast.rows(Item)], needs(hero, "fear")) == (["Rosemary"], 17)


def test_a_ward_against_two_kinds_counts_once_against_what_is_both(cast, hero):
    wear(cast, hero, "Hawthorn")
    assert needs(hero, "spirits, undead") == 12


def test_no_spell_lifts_a_ward_by_its_name_and_no_new_name_makes_one(cast, hero, magic):
    wear(cast, hero, "Cold-stone, carried")
    magic.work("Stone to Flesh", hero, hero)
    assert needs(hero) == 16
    cast.do("describe-item", item=cast.give(hero, "Rope"), name="Red dog")
    with pytest.raises(RefusalError, match="has no red dog"):
        cast.do("wear-ward", hero=hero, ward=cast.last(Ward, name="Red dog"))
