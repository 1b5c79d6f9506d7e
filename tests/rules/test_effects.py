import pytest

from campaign.rules.calendar import DAY
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from characters.rules import durations, effects
from characters.rules.effects import Burden, Change, Influence
from characters.rules.rulesets import HERO_RULES
from tests.dice import scripted

NOON_OF_DAY_2 = DAY + DAY // 4


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", ""),
        ("-1 to hit", "−1 to hit"),
        ("To-hit −1.", "−1 to hit"),
        ("1 morale", "+1 Morale"),
        ("– 2 to all saves; +1 Dodge", "−2 saves, +1 Dodging"),
        ("-1 to hit, damage and Morale", "−1 to hit, −1 damage, −1 Morale"),
        ("Warding saves +4 vs. Fear", "+4 Warding against fear"),
        ("+2 saves against disease and poison", "+2 saves against disease, +2 saves against poison"),
        ("-1hp/day & +2 HP per round", "−1 HP a day, +2 HP a round"),
        ("-2 Strength, +1 armor, -1 on attack rolls", "−2 Strength, +1 armour, −1 to hit"),
    ],
)
def test_modifiers_are_read_as_people_write_them(typed, read):
    assert effects.in_words(HERO_RULES["aegean"].read_changes(typed)) == read


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("aegean", "to hit", "needs a number"),
        ("aegean", "0 to hit", "from 1 to 99"),
        ("aegean", "-1 luck", "Can't read “-1 luck”. An effect can change to hit, damage"),
        ("aegean", "-1 HP", "Can't read"),
        ("aegean", "-1d4 HP a day", "not dice"),
        ("aegean", "+1 to hit against wolves", "only a save"),
        ("aegean", "+1 Reflex", "Can't read"),
        ("tyche", "-1 tests", "Can't read"),
    ],
)
def test_other_modifiers_are_refused_with_the_cause(game, typed, cause):
    with pytest.raises(RefusalError, match=cause):
        HERO_RULES[game].read_changes(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "left"),
    [
        ("", [], "until lifted"),
        ("for good", [], "until lifted"),
        ("3 rounds", [], "for 3 rounds"),
        ("1d6 Turns", [4], "for 4 Turns"),
        ("for an hour", [], "for 6 Turns"),
        ("Until dawn.", [], "until dawn"),
        ("three days", [], "for 3 days"),
        ("a week", [], "for 7 days"),
        ("until day 9", [], "for 7 days"),
        ("until the new moon", [], "for 29 days"),
        ("the fight’s end", [], "until the fight ends"),
        ("next roll", [], "until the next roll"),
        ("Until he begs Apollo's pardon", [], "until he begs Apollo's pardon"),
    ],
)
def test_how_long_it_lasts_is_read_as_people_write_it(typed, faces, left):
    with scripted(*faces) as dice:
        end = durations.read_duration(typed).starting(NOON_OF_DAY_2, dice, "")
    assert durations.left(end, NOON_OF_DAY_2) == left


@pytest.mark.parametrize(
    ("typed", "cause"), [("0 days", "from 1 round"), ("3", "Can't read “3”"), ("a while", "Can't"), ("day 2", "dawned")]
)
def test_other_lengths_are_refused_with_the_cause(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        durations.read_duration(typed).starting(NOON_OF_DAY_2, None, "")


def test_a_save_s_bonus_counts_only_against_what_it_names():
    ward = Burden([Influence("Yarrow", (Change("warding", 6, "gazes"), Change("saves", 1)))])
    bonuses = [
        ward.on_save(*roll)[0].value for roll in [("warding", "Medusa's Gaze"), ("warding",), ("dodging", "gaze")]
    ]
    assert bonuses == [7, 1, 1]


@pytest.mark.parametrize("game", RULESETS)
def test_every_shipped_effect_reads_in_its_game(game):
    shipped = effects.shipped_effects(game)
    assert len({row["name"] for row in shipped}) == len(shipped) > 10
    for row in shipped:
        assert HERO_RULES[game].read_changes(row["modifiers"]) and durations.read_duration(row["lasts"]), row
