"""A book's own hex numbers, on a map that has others."""

from dataclasses import replace

import pytest

from campaign.rules.refusal import RefusalError
from voyages.rules import numbering
from voyages.rules.chart import shipped_chart
from voyages.rules.finders import find_spellings, hexes_finder, spellings
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction, Hex
from voyages.rules.numbering import EVEN, LAYOUTS, ODD, TWOS, as_numbered, matched

KNOSSOS = Hex(60, 71)
BOOK = matched([(Hex(5, 3), KNOSSOS)], [ODD]).around([Hex(1, 1), Hex(9, 6)])
LETTERED = replace(matched([(Hex(2, 3), KNOSSOS)], [ODD]), lettered=True).around([Hex(1, 1), Hex(5, 5)])


@pytest.mark.parametrize("known", [KNOSSOS, Hex(61, 71)])
@pytest.mark.parametrize(
    ("layout", "north_east", "south"),
    [
        ("odd", Hex(6, 2), Hex(5, 4)),
        ("even", Hex(6, 3), Hex(5, 4)),
        ("twos", Hex(6, 2), Hex(5, 5)),
        ("odd-turned", Hex(4, 4), Hex(6, 3)),
        ("even-turned", Hex(5, 4), Hex(6, 3)),
    ],
)
def test_neighbours_in_the_book_are_neighbours_on_the_map(known, layout, north_east, south):
    book = matched([(Hex(5, 3), known)], [layout])
    assert book.on_the_map(north_east) == known.step(Direction.NE)
    assert book.on_the_map(south) == known.step(Direction.S)
    assert [book.in_the_book(known.step(way)) for way in (Direction.NE, Direction.S)] == [north_east, south]


def test_a_second_place_tells_which_columns_stand_higher():
    east = KNOSSOS.step(Direction.NE)
    assert matched([(Hex(5, 3), KNOSSOS), (Hex(6, 3), east)], list(LAYOUTS)).layout == EVEN
    assert matched([(Hex(5, 3), KNOSSOS), (Hex(6, 2), east)], list(LAYOUTS)).layout == ODD


def test_two_places_that_cannot_both_be_right_say_how_far_out_they_are():
    with pytest.raises(RefusalError, match="second falls on 6072, 4 hexes from 6076"):
        matched([(Hex(5, 3), KNOSSOS), (Hex(5, 4), Hex(60, 76))], list(LAYOUTS))


def test_between_rows_that_go_by_twos_there_is_no_hex():
    assert as_numbered(TWOS, Hex(1, 2)).on_the_map(Hex(1, 3)) is None


@pytest.mark.parametrize(("number", "hex"), [("C7", Hex(3, 7)), ("Z1", Hex(26, 1)), ("AB12", Hex(28, 12))])
def test_letters_are_columns(number, hex):
    assert (numbering.read_number(number), numbering.written(hex, lettered=True)) == (hex, number)


def test_a_dot_or_a_letter_makes_a_number_the_books():
    find = hexes_finder(lambda hex: True, books=[BOOK, LETTERED])
    text = "See 05.03, hex 0503, 40.40, the ogre of B4, vitamin B4 and hex Z9."
    assert sorted(span.value for span in find(text)) == ["0503", "4040", "6071", "6072"]
    assert [span.value for span in find_spellings(text)] == ["05.03", "0503", "40.40", "B4", "Z9"]


@pytest.mark.parametrize(
    ("typed", "hex"),
    [("05.03", KNOSSOS), ("hex 5.3", KNOSSOS), ("b3", KNOSSOS), ("0503", Hex(5, 3)), ("005.003", Hex(5, 3))],
)
def test_a_books_number_can_be_typed_for_a_place(typed, hex):
    assert locate(replace(shipped_chart("aegean"), numberings=(BOOK, LETTERED)), typed)[0] == hex


def test_a_hex_gives_up_the_spelling_that_a_book_has_taken():
    assert spellings(KNOSSOS, [BOOK])[:3] == ["6071", "60.71", "05.03"]
    assert spellings(Hex(5, 3), [BOOK]) == ["0503", "hex 0503"]
