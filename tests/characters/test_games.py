"""Funeral games and funerals, when heroes die, are taken, think again or come back."""

import pytest
from django.db import models

from campaign.models import Pause
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Captive, Character, Entrant, Funeral, Victory
from characters.rules import lineage
from tests.cast import fresh, told
from voyages.models import Expedition

EIGHT = [2, 2, 2, 2]
MISHAPS = {
    "dead": lambda cast, hero: cast.do("settle-fate", hero=hero, fate="dead"),
    "retired": lambda cast, hero: cast.do("settle-fate", hero=hero, fate="retired"),
    "held by Pirates": lambda cast, hero: cast.do("capture-hero", hero=hero, other_side="Pirates"),
}


@pytest.fixture
def funeral(cast):
    """Of a 1 HD hero, on a shore, with 30 cattle in the hoard."""
    cast.do("move-ship", place="Knossos")
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=30, silver="20")
    cast.do("settle-fate", hero=cast.hero("Kleio"), fate="dead")
    return cast.last(Funeral)


@pytest.fixture
def entry(cast, hero, funeral):
    """Arete's, made after a stranger's."""
    cast.do("enter-games", funeral=funeral, name="A stranger")
    return cast.do("enter-games", cast.player, funeral=funeral, hero=hero, holder=cast.hoard)


def hold(cast, funeral):
    return cast.do("hold-games", day=cast.game.day, funeral=funeral)


def must_go_too(cast, entry):
    asked = cast.start("undo", entry=entry)
    assert isinstance(asked, Pause)
    return asked.question["label"]


def test_no_cattle_are_taken_unasked_for_games_at_sea(cast, hero, funeral):
    cast.do("move-ship", place="6066")
    asked = cast.start("enter-games", funeral=funeral, hero=hero, holder=cast.hoard)
    assert ("The games cannot be held here" in asked.question["label"], cast.hoard.cattle) == (True, 30)
    cast.do("move-ship", place="Knossos")
    cast.start("enter-games", funeral=funeral, hero=hero, holder=cast.hoard)
    assert cast.hoard.cattle == 29


def test_entering_does_not_tell_players_that_they_are_lost(cast, hero, funeral):
    models.QuerySet(Expedition).update(lost=True, col=60, row=66)
    cast.start("enter-games", cast.player, funeral=funeral, hero=hero, holder=cast.hoard)
    assert cast.hoard.cattle == 29


def test_a_captive_cannot_enter(cast, hero, funeral):
    cast.do("capture-hero", hero=hero, other_side="Pirates")
    with pytest.raises(RefusalError, match="Arete is held by Pirates"):
        cast.do("enter-games", funeral=funeral, hero=hero, holder=cast.hoard)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_one_who_is_gone_before_the_games_offers_nothing(cast, hero, funeral, entry, mishap):
    MISHAPS[mishap](cast, hero)
    text = told(hold(cast, funeral))
    assert f"Arete is {mishap}, and cannot compete, and 1 cow went back to the common hoard" in text
    assert ("with 1 cow sacrificed" in text, cast.hoard.cattle) == (True, 30)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_one_who_is_gone_during_the_games_is_not_rolled_for(cast, hero, funeral, entry, mishap):
    hold(cast, funeral)
    MISHAPS[mishap](cast, hero)
    cast.do("contest-event", dice=EIGHT, funeral=funeral, event="agility")
    assert cast.last(Victory).entrant.name == "A stranger"
    assert f'<span class="tag bad">{mishap}</span>' in cast.page(cast.player, "funerals")


def test_withdrawing_in_time_returns_the_cattle_and_one_may_enter_again(cast, hero, funeral, entry):
    cast.do("withdraw-from-games", cast.player, entrant=cast.last(Entrant))
    assert (cast.hoard.cattle, funeral.entrants.count()) == (30, 1)
    cast.do("enter-games", funeral=funeral, hero=hero, holder=cast.hoard)
    assert cast.hoard.cattle == 29


