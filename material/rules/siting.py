"""Where a book's hexes fall on a map, and a map for a book that has none."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from campaign.rules.finders import name_key
from campaign.rules.refusal import RefusalError
from material.rules import legend
from material.rules.books import is_only_terrain
from material.rules.keys import KeyEntry
from material.rules.limits import MOST_HEXES, at_most
from material.rules.surveys import with_a_start
from voyages.rules.chart import LETTERS, Chart, Terrain
from voyages.rules.finders import numbers_in
from voyages.rules.hexes import Hex
from voyages.rules.numbering import Numbering, matched, meant, written

MOST_TRIED = 12  # places, for a pair that agree
_VAST = ("island", "water")  # a name that lies over many hexes marks none of them


def known_places(entries: Sequence[KeyEntry], chart: Chart, layouts: Sequence[str]) -> list[tuple[KeyEntry, str]]:
    """One or two entries that the map has by name, with those names: the two that most of the others agree with."""
    sites = {name_key(site.name): site for site in reversed(chart.sites) if site.kind not in _VAST}
    shared = [(entry, sites[key]) for entry in entries if (key := name_key(entry.name)) in sites][:MOST_TRIED]
    matches = [(entry.hex, site.hex) for entry, site in shared if entry.hex]
    best, most = [0] if shared else [], 0
    for pair in combinations(range(len(matches)), 2):
        try:
            numbering = matched([matches[place] for place in pair], layouts)
        except RefusalError:
            continue
        if (agreeing := sum(numbering.on_the_map(number) == hex for number, hex in matches)) > most:
            best, most = list(pair), agreeing
    return [(shared[place][0], shared[place][1].name) for place in best]


def chart_for(name: str, entries: Sequence[KeyEntry], numbering: Numbering) -> Chart:
    """Land as far as the book keys it, and sea all round. A hex that is headed by its terrain has that."""
    placed = {hex: entry for entry in entries if entry.hex and (hex := numbering.on_the_map(entry.hex))}
    if not placed:
        raise RefusalError("It keys no hexes, so no map can be made for it. Choose one that the campaign has.")
    cols, rows = zip(*placed, strict=True)
    across, down = range(min(cols) - 1, max(cols) + 2), range(min(rows) - 1, max(rows) + 2)
    at_most(len(across) * len(down), MOST_HEXES, "hexes between its farthest corners")

    def terrain(hex: Hex) -> Terrain:
        if hex in placed and is_only_terrain(placed[hex].name):
            return legend.terrain_of([placed[hex].name], {})
        return Terrain.PLAIN if hex.col in across[1:-1] and hex.row in down[1:-1] else Terrain.SEA

    lines = tuple("".join(LETTERS[terrain(Hex(col, row))] for col in across) for row in down)
    return with_a_start(Chart(name, across.start, down.start, lines, (), (), "", next(iter(placed))))


def needs_keeping(numbering: Numbering, numbers: Collection[Hex], others: Sequence[Numbering]) -> bool:
    """Whether the map would mistake any of the book's numbers without it."""
    return any(meant(others, number, numbering.lettered) != numbering.on_the_map(number) for number in numbers)


def renumbered(text: str, numbering: Numbering, chart: Chart, forcing: bool = True) -> str:
    """With each of the book's hex numbers spelt so that it leads to its own hex.

    Four digits gain a dot. One that another book has taken becomes a forced link, if the text is one that can hold it.
    """
    return "".join(_renumbered(piece, numbering, chart, forcing) for piece in text.splitlines(keepends=True))


def _renumbered(line: str, numbering: Numbering, chart: Chart, forcing: bool) -> str:
    for start, end, hex, spelling in sorted(_mistaken(line, numbering, chart), reverse=True):
        is_linked = re.search(r"\[\[[^\]]*$", line[max(start - 200, 0) : start])
        bar = r"\|" if line.startswith("|") else "|"
        if spelling:
            line = f"{line[:start]}{spelling}{line[end:]}"
        elif is_linked and line.endswith("[[", 0, start):
            line = f"{line[:start]}{hex}{line[end:]}"
        elif forcing and not is_linked:
            line = f"{line[:start]}[[{hex}{bar}{line[start:end]}]]{line[end:]}"
    return line


def _mistaken(line: str, numbering: Numbering, chart: Chart) -> Iterator[tuple[int, int, Hex, str]]:
    """Where each stands, the hex that it means, and the spelling that would do if any would."""
    for each in numbers_in(line, numbering.lettered):
        hex = numbering.on_the_map(each.number)
        if not hex or hex not in chart or each.lettered != numbering.lettered:
            continue
        as_dotted = meant(chart.numberings, each.number, each.lettered) if max(each.number) < 100 else each.number
        if (each.number if each.is_plain else as_dotted) != hex:
            start = each.start + len(re.match(r"(?i:hex(?:es)? )?", line[each.start :])[0])  # type: ignore[index]
            yield start, each.end, hex, written(each.number, each.lettered) if as_dotted == hex else ""
