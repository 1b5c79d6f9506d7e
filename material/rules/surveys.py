"""A map as a file has it, before its words are understood."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, groupby, zip_longest

from campaign.rules.refusal import RefusalError
from material.rules import legend
from material.rules.files import Source
from material.rules.limits import MOST_HEXES, at_line, at_most
from voyages.rules.chart import HOLE, LETTERS, TOWNS, Chart, River, Site
from voyages.rules.hexes import Hex
from voyages.rules.numbering import Numbering

FARTHEST = 9999
MOST_SPREAD = 4 * MOST_HEXES  # hexes and holes together
MOST_STEPS = 100_000  # of rivers and roads
MOST_SITES = 20_000
MOST_NAMES = 100  # on one hex


@dataclass
class Survey:
    source: Source
    terms: dict[Hex, tuple[str, ...]] = field(default_factory=dict)
    labels: dict[Hex, list[str]] = field(default_factory=dict)
    hidden: set[tuple[Hex, str]] = field(default_factory=set)
    notes: dict[Hex, str] = field(default_factory=dict)
    rivers: list[River] = field(default_factory=list)
    roads: list[tuple[Hex, ...]] = field(default_factory=list)
    steps: int = 0
    numbering: Numbering | None = None  # the file's own, if its hexes had to be given other numbers

    def label(self, hex: Hex, name: str, hidden: bool = False) -> None:
        if len(name := " ".join(name.split())) > 80:
            self.note(hex, name)
        if name and name[:80] not in self.labels.setdefault(hex, []):
            self.labels[hex].append(name[:80])
            at_most(len(self.labels[hex]), MOST_NAMES, f"names on hex {hex}")
        if hidden:
            self.hidden.add((hex, name[:80]))

    def note(self, hex: Hex, text: str) -> None:
        if text:
            self.notes[hex] = f"{self.notes.get(hex, '')}\n{text}".strip()
            at_most(len(self.notes[hex]), 10_000, f"characters of notes on hex {hex}")

    def path(self, points: list[Hex], river: bool, name: str = "") -> None:
        """Its points need not be neighbours, nor on the map."""
        way = points[:1]
        for point in points[1:]:
            self.steps += way[-1].distance(point)
            at_most(self.steps, MOST_STEPS, "hexes of river and road")
            way += way[-1].line_to(point)
        for on_map, run in groupby(way, self.terms.__contains__):
            if on_map and len(hexes := tuple(run)) > 1:
                self.rivers.append(River(name[:80], hexes)) if river else self.roads.append(hexes)

    def unknown(self) -> dict[str, int]:
        """Each term that Naus has no meaning for, and how many hexes have it."""
        terms = Counter[str]()
        for each, count in Counter(self.terms.values()).items():
            terms.update(dict.fromkeys(each, count))
        return {term: count for term, count in terms.most_common() if not legend.is_known(term)}

    def chart(self, meanings: Mapping[str, str]) -> Chart:
        if not self.terms:
            raise RefusalError(
                "Line 1: there are no hexes here. Naus reads Text Mapper, Worldographer and CSV hex keys."
            )
        cols, rows = zip(*self.terms, strict=True)
        across, down = range(min(cols), max(cols) + 1), range(min(rows), max(rows) + 1)
        at_most(len(across) * len(down), MOST_SPREAD, "hexes and gaps between its farthest corners")
        letter = cache(lambda terms: LETTERS[legend.terrain_of(terms, meanings)])
        grid = [[HOLE] * len(across) for _ in down]
        for (col, row), terms in self.terms.items():
            grid[row - down.start][col - across.start] = letter(terms)
        sites = tuple(self._sites())
        at_most(len(sites), MOST_SITES, "sites")
        name, first = self.source.name or "Pasted map", next(iter(self.terms))
        lines = tuple(map("".join, grid))
        chart = Chart(name, across.start, down.start, lines, tuple(self.rivers), sites, "", first, tuple(self.roads))
        own = self.numbering and self.numbering.around(map(self.numbering.in_the_book, self.terms))
        return with_a_start(replace(chart, numberings=(own,) if own else ()))

    def _sites(self) -> Iterable[Site]:
        kinds_in = cache(legend.kinds_in)
        for hex, terms in self.terms.items():
            names, kinds = self.labels.get(hex, []), kinds_in(terms)
            for name, (word, kind) in zip_longest(names, kinds[: len(names) or 1], fillvalue=("", "")):
                kind = kind or ("water" if legend.terrain_of(terms, {}) in ("sea", "strait", "lake") else "landmark")
                name = name if isinstance(name, str) else word.capitalize()
                yield Site(name, kind, hex, 2 if kind in TOWNS else 3, (hex, name) in self.hidden)


def on_the_sheet(line: int, col: int, row: int) -> Hex:
    if max(abs(col), abs(row)) > FARTHEST:
        raise at_line(line, f"a hex's column and row are at most {FARTHEST:,}.")
    return Hex(col, row)


def with_a_start(chart: Chart) -> Chart:
    """A ship lies first off a town, or off any shore, or anywhere."""
    off_towns = (near for site in chart.sites if site.kind in TOWNS for near in site.hex.neighbours())
    choices = chain(filter(chart.sailable, off_towns), filter(chart.sailable, chart.hexes()), chart.hexes())
    return replace(chart, start=next(choices))
