"""What sort of place each is, what is near it, and which towns are tied to which."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from voyages.rules.chart import TOWNS, Chart, Site, Terrain
from voyages.rules.hexes import Hex
from voyages.rules.stocking.lots import Lots

# A lair's sort is one of `tables.BELOW`.
TOWN, WILD, WATER, HAMLET, WEIRD = "town", "wild", "water", "hamlet", "weird"
NEARBY = 20  # hexes


@dataclass(frozen=True)
class Subject:
    """A place that is to be stocked."""

    name: str
    hex: Hex
    sort: str
    kind: str = field(compare=False)  # as the map has it
    rank: int = field(default=3, compare=False)

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"{self.hex} {self.name}"


def is_ground(chart: Chart, hex: Hex) -> bool:
    return chart.terrain(hex) not in (None, Terrain.SEA, Terrain.STRAIT, Terrain.LAKE)


def is_unclaimed(chart: Chart, hex: Hex) -> bool:
    """Land with no name. A hex that a book covers and leaves empty is meant to be empty."""
    is_in_a_book = any(book.covers(book.in_the_book(hex), book.lettered) for book in chart.numberings)
    return is_ground(chart, hex) and not (chart.obvious_at(hex) or is_in_a_book)


class Geography:
    """Hidden sites are left out, since stocking adds them and must not be changed by them."""

    def __init__(self, chart: Chart, seed: int, ruled: Iterable[str]) -> None:
        self.chart, self.seed = chart, seed
        self.ruled = frozenset(ruled)  # the names of places that myth gives a ruler

    @cached_property
    def named(self) -> list[Subject]:
        sites = sorted((site for site in self.chart.sites if not site.hidden), key=lambda site: (site.hex, site.name))
        return [self.subject(site) for site in sites]

    def subject(self, site: Site) -> Subject:
        return Subject(site.name, site.hex, self._sort(site), site.kind, site.rank)

    def _sort(self, site: Site) -> str:
        if site.kind in ("water", "cave", "tomb"):
            return site.kind
        if site.kind in (*TOWNS, "sanctuary"):
            return HAMLET if site.hidden else TOWN
        has_a_town = any(other.kind in TOWNS for other in self.chart.obvious_at(site.hex))
        is_one_people = site.name in self.ruled or (self.is_by_the_sea(site.hex) and not has_a_town)
        return TOWN if site.kind == "island" and is_one_people else WILD

    def is_by_the_sea(self, hex: Hex) -> bool:
        return any(map(self.chart.sailable, (hex, *hex.neighbours())))

    def is_a_country(self, subject: Subject) -> bool:
        """An island so large that its name stands far inland."""
        return subject.kind == "island" and subject.sort == WILD and not self.is_by_the_sea(subject.hex)

    def in_words(self, subject: Subject) -> str:
        """For a row that speaks of one spot."""
        if self.is_a_country(subject):
            return f"the heart of {subject}"
        return f"the {subject.name.removeprefix('The ')}" if subject.sort == WATER else subject.name

    def traits(self, subject: Subject) -> frozenset[str]:
        """Those of the rows that may be dealt to it."""
        if subject.kind == "peak":
            return frozenset({"peak"})
        terrain = self.chart.terrain(subject.hex)
        is_so = {
            "coast": self.is_by_the_sea(subject.hex),
            "inland": not self.is_by_the_sea(subject.hex) and subject.kind != "island",
            "island": subject.kind == "island" or terrain is Terrain.ISLAND,
            "palace": subject.kind in ("palace", "citadel"),
            "holy": subject.kind == "sanctuary",
            subject.sort: True,
        }
        return frozenset(trait for trait in is_so if is_so[trait])

    def near(self, hex: Hex, sort: str) -> list[Subject]:
        """The named places of one sort in other hexes, the nearest first."""
        across, down = hex.col // NEARBY, hex.row // NEARBY
        squares = product(range(across - 1, across + 2), range(down - 1, down + 2))
        found = (each for square in squares for each in self._squares.get((sort, *square), ()))
        reached = sorted((hex.distance(each.hex), each.key, each) for each in found if each.hex != hex)
        return [each for distance, _, each in reached if distance <= NEARBY]

    def partners(self, town: Subject) -> list[Subject]:
        return [first if second == town else second for first, second in self._pairs if town in (first, second)]

    @cached_property
    def _pairs(self) -> list[tuple[Subject, Subject]]:
        """Each town is tied to one that is near, and if it can be, to one that has no other tie."""
        pairs, tied = [], set[Subject]()
        for town in Lots(self.seed, "ties").shuffled(each for each in self.named if each.sort == TOWN):
            if town not in tied and (near := self.near(town.hex, TOWN)[:5]):
                other = Lots(self.seed, "tie", town.key).pick([each for each in near if each not in tied] or near)
                pairs.append((town, other))
                tied |= {town, other}
        return pairs

    @cached_property
    def _squares(self) -> dict[tuple[str, int, int], list[Subject]]:
        squares = defaultdict(list)
        for each in dict.fromkeys(self.named):
            squares[each.sort, each.hex.col // NEARBY, each.hex.row // NEARBY].append(each)
        return squares
