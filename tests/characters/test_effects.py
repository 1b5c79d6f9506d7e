"""Curses and favours: granted, felt by the dice, counted down and ended."""

import pytest

from campaign.models import Entry, Line, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Effect, Follower, Hireling, ReadyEffect
from tests.admin_forms import as_shown, change_url
from tests.cast import Cast, fresh, told


def grant(cast, bearers, modifiers="", name="Doom", **more):
    return cast.do("grant-effect", bearers=bearers, name=name, modifiers=modifiers, **more)


def working(entry, audience="everyone"):
    return Line.objects.filter(entry=entry, audience=audience, check_made__isnull=False).first().check_made


def save(cast, hero, face=15, **more):
    return cast.do("roll-save", cast.player, dice=[face], hero=hero, save="physique", **more)


def pass_days(cast, days):
    cast.do("move-ship", place="Knossos")
    return cast.do("pass-a-day", day=cast.game.day, days=days, fed_ashore=True)


def test_a_listed_favour_until_the_new_moon_is_shown_counted_down_and_ended(cast, hero):
    favour = cast.last(ReadyEffect, name="Athena's favour")
    entry = cast.do("grant-effect", bearers=[hero], ready=favour, lasts="until the new moon")
    assert told(entry) == "Athena's favour lies on Arete for 30 days: +1 Morale."
    assert "favour leaves Arete" in cast.page(cast.player, "calendar")
    pass_days(cast, 29)
    assert "until dawn" in cast.page(cast.player, "hero", hero)
    assert "+1 Morale, until dawn" in cast.page(cast.player, "paper-sheet", hero)
    last = pass_days(cast, 1)
    assert ("Athena's favour has left Arete." in told(last), cast.rows(Effect).count()) == (True, 0)
    cast.do("undo", entry=last)
    assert cast.last(Effect).name == "Athena's favour"


def test_it_reaches_a_save_and_its_odds_by_name_and_does_not_stack(cast, hero):
    grant(cast, [hero, "company"], "-2 saves")
    grant(cast, [hero], "+5 Physique against poison", name="Moly")
    assert "Needs 13, −2 Doom" in cast.page(cast.player, "hero", hero)
    plain, venom = working(save(cast, hero, 14)), working(save(cast, hero, 10, against="a poisoned cup"))
    assert (plain["modifiers"], plain["passed"], plain["odds"]) == ([["Doom", -2]], False, "30%")
    assert (venom["modifiers"], venom["passed"]) == ([["Doom", -2], ["Moly", 5]], True)


def test_it_reaches_stats_and_tests_and_leaves_the_stat_as_it_was(cast):
    hero = cast.hero("Arete", strength=15)
    grant(cast, [hero], "-3 Strength, -1 tests")
    assert (fresh(hero).scores["strength"], fresh(hero).to_hit) == (12, 1)
    test = working(cast.do("roll-test", dice=[4, 4, 3], hero=hero, stat="strength", count=3))
    assert (test["total"], test["needs"], test["passed"]) == (12, "under 12", False)
    cast.correct(hero, strength=16)
    cast.do("lift-effect", effect=cast.last(Effect))
    assert fresh(hero).scores["strength"] == 16


def test_it_reaches_morale_and_reaction_for_those_whom_it_concerns(cast, hero):
    grant(cast, [hero], "+1 Morale and Reaction", name="Favour")
    grant(cast, ["company"], "-2 Morale and Reaction")
    cast.do("hire", hireling=cast.last(Hireling, name="Labourer"), count=2)

    def felt(action, **fields):
        return dict(working(cast.do(action, **fields), "referee")["modifiers"])

    assert felt("roll-morale", who="the pirates") == {}
    assert felt("roll-morale", leader=hero) == felt("roll-reaction", speaker=hero) == {"Favour": 1, "Doom": -2}
    assert felt("roll-morale", ours=True) == felt("roll-reaction") == {"Doom": -2}
    assert felt("try-loyalty", follower=cast.last(Follower), dice=[6, 6]) == {"Doom": -2}
    assert felt("stage-encounter", words="3 pirates") == {"Doom": -2}


def test_one_for_the_next_roll_is_spent_only_by_a_roll_that_it_changes(cast, hero):
    grant(cast, [hero], "+4 Physique", name="Luck", lasts="next roll")
    cast.do("roll-save", hero=hero, save="warding")
    spent = save(cast, hero, 9)
    assert told(spent) == "Arete made a Physique save. Luck has left Arete."
    assert working(save(cast, hero, 9))["passed"] is False
    cast.do("undo", entry=spent)
    assert cast.rows(Effect).count() == 1


def test_the_same_effect_again_keeps_the_later_end(cast, hero):
    for lasts in ("5 days", "2 days"):
        entry = grant(cast, [hero], "-1 saves", lasts=lasts)
    assert (told(entry), cast.rows(Effect).count()) == ("Doom lies on Arete for 5 days: −1 saves.", 1)


def test_those_who_failed_a_called_save_are_offered_and_only_they_get_it(cast, hero):
    halia, kleio = cast.hero("Halia", cast.friend), cast.hero("Kleio")
    call = cast.do("call-for-roll", heroes=[hero, halia, kleio], roll="warding")
    pauses = list(cast.rows(Pause))
    for pause, face in zip(pauses[:2], ("3", "20"), strict=True):
        runner.answer(cast.referee, pause.uid, 0, [face])
    early = cast.start("grant-effect", bearers=f"failed:{call.uid}", name="Doom")
    assert "yet to roll" in early.question["label"]
    runner.answer(cast.referee, pauses[2].uid, 0, ["4"])
    assert "Those who failed: Arete and Kleio" in cast.page(cast.referee, "table")
    assert told(runner.answer(cast.referee, early.uid, 0, choice="yes")) == "Doom lies on Arete and Kleio until lifted."


