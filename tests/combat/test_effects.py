"""Effects in a fight: they reach its rolls and its odds by name, and end with its rounds."""

import pytest

from campaign.models import Audience, Line
from campaign.rules.refusal import RefusalError
from characters.models import Effect
from combat.models import Band
from tests.cast import fresh, told


def grant(cast, bearer, modifiers, lasts="", name="Doom", **more):
    return cast.do("grant-effect", bearers=[bearer], name=name, modifiers=modifiers, lasts=lasts, **more)


def workings(entry):
    checks = Line.objects.filter(entry=entry).exclude(check_made=None).values_list("check_made", flat=True)
    return " ".join(map(str, checks))


def test_a_favour_turns_a_miss_into_a_hit_and_is_named(cast, arena):
    arena.begin("Bear")
    missed = arena.attack("Bear", 1, 2)
    assert arena["Bear"].body.hp == arena["Bear"].body.max_hp
    cast.do("undo", entry=missed)
    grant(cast, arena.hero, "+15 to hit", name="Ares's favour")
    hit = cast.do("attack", fighter=arena["Arete"], target=arena["Bear"])
    assert "Ares's favour" in workings(hit)
    assert arena["Bear"].body.hp < arena["Bear"].body.max_hp


def test_the_odds_on_a_button_follow_an_open_effect_and_not_a_hidden_one(cast, arena):
    arena.begin("Bear")
    arena.attack("Bear", 1, 2)
    arena.next_round()

    def buttons():
        page = cast.page(cast.player, "fight")
        return [piece[-3:] for piece in page.split("%")[:-1] if piece[-1].isdigit()]

    plain = buttons()
    grant(cast, arena.hero, "-4 to hit", name="Spite", secrecy="outcome")
    assert buttons() == plain
    grant(cast, arena.hero, "-4 to hit")
    assert buttons() != plain


def test_rounds_move_the_clock_and_an_effect_ends_itself(cast, arena):
    arena.begin("Bear")
    began = cast.game.time
    grant(cast, arena["Bear"].band, "-1 HP a round", "2 rounds")
    hp = arena["Bear"].body.hp
    assert "Doom has left" not in told(arena.next_round())
    last = arena.next_round()
    assert "Doom has left Bear." in told(last)
    arena.next_round()
    assert (cast.game.time - began, arena["Bear"].body.hp, cast.rows(Effect).count()) == (18, hp - 2, 0)


def test_a_hero_pays_for_each_round_once(cast, arena):
    arena.begin("Bear")
    grant(cast, arena.hero, "-2 HP a round", "3 rounds")
    arena.next_round()
    assert fresh(arena.hero).hp == 18
    cast.do("end-fight")
    assert (fresh(arena.hero).hp, cast.rows(Effect).count()) == (14, 0)


def test_only_what_was_for_the_fight_ends_with_it_and_an_undo_brings_it_back(cast, arena):
    arena.begin("Bear")
    grant(cast, arena.hero, "+1 damage", "the fight", name="Fury")
    grant(cast, arena.hero, "+1 saves", "3 Turns", name="Luck")
    grant(cast, arena["Bear"].band, "-1 to hit", "3 days")
    ended = cast.do("end-fight")
    assert [effect.name for effect in cast.rows(Effect)] == ["Luck"]
    cast.do("undo", entry=ended)
    assert cast.rows(Effect).count() == 3


def test_one_for_the_next_roll_is_spent_by_an_attack(cast, arena):
    arena.begin("Bear")
    grant(cast, arena.hero, "+1 to hit", "the next roll")
    assert "Doom has left Arete" in told(arena.attack("Bear", 1, 2))


def test_one_of_a_mob_bears_it_alone(cast, arena):
    arena.begin(("Pirate", 2))
    grant(cast, arena["Pirate 1"], "-1 HP a round")
    arena.next_round()
    assert arena["Pirate 2"].body.hp - arena["Pirate 1"].body.hp == 1