def test_withdrawing_after_the_sacrifice_returns_nothing(cast, funeral, entry):
    hold(cast, funeral)
    for entrant in funeral.entrants.all():
        cast.do("withdraw-from-games", entrant=entrant)
    assert cast.hoard.cattle == 29
    with pytest.raises(RefusalError, match="Nobody is left to compete: A stranger is withdrawn and Arete is"):
        cast.start("contest-event", funeral=funeral, event="agility")


def test_an_entry_is_not_undone_from_under_the_games(cast, funeral, entry):
    hold(cast, funeral)
    assert "Twelve days of games" in must_go_too(cast, entry)


def test_an_undone_entry_cannot_be_redone_once_the_games_are_held(cast, funeral, entry):
    cast.do("undo", entry=entry)
    hold(cast, funeral)
    with pytest.raises(RefusalError, match="cannot be redone"):
        cast.do("redo", entry=entry)


def test_the_games_are_not_undone_from_under_a_victory(cast, funeral, entry):
    held = hold(cast, funeral)
    cast.do("contest-event", dice=[1, 1, 1, 1, *EIGHT], funeral=funeral, event="agility")
    assert "Arete won" in must_go_too(cast, held)


def test_a_tomb_s_cost_is_not_undone_from_under_its_hit_die(cast, hero, funeral):
    begun = cast.do("build-tomb", funeral=funeral, hero=hero, holder=cast.hoard)
    cast.do("pass-a-day", day=1, days=90, fed_ashore=True)
    assert "90 days" in must_go_too(cast, begun)


def test_a_tomb_that_cannot_be_paid_for_is_refused_before_its_question(cast, hero):
    cast.do("mourn", name="Elpenor")
    with pytest.raises(RefusalError, match="That costs 5 silver"):
        cast.start("build-tomb", funeral=cast.last(Funeral), hero=hero, holder=cast.hoard)


def test_a_tomb_for_a_builder_with_no_room_to_grow_does_not_stop_the_clock(cast, hero, funeral):
    cast.do("build-tomb", funeral=funeral, hero=hero, holder=cast.hoard)
    cast.correct(hero, hd=99)
    assert "was finished" in told(cast.do("pass-a-day", day=1, days=90, fed_ashore=True))


def test_a_hero_who_is_back_has_her_funeral_called_off(cast, hero, funeral, entry):
    cast.do("build-tomb", funeral=funeral, hero=hero, holder=cast.hoard)
    back = cast.do("settle-fate", hero=funeral.hero, fate="alive")
    assert "called off. Arete leaves the tomb unfinished." in told(back)
    assert cast.hoard.cattle == 30
    page = cast.page(cast.referee, "funerals")
    assert ("was called off" in page, "hold-funeral" in page, "enter-games" in page) == (True, False, False)
    assert "The tomb of" not in cast.page(cast.referee, "calendar")
    with pytest.raises(RefusalError, match="no longer there"):
        cast.do("hold-funeral", funeral=funeral, holder=cast.hoard)
    waited = cast.do("pass-a-day", day=1, days=90, fed_ashore=True)
    assert fresh(hero).hd == 1
    cast.do("undo", entry=waited)
    cast.do("undo", entry=back)
    assert (fresh(funeral).called_off, funeral.entrants.count(), cast.hoard.cattle) == (False, 2, 29)


def test_one_who_came_back_can_die_again(cast, funeral):
    cast.do("settle-fate", hero=funeral.hero, fate="alive")
    cast.do("settle-fate", hero=funeral.hero, fate="dead")
    assert [each.called_off for each in cast.rows(Funeral)] == [True, False]


