"""How a book numbers the hexes of a map that Naus numbers its own way.

Naus writes four digits. So on a map that has a book's numbering, a number with a dot or a letter is the book's.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from voyages.rules.hexes import Hex

ODD, EVEN, TWOS, ODD_TURNED, EVEN_TURNED = "odd", "even", "twos", "odd-turned", "even-turned"
LAYOUTS = {
    ODD: "Odd columns stand higher",
    EVEN: "Even columns stand higher",
    TWOS: "Rows go by twos: A2, B3, A4",
    ODD_TURNED: "Row first, and odd columns higher",
    EVEN_TURNED: "Row first, and even columns higher",
}
MARGIN = 2  # hexes around those that a book keys, which its text may still speak of
LETTERED = r"[A-Z]{1,2}[0-9]{1,2}"
_WRITTEN = re.compile(r"(?:hex ?)?(?:([a-z]{1,2})[- ]?([0-9]{1,3})|([0-9]{1,4})[., ]([0-9]{1,4})|([0-9]{2})([0-9]{2}))")

Match = tuple[Hex, Hex]  # a hex as the book numbers it, and as the map does


@dataclass(frozen=True)
class Numbering:
    layout: str = ODD
    across: int = 0  # columns from the book's hex to the map's
    down: int = 0  # half rows
    lettered: bool = False
    # The least and the most of the two parts of its numbers.
    firsts: tuple[int, int] = (0, 99)
    seconds: tuple[int, int] = (0, 99)

    def on_the_map(self, number: Hex) -> Hex | None:
        """None if no hex can have that number, as where rows go by twos."""
        col, half = _placed(number, self.layout)
        col, half = col + self.across, half + self.down
        row, spare = divmod(half + col % 2, 2)
        return None if spare else Hex(col, row)

    def in_the_book(self, hex: Hex) -> Hex:
        col, half = _placed(hex, ODD)
        col, half = col - self.across, half - self.down
        row = half if self.layout == TWOS else (half - _placed_in(col, 0, self.layout)) // 2
        return Hex(row, col) if self.layout in (ODD_TURNED, EVEN_TURNED) else Hex(col, row)

    def covers(self, number: Hex, lettered: bool) -> bool:
        within = self.firsts[0] <= number.col <= self.firsts[1] and self.seconds[0] <= number.row <= self.seconds[1]
        return within and lettered == self.lettered

    def around(self, numbers: Iterable[Hex]) -> "Numbering":
        """For no more of the map than these, and a little beyond."""
        firsts, seconds = zip(*numbers, strict=True)
        return replace(self, firsts=_reach(firsts, int(self.lettered)), seconds=_reach(seconds, 0))


def written(number: Hex, lettered: bool) -> str:
    """`03.07` or `C7`"""
    if not lettered:
        return str(number) if "." in str(number) else f"{number.col:02}.{number.row:02}"
    first, second = divmod(number.col - 1, 26)
    letters = [first - 1, second] if first else [second]
    return "".join(chr(ord("A") + letter) for letter in letters) + str(number.row)


def read_number(text: str) -> Hex | None:
    """A hex's number, however a book spells it. Column A is 1."""
    found = _WRITTEN.fullmatch(text.strip().lower())
    if not found:
        return None
    letters, *digits = found.groups()
    parts = [int(part) for part in digits if part]
    if letters:
        return Hex(reduce(lambda col, letter: 26 * col + ord(letter) - ord("a") + 1, letters, 0), parts[0])
    return Hex(*parts)


def meant(numberings: Sequence[Numbering], number: Hex, lettered: bool) -> Hex | None:
    """The hex that a dotted or a lettered number means. Of two books that have that number, it is the first's."""
    book = next((each for each in numberings if each.covers(number, lettered)), None)
    if book:
        return book.on_the_map(number)
    return None if lettered else number


def numbers_of(numberings: Sequence[Numbering], hex: Hex) -> list[str]:
    """What the books call this hex, where that is not what the map does."""
    numbers = ((each.in_the_book(hex), each) for each in numberings)
    return list(
        dict.fromkeys(
            written(number, book.lettered)
            for number, book in numbers
            if book.covers(number, book.lettered) and (book.lettered or number != hex)
        )
    )


def usual_layout(numbers: Iterable[Hex], lettered: bool) -> str:
    """A few hexes may have like sums by chance, so it takes several to show that rows go by twos."""
    numbers = set(numbers)
    by_twos = len({sum(number) % 2 for number in numbers}) == 1 and len(numbers) > (4 if lettered else 11)
    return TWOS if by_twos else ODD


def as_numbered(layout: str, first: Hex) -> Numbering:
    """The nearest that a map can come to the book's own numbers, for one that is made to hold the book."""
    if layout == TWOS:
        return Numbering(layout, down=sum(first) % 2)
    return Numbering(layout, across=1, down=-1) if layout in (EVEN, EVEN_TURNED) else Numbering(layout)


def matched(matches: Sequence[Match], layouts: Sequence[str]) -> Numbering:
    """The first of these layouts in which every match holds."""
    number, hex = matches[0]
    for layout in layouts:
        (col, half), (map_col, map_half) = _placed(number, layout), _placed(hex, ODD)
        numbering = Numbering(layout, map_col - col, map_half - half)
        if all(numbering.on_the_map(each) == there for each, there in matches):
            return numbering
    other, there = matches[-1]
    falls = matched(matches[:1], layouts[:1]).on_the_map(other)
    apart = f"falls on {falls}, {counted(falls.distance(there), 'hex', 'hexes')} from {there}" if falls else "is no hex"
    raise RefusalError(f"The two places do not agree: going by the first, the second {apart}. Match only one.")


def _placed(number: Hex, layout: str) -> tuple[int, int]:
    """Its column, and how many half rows down it lies."""
    col, row = number[::-1] if layout in (ODD_TURNED, EVEN_TURNED) else number
    return col, _placed_in(col, row, layout)


def _placed_in(col: int, row: int, layout: str) -> int:
    if layout == TWOS:
        return row
    return 2 * row + col % 2 if layout in (EVEN, EVEN_TURNED) else 2 * row - col % 2


def _reach(parts: Sequence[int], least: int) -> tuple[int, int]:
    return max(min(parts) - MARGIN, least), min(max(parts) + MARGIN, 99)
