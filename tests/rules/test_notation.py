import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.notation import MOST_EXPLOSIONS, parse
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Answer, Tape, read_face
from tests.dice import scripted


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6", [3, 4], 7),
        (" 2 D 6 + 1 ", [3, 4], 8),
        ("d20−2", [9], 7),
        ("-1+d4-d4", [4, 2], 1),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("2d20KL", [17, 4], 4),
        ("2d20 kh", [17, 4], 17),
        ("3d6 x 10", [1, 2, 3], 60),
        ("d6*100", [2], 200),
        ("2d6×10+5", [1, 1], 25),
        ("5+10xd6", [3], 35),
        ("2d6 keep highest", [5, 3], 5),
        ("4d6, keep the best 3", [1, 6, 2, 5], 13),
        ("4d6 keep 2 lowest + 1", [1, 6, 2, 5], 4),
        ("4d6 drop lowest", [1, 6, 2, 5], 13),
        ("d20 minus 2", [9], 7),
        ("d20 PLUS d4 for luck", [9, 3], 12),
        ("3d6 times 10", [1, 2, 3], 60),
        ("d20+5 w/ adv", [4, 17], 22),
        ("2d6 discard lowest", [5, 3], 5),
        ("d20 adv", [4, 17], 17),
        ("1d20 with disadvantage +2", [4, 17], 6),
        ("d6!", [6, 6, 2], 14),
        ("3d6!kh1", [6, 5, 6, 1, 4], 10),
    ],
)
def test_notation_adds_up(text, faces, total):
    with scripted(*faces) as dice:
        assert parse(text).roll(dice).total == total


@pytest.mark.parametrize(
    ("text", "face", "comes_up"),
    [("2-in-6", 2, True), ("2 IN 6", 3, False), ("30%", 30, True), ("30 %", 31, False), ("1in20", 1, True)],
)
def test_a_chance_comes_up_on_its_number_or_less(text, face, comes_up):
    with scripted(face) as dice:
        assert parse(text).roll(dice).passed is comes_up


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("2d6 khopesh", "khopesh"),
        ("2d6 Xanthos attacks", "Xanthos attacks"),
        ("3d6 x 10 ft away", "ft away"),
        ("d20+1 # 2nd try", "2nd try"),
        ("2-in-6 ναῦς", "ναῦς"),
        ("d6 Exploding barrel", "Exploding barrel"),
        ("d6 half-giants", "half-giants"),
        ("d6 adventurers", "adventurers"),
        ("d6 to keep the gate", "to keep the gate"),
        ("d20 # minus the shield", "minus the shield"),
        ("d6 in 2 days", "in 2 days"),
    ],
)
def test_words_after_the_dice_are_a_comment(text, comment):
    assert parse(text).comment == comment


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("8d100k4", "“k4” after “8d100”"),
        ("4d6 k3", "“k3” after “4d6”"),
        ("4d6pl1", "“pl1”"),
        ("1d6e6", "“e6”"),
        ("3d6!>4", "“>4”"),
        ("2d6/2", "“/2”"),
        ("2d6 d6", "“d6”"),
        ("2d6 + str", "“str” after “2d6 +”"),
        ("2d6+", "must follow “2d6+”"),
        ("d20 with +2", "“with +2”"),
        ("d20 at -2", "“at -2”"),
        ("d20 take away 2", "“take away 2”"),
        ("2d6 higher", "“higher”"),
        ("2d6 half", "“half”"),
        ("d6 exploding", "“exploding”"),
        ("2d6 advantage", "“advantage”"),
        ("2d6 keep 1", "“keep 1”"),
        ("2d6 (keep highest)", "“(keep highest)”"),
        ("d20 minus armour", "“armour” after “d20 minus”"),
        ("2d6 reroll ones", "“reroll ones”"),
        ("2d6 halved", "“halved”"),
        ("d6 drop lowest", "keep from 1 to 1"),
        ("fire", "at the start"),
        ("7", "no dice"),
        ("101d6", "1 to 100 dice"),
        ("d1", "2 to 10,000 sides"),
        ("2d6kh3", "keep from 1 to 2"),
        ("7-in-6", "not a chance"),
    ],
)
def test_anything_else_is_refused_with_the_place_named(text, named):
    with pytest.raises(RefusalError) as refusal:
        parse(text)
    assert named in str(refusal.value)


def test_exploding_dice_stop():
    with scripted(*[6] * (MOST_EXPLOSIONS + 1)) as dice:
        assert parse("d6!").roll(dice).total == 6 * (MOST_EXPLOSIONS + 1)


@given(st.text("0123456789dkhl%!x*+- in#", max_size=14) | st.text(max_size=20))
def test_any_text_rolls_or_is_refused(text):
    ones = Tape([], lambda question: Answer(question, (1,) * question.count))
    with contextlib.suppress(RefusalError):
        assert isinstance(parse(text).roll(ones).total, int)


@pytest.mark.parametrize(("typed", "sides", "face"), [(" 6 ", 6, 6), ("0", 10, 10), ("00", 100, 100), ("07", 100, 7)])
def test_a_face_is_typed_as_the_die_shows_it(typed, sides, face):
    assert read_face(typed, sides) == face
