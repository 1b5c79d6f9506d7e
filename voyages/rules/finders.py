"""Finding hex numbers and the names of sites in prose."""

import re
from collections.abc import Callable, Iterable, Iterator

from campaign.rules.finders import Names
from campaign.rules.spans import Finder, Span, Target, word_after, word_before
from voyages.rules.chart import Site
from voyages.rules.hexes import Hex

_NUMBER = re.compile(
    r"(?<![\w.,:/+−–-])(?P<hex>hex(?:es)? )?"
    r"(?:(?P<col>[0-9]{2})\.?(?P<row>[0-9]{2})|(?P<wide_col>[0-9]{3})\.(?P<wide_row>[0-9]{3}))"
    r"(?![\w%'′]|[.,:][0-9])",
    re.I,
)
_POINTS_TO_A_PLACE = {"at", "to", "see", "from", "near", "toward", "towards"}
# A unit or a plural, though not "is", "thus" or "across".
_MEASURES = re.compile(r"bc|bce|ad|feet|ft|men|people|cattle|gold|silver|gp|sp|dr|\w+[^sui]s")


def hexes_finder(is_on_the_map: Callable[[Hex], bool], map: str = "") -> Finder:
    """`map` is the id of the map that is meant, unless that is the company's."""

    def find(text: str) -> Iterator[Span]:
        for found in _NUMBER.finditer(text):
            hex = Hex(int(found["col"] or found["wide_col"]), int(found["row"] or found["wide_row"]))
            if _is_a_hex_number(text, found) and is_on_the_map(hex):
                yield Span(*found.span(), "hex", str(hex), target=page_of(str(hex), hex, map))

    return find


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


def spellings(hex: Hex) -> list[str]:
    """The ways in which a page may say that it is in this hex."""
    dotted = f"{hex.col:02}.{hex.row:02}"
    return [str(hex), dotted, f"hex {hex}", f"hex {dotted}"]
