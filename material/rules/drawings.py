"""What the map editor sends."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from campaign.rules.refusal import RefusalError
from campaign.rules.words import printable
from material.rules.limits import MOST_HEXES, at_most
from material.rules.nesting import read_json
from material.rules.surveys import FARTHEST, MOST_SITES, MOST_SPREAD, with_a_start
from voyages.rules.chart import HOLE, KINDS, LETTERS, Chart, River, Site
from voyages.rules.hexes import Hex

GARBLED = "The editor's drawing could not be read. Reload the page."


@dataclass(frozen=True)
class Drawing:
    chart: Chart
    ids: list[str]  # of each site; blank for a new one


def read_drawing(text: str) -> Drawing:
    try:
        data = read_json(text)
        rows, (left, top) = tuple(data["rows"]), _hex([data["left"], data["top"]])
        _hex([left + len(rows[0]), top + len(rows)])
        letters = "".join(rows)
        at_most(len(letters), MOST_SPREAD, "hexes and gaps")
        at_most(len(letters) - letters.count(HOLE), MOST_HEXES, "hexes")
        at_most(len(data["sites"]), MOST_SITES, "sites")
        rivers = tuple(River(_name(name), _way(hexes)) for name, hexes in data["rivers"])
        sites = tuple(Site(_name(s["name"]), s["kind"], _hex(s["at"]), 3, bool(s["hidden"])) for s in data["sites"])
        ids = [str(site["uid"]) for site in data["sites"]]
        chart = Chart("", left, top, rows, rivers, sites, "", _hex(data["start"]), tuple(map(_way, data["roads"])))
    except (KeyError, IndexError, TypeError, ValueError):
        raise RefusalError(GARBLED) from None
    known = {*LETTERS.values(), HOLE}
    if (
        len(set(map(len, rows))) != 1
        or not set(letters) <= known
        or not letters.strip(HOLE)
        or any(site.kind not in KINDS for site in sites)
    ):
        raise RefusalError(GARBLED)
    if nameless := next((site for site in sites if not site.name), None):
        raise RefusalError(f"The site in hex {nameless.hex} needs a name.")
    if stray := next(
        (hex for hex in (*chart.road_hexes, *chart.river_hexes, *(s.hex for s in sites)) if hex not in chart), None
    ):
        raise RefusalError(f"Hex {stray} has a road, river or site, but no terrain.")
    return Drawing(chart if chart.start in chart else with_a_start(chart), ids)


def read_strokes(text: str) -> dict[str, set[Hex]]:
    """The hexes painted with each table; with none, under a blank."""
    try:
        return {table: set(map(_hex, hexes)) for table, hexes in read_json(text).items()}
    except (AttributeError, TypeError, ValueError):
        raise RefusalError(GARBLED) from None


def blank_chart(name: str, across: int, down: int) -> Chart:
    at_most(across * down, MOST_HEXES, "hexes")
    return Chart(name, 1, 1, ("~" * across,) * down, (), (), "", Hex((across + 1) // 2, (down + 1) // 2))


def _hex(pair: Any) -> Hex:
    if not all(type(number) is int and abs(number) <= FARTHEST for number in pair):
        raise ValueError
    return Hex(*pair)


def _way(pairs: Any) -> tuple[Hex, ...]:
    way = tuple(map(_hex, pairs))
    if len(way) < 2 or any(a.distance(b) != 1 for a, b in pairwise(way)):
        raise ValueError
    return way


def _name(text: str) -> str:
    return " ".join(printable(text).encode().decode().split())[:80]
