"""Finding hex numbers and the names of sites in prose."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from campaign.rules.finders import Names
from campaign.rules.spans import Finder, Span, Target, word_after, word_before
from voyages.rules.chart import Site
from voyages.rules.hexes import Hex
from voyages.rules.numbering import LETTERED, Numbering, meant, numbers_of, read_number, written

_NUMBER = re.compile(
    r"(?<![\w.,:/+−–-])(?P<hex>hex(?:es)? )?"
    r"(?:(?P<col>[0-9]{2})\.?(?P<row>[0-9]{2})|(?P<wide_col>[0-9]{3})\.(?P<wide_row>[0-9]{3}))"
    r"(?![\w%'′]|[.,:][0-9])",
    re.I,
)
_LETTERED = re.compile(
    rf"(?:\b(?i:hex|hexes|at|to|see|from|near|towards?|of|in) |\()(?P<number>{LETTERED})(?![\w%'′]|[.,:/+][0-9])"
)
_POINTS_TO_A_PLACE = {"at", "to", "see", "from", "near", "toward", "towards"}
# A unit or a plural, though not "is", "thus" or "across".
_MEASURES = re.compile(r"bc|bce|ad|feet|ft|men|people|cattle|gold|silver|gp|sp|dr|\w+[^sui]s")


def hexes_finder(is_on_the_map: Callable[[Hex], bool], map: str = "", books: Sequence[Numbering] = ()) -> Finder:
    """`map` is the id of the map that is meant, unless that is the company's. `books` are its other numberings."""
    letters_too = any(book.lettered for book in books)

    def find(text: str) -> Iterator[Span]:
        for each in numbers_in(text, letters_too):
            hex = each.number if each.is_plain else meant(books, each.number, each.lettered)
            if hex and is_on_the_map(hex):
                yield Span(each.start, each.end, "hex", str(hex), target=page_of(str(hex), hex, map))

    return find


def find_spellings(text: str) -> Iterator[Span]:
    """For the links that are stored. Which hex a spelling means depends on the map, so it is the spelling that is."""
    for each in numbers_in(text, letters_too=True):
        yield Span(each.start, each.end, "hex", str(each))


class WrittenNumber(NamedTuple):
    start: int
    end: int
    number: Hex
    is_plain: bool  # it has four digits, as Naus writes them
    lettered: bool

    def __str__(self) -> str:
        return str(self.number) if self.is_plain else written(self.number, self.lettered)


def numbers_in(text: str, letters_too: bool) -> Iterator[WrittenNumber]:
    for found in _NUMBER.finditer(text):
        if _is_a_hex_number(text, found):
            number = Hex(int(found["col"] or found["wide_col"]), int(found["row"] or found["wide_row"]))
            yield WrittenNumber(*found.span(), number, "." not in found[0] or not found["col"], False)
    for found in _LETTERED.finditer(text) if letters_too else ():
        if lettered := read_number(found["number"]):
            yield WrittenNumber(*found.span("number"), lettered, False, True)


def _is_a_hex_number(text: str, found: re.Match[str]) -> bool:
    """Four bare digits are more often a year or a sum, unless something says that they are a place."""
    if found["hex"] or found[0].startswith("0"):
        return True
    if _MEASURES.fullmatch(word_after(text, found.end())):
        return False
    in_brackets = text[found.start() - 1 : found.start()] == "(" and text.startswith(")", found.end())
    return "." in found[0] or in_brackets or word_before(text, found.start()) in _POINTS_TO_A_PLACE


def site_names(sites: Iterable[Site], map: str = "") -> Names:
    """Of two sites with one name, the one that comes first is meant."""
    return Names(page_of(site.name, site.hex, map) for site in sites)


def page_of(name: str, hex: Hex, map: str = "") -> Target:
    return Target(name, "hex", query=f"?place={hex}&map={map}" if map else f"?place={hex}")


def spellings(hex: Hex, books: Sequence[Numbering] = ()) -> list[str]:
    """The ways in which a page may say that it is in this hex."""
    dotted = [written(hex, lettered=False)] if meant(books, hex, lettered=False) == hex else []
    theirs = (number for number in numbers_of(books, hex) if _means(books, number) == hex)
    numbers = [str(hex), *dotted, *theirs]
    return [*numbers, *(f"hex {number}" for number in numbers)]


def _means(books: Sequence[Numbering], spelling: str) -> Hex | None:
    number = read_number(spelling)
    return number and meant(books, number, spelling[0].isalpha())