def test_a_band_s_morale_and_its_phalanx_feel_it(cast, arena):
    arena.add("Rower", 8, "ours", leader=arena.hero)
    arena.begin(("Pirate", 8))
    pirates = cast.last(Band, name="Pirates")
    grant(cast, pirates, "-1 Morale", name="Panic")
    grant(cast, arena.hero, "+1 Morale", name="Athena's favour")
    assert "Panic" in workings(cast.do("steady-band", band=pirates, dice=[6, 6]))
    cast.do("form-phalanxes", bands=list(cast.rows(Band)))
    pushed = workings(cast.do("push-phalanxes"))
    assert (pushed.count("Panic"), pushed.count("Athena's favour")) == (1, 1)


def test_what_means_nothing_to_a_foe_is_refused(cast, arena):
    arena.begin("Bear")
    with pytest.raises(RefusalError, match="“−1 Reaction” means nothing to Bear"):
        grant(cast, arena["Bear"].band, "-1 Reaction")


def test_a_hidden_foe_is_on_no_page_of_the_players_until_it_springs(cast, arena):
    arena.begin("Pirate")
    harpy = arena.add("Harpy", side="hidden")
    entry = grant(cast, harpy, "+1 to hit", "3 Turns")
    assert (told(entry), "Harpy" in told(entry, Audience.REFEREE)) == ("", True)
    for page in ("fight", "chronicle", "calendar"):
        assert "harpy" not in cast.page(cast.player, page).lower()
    assert "Harpy" in cast.page(cast.referee, "fight")
    sprung = cast.do("spring-band", band=harpy)
    assert told(sprung).startswith("A harpy sprang out of hiding.")
    assert "Harpy" in cast.page(cast.player, "fight")
    cast.do("undo", entry=sprung)
    for page in ("fight", "chronicle"):
        assert "harpy" not in cast.page(cast.player, page).lower()


def test_a_hidden_foe_cannot_be_struck_and_leaves_no_gap_in_the_numbers(cast, arena):
    arena.begin(("Pirate", 2))
    lurking = arena.add("Pirate", 2, "hidden")
    arena.add("Pirate", 1)
    with pytest.raises(RefusalError):
        cast.do("attack", fighter=arena["Arete"], target=lurking.fighters.first())
    assert [str(one) for one in arena.field.side(False)] == ["Pirate 1", "Pirate 2", "Pirate 3"]
    cast.do("spring-band", band=lurking)
    assert sorted(map(str, arena.field.side(False))) == [f"Pirate {number}" for number in range(1, 6)]


def test_one_who_hides_in_the_middle_of_a_fight_is_faced_by_nobody(cast, arena):
    arena.begin("Pirate", "Bear")
    cast.do("hide-band", band=arena["Bear"].band)
    assert [str(one) for one in arena.field.side(False)] == ["Pirate"]
    ended = cast.do("end-fight")
    assert "Never came out of hiding: Bear." in told(ended, Audience.REFEREE)
    assert "Bear" not in told(ended)


def test_the_hasted_act_first_and_once_more(cast, arena):
    arena.begin("Bear")
    grant(cast, arena.hero, "hasted")
    page = cast.page(cast.player, "fight")
    assert page.index("<h2>Hasted</h2>") < page.index("<h2>The foes</h2>") < page.index("may act again")
    for _ in range(2):
        cast.do("attack", cast.player, dice=[1, 2], fighter=arena["Arete"], target=arena["Bear"])
    assert "may act again" not in cast.page(cast.player, "fight")
    with pytest.raises(RefusalError, match="already acted"):
        cast.do("attack", cast.player, fighter=arena["Arete"], target=arena["Bear"])


def test_the_slowed_act_every_other_round(cast, arena):
    arena.begin(("Pirate", 2))
    grant(cast, arena["Pirate 1"], "slowed")
    assert told(cast.do("band-attacks", band=arena["Pirate 1"].band)).startswith("The pirates: 1 attack,")
    arena.next_round()
    assert told(cast.do("band-attacks", band=arena["Pirate 1"].band)).startswith("The pirates: 2 attacks,")