@pytest.mark.parametrize("fate", ["dead", "retired"])
def test_a_companion_is_freed_when_her_patron_is_gone_and_may_follow_another(cast, hero, fate):
    cast.do("attract-companion", hero=hero, name="Maira")
    maira = cast.last(Character, name="Maira")
    gone = cast.do("settle-fate", hero=hero, fate=fate)
    assert (fresh(maira).patron, "Maira follows nobody" in told(gone)) == (None, True)
    halia = cast.hero("Halia")
    cast.do("follow-hero", companion=maira, hero=halia)
    assert fresh(maira).patron == halia
    with pytest.raises(RefusalError, match="has companions"):
        cast.do("follow-hero", companion=halia, hero=maira)


def test_a_companion_who_comes_back_does_not_follow_the_dead(cast, hero):
    cast.do("attract-companion", hero=hero, name="Maira")
    maira = cast.last(Character, name="Maira")
    for who, fate in ((maira, "retired"), (hero, "dead"), (maira, "alive")):
        cast.do("settle-fate", hero=who, fate=fate)
    assert fresh(maira).patron is None


def test_a_dead_hero_s_raise_lapses_so_that_she_cannot_take_up_the_boast(cast, hero):
    rival = cast.hero("Halia", cast.friend)
    cast.do("make-boast", cast.player, hero=hero, words="I will.", raises=True)
    cast.do("raise-stakes", cast.friend, boast=cast.last(Boast), hero=rival, complication="Alone.")
    assert "Halia's raise on Arete lapsed" in told(cast.do("settle-fate", hero=rival, fate="dead"))
    assert not cast.rows(Pause).exists()
    cast.do("seal-boast", boast=cast.last(Boast), hit_dice=0)
    assert (cast.last(Boast).hero, cast.last(Boast).rewards) == (hero, 1)


def test_a_failure_is_not_undone_from_under_its_retry(cast, hero):
    cast.do("make-boast", speaker="The king", words="I will.")
    failed = cast.do("judge-boast", boast=cast.last(Boast), verdict="failed")
    cast.do("make-boast", speaker="The king", words="This time.", retry_of=cast.last(Boast))
    assert "boasted again" in must_go_too(cast, failed)


def test_a_capture_cannot_be_redone_to_the_dead(cast, hero):
    taken = cast.do("capture-hero", hero=hero, other_side="Pirates")
    cast.do("undo", entry=taken)
    cast.do("settle-fate", hero=hero, fate="dead")
    with pytest.raises(RefusalError, match="cannot be redone"):
        cast.do("redo", entry=taken)
    assert not cast.rows(Captive).exists()


def test_a_table_that_is_not_for_a_hero_is_refused_before_its_dice(cast):
    draft = cast.draft()
    cast.do("pick-past", hero=draft, row="standing 3")
    with pytest.raises(RefusalError, match="is free"):
        cast.start("roll-past", dice=[], hero=draft, table=lineage.STEPS["bondage"][0])


def test_a_boast_with_no_room_for_its_hit_dice_is_refused_before_any_is_rolled(cast, hero):
    cast.correct(hero, hd=98)
    cast.do("make-boast", hero=hero, words="I will.", raises=True)
    cast.do("raise-stakes", boast=cast.last(Boast), challenger="The king", complication="Alone.")
    cast.do("answer-raise", boast=cast.last(Boast), answer="accepted")
    with pytest.raises(RefusalError, match="at most 99 HD"):
        cast.start("seal-boast", dice=[], boast=cast.last(Boast), hit_dice=2)


@pytest.mark.parametrize("rivals", [0, 1])
def test_the_only_one_who_can_win_does_not_roll_again(cast, funeral, rivals):
    for _ in range(rivals):
        cast.do("enter-games", funeral=funeral, name="Hopeless", agility=3)
    cast.do("enter-games", funeral=funeral, name="Slow", agility=4)
    hold(cast, funeral)
    won = cast.do("contest-event", dice=[6] * 4 * (1 + rivals), funeral=funeral, event="agility")
    assert told(won).startswith("Slow won")
    assert "Nobody else could win" in told(won)