def test_a_hidden_one_shows_as_something_unseen_and_only_in_the_roll(cast, hero):
    assert told(grant(cast, [hero], "-2 saves", secrecy="number", lasts="dawn")) == ""
    assert "13+" in cast.page(cast.player, "hero", hero)
    assert "−2 Doom" in cast.page(cast.referee, "hero", hero)
    cast.client(cast.player).post(cast.url("own-dice"), {"typed": "yes"})
    pause = cast.start("roll-save", cast.player, hero=hero, save="physique")
    assert "needing 13+" in pause.question["label"]
    entry = runner.answer(cast.player, pause.uid, 0, ["14"])
    assert working(entry)["modifiers"] == [["Something unseen", -2]]
    assert working(entry, "referee")["modifiers"] == [["Doom", -2]]
    assert "Doom has left Arete" in told(pass_days(cast, 1), "referee")
    assert "Doom" not in cast.page(cast.player, "chronicle")


def test_with_only_the_outcome_the_players_get_no_working(cast, hero):
    grant(cast, [hero], "-2 saves", secrecy="outcome")
    entry = save(cast, hero, 14)
    [public] = Line.objects.filter(entry=entry, audience="everyone")
    assert (public.text, public.rolls, public.check_made) == ("Arete failed a Physique save.", [], None)
    assert Line.objects.get(entry=entry, audience="referee").rolls[0]["faces"] == [14]


def test_revealing_one_tells_all_but_its_secret(cast, hero):
    grant(cast, [hero], "-2 saves", secrecy="number", words="You feel watched.", secret="It is Hera")
    entry = cast.do("reveal-effect", effect=cast.last(Effect))
    assert told(entry) == "Doom lies on Arete until lifted: −2 saves. You feel watched."
    assert ["It is Hera" in cast.page(who, "hero", hero) for who in (cast.player, cast.referee)] == [False, True]


def test_a_sickness_takes_hp_each_day_in_place_of_healing_and_then_she_mends(cast):
    hero = cast.hero("Arete", hp=20)
    grant(cast, [hero], "-2 HP a day", name="Fever", lasts="3 days")
    assert "Arete lost 2 HP (Fever): 18 of 20." in told(pass_days(cast, 1))
    pass_days(cast, 5)
    assert fresh(hero).hp == 18 - 2 * 2 + 3


def test_poison_runs_its_rounds_as_a_turn_passes_and_never_kills(cast, hero):
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    cast.do("enter-cave", name="The pit")
    grant(cast, [hero], "-1 HP a round", lasts="3 rounds", secrecy="number")
    grant(cast, [hero], name="Daze", lasts="2 Turns")
    assert "in 2 Turns" in cast.page(cast.player, "calendar")
    assert "Arete lost 3 HP (something unseen): 2 of 5." in told(cast.turn())
    grant(cast, [hero], "-1 HP a round")
    assert "Daze has left Arete" in told(cast.turn())
    assert (fresh(hero).hp, fresh(hero).state) == (0, "alive")


def test_one_on_a_ship_wears_her_hull_and_changes_what_she_takes(cast):
    ship = cast.expedition.ship
    grant(cast, [ship], "+2 armour, -5 HP a day", name="Worm")
    entry = cast.do("attack-ship", dice=[3], target=ship, means="monster")
    assert (fresh(ship).hp, working(entry, "referee")["modifiers"]) == (11, [["Worm", -2]])
    cast.do("end-battle")
    pass_days(cast, 1)
    assert fresh(ship).hp == 6


def test_undoing_a_hero_takes_what_was_laid_on_her(cast):
    made = cast.do("new-hero", cast.player, everything=True)
    grant(cast, [made.subject])
    assert "Doom lies on" in cast.start("undo", entry=made).question["label"]


def test_a_grant_is_undone_alone_days_later(cast, hero):
    entry = grant(cast, [hero], lasts="9 days")
    pass_days(cast, 2)
    assert (isinstance(cast.start("undo", entry=entry), Entry), cast.rows(Effect).count()) == (True, 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": ""}, "Name the effect"),
        ({"bearers": []}, "Choose whom"),
        ({"modifiers": "-2 Strength", "secrecy": "number"}, "would show on the sheet"),
        ({"lasts": "0 rounds"}, "from 1 round"),
    ],
)
def test_what_cannot_be_granted_is_refused_with_the_cause(cast, hero, fields, cause):
    with pytest.raises(RefusalError, match=cause):
        cast.do("grant-effect", **{"bearers": [hero], "name": "Doom", **fields})


def test_a_ship_makes_no_saves_and_another_campaign_s_hero_bears_nothing(cast):
    with pytest.raises(RefusalError, match="means nothing to The Sea Wolf"):
        grant(cast, [cast.expedition.ship], "-1 saves")
    with pytest.raises(RefusalError, match="no longer there"):
        grant(cast, [Cast("Elsewhere").hero("Maira")])


def test_the_admin_checks_a_listed_effect_as_the_table_would(cast):
    client, url = cast.client(cast.referee), change_url(cast.last(ReadyEffect, name="Poison"))
    shown = as_shown(client, url)
    errors = client.post(url, shown | {"modifiers": "-1 luck", "lasts": "a while"}).context["adminform"].form.errors
    assert set(errors) == {"modifiers", "lasts"}
    client.post(url, shown | {"modifiers": "-2 HP a round"})
    assert cast.last(ReadyEffect, name="Poison").origin == "house"