def test_a_sleeper_cannot_dodge_and_is_woken_by_the_blow(cast, arena):
    arena.begin("Bear")
    grant(cast, arena["Bear"], "asleep", name="Sleep")
    struck = told(arena.attack("Bear", 2, 3))
    assert struck.startswith("Arete's sword struck the bear") and struck.endswith("Sleep has left Bear.")


def test_the_helpless_are_at_the_company_s_mercy_when_the_fight_ends(cast, arena):
    arena.begin(("Pirate", 2))
    grant(cast, arena["Pirate 1"], "held")
    assert "1 out cold and 1 still standing" in told(cast.do("end-fight"))


def test_the_confused_act_on_a_one_or_a_two(cast, arena):
    arena.begin(("Pirate", 2))
    grant(cast, arena["Pirate 1"].band, "confused")
    assert "Too confused to act: Pirate 2." in told(arena.next_round(dice=[2, 3, 4, 4]))
    assert [arena[name].acted for name in ("Pirate 1", "Pirate 2")] == [False, True]


def test_protection_counts_against_the_kind_that_it_names(cast, arena):
    arena.begin("Wolf", "Pirate")
    grant(cast, arena.hero, "-2 to be hit against wolves, missile-proof")
    assert "Doom" in workings(arena.attack("Arete", 1, 2, by="Wolf"))
    assert "could not touch Arete" in told(arena.attack("Arete", by="Pirate", missile=True))
    arena.next_round()
    assert "Doom" not in workings(arena.attack("Arete", 1, 2, by="Pirate"))


def test_what_lasts_until_hostile_ends_with_an_attack(cast, arena):
    arena.begin("Bear")
    grant(cast, arena.hero, "", "until hostile")
    assert "Doom" not in told(arena.attack("Arete", 1, 2, by="Bear"))
    assert "Doom has left Arete" in told(arena.attack("Bear", 1, 2))


def test_a_state_cannot_be_hidden(cast, arena):
    with pytest.raises(RefusalError, match="Anyone can see “held”"):
        grant(cast, arena.hero, "held", secrecy="number")


def test_a_foe_who_hides_goes_on_suffering_and_the_players_hear_nothing_of_it(cast, arena):
    arena.begin("Pirate", "Bear")
    bear = arena["Bear"].fighter
    grant(cast, bear.band, "-1 HP a round", "2 rounds")
    cast.do("hide-band", band=bear.band)
    rounds = [arena.next_round() for _ in range(3)]
    assert fresh(bear).hp == bear.hp - 2
    assert "Bear" not in " ".join(map(told, rounds))


@pytest.mark.parametrize(("longer", "shorter"), [("", "1 round"), ("10 days", "next roll"), ("the fight", "2 rounds")])
def test_a_shorter_effect_never_cuts_a_longer_one_short(cast, hero, longer, shorter):
    grant(cast, hero, "-1 saves", longer)
    end = cast.last(Effect).end
    grant(cast, hero, "-1 saves", shorter)
    assert [effect.end for effect in cast.rows(Effect)] == [end]


def test_an_untold_loss_is_not_blamed_on_an_open_one(cast, hero):
    grant(cast, hero, "-1 HP a day", name="Disease")
    grant(cast, hero, "-2 HP a day", secrecy="outcome")
    assert "Arete lost 3 HP: 2 of 5." in told(cast.do("pass-a-day", day=1))


def test_the_company_s_next_roll_is_each_hero_s_own(cast, hero):
    halia = cast.hero("Halia")
    grant(cast, "company", "+2 saves", "next roll")
    cast.do("roll-save", hero=hero, save="warding")
    assert "Doom" in workings(cast.do("roll-save", hero=halia, save="warding"))
