"""Where each name goes, and from which zoom it shows, so that no two collide."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from voyages.drawing.geometry import ROW, Point, hex_near
from voyages.rules.chart import Chart, Terrain

# The height of a hex on screen, in pixels, at which each zoom level starts. map.js has the same list.
LEVELS = (3, 5.5, 8, 12, 17, 24, 34, 48, 72, 115)
FIRST_LEVEL = {1: 0, 2: 2, 3: 5}
AIR = 3  # Pixels kept clear around a name.
SQUARE = 4 * ROW
MOST_REMEMBERED = 4096  # Names at one zoom each, at about 4 KB.
# What is unknown is as dark as the sea, and takes the same pale letters.
WETNESS: dict[Terrain | None, float] = {
    None: 1,
    Terrain.SEA: 1,
    Terrain.LAKE: 1,
    Terrain.ISLAND: 0.55,
    Terrain.STRAIT: 0.5,
}

Box = tuple[float, float, float, float]
Side = tuple[int, int]  # -1, 0 or 1, across and down.

CENTRED = (0, 0)
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (1, 1), (-1, -1), (-1, 1))


class Fit(Enum):
    BESIDE = auto()  # Next to its point.
    AFLOAT = auto()  # Centred, from the zoom at which it fits on the water.
    ISLAND = auto()  # Centred if it fits on the land, else just off the shore.


@dataclass(frozen=True)
class Name:
    text: str
    point: Point
    rank: int
    style: str
    width: float  # In pixels, as is the height.
    height: float
    fit: Fit
    mark: str


@dataclass(frozen=True)
class Label:
    name: Name
    level: int
    point: Point
    side: Side

    @property
    def middle(self) -> Point:
        """In pixels from the point."""
        name, (across, down) = self.name, self.side
        standoff = (7 if name.mark else 3) * (0.6 if across and down else 1)
        return across * (standoff + name.width / 2), down * (standoff + name.height / 2)

    def box(self, level: int) -> Box:
        """In SVG units. It includes the point, so labels that are clear at one zoom are clear at every closer one."""
        name, (x, y), unit = self.name, self.middle, ROW / LEVELS[level]
        across, down, mark = name.width / 2 + AIR, name.height / 2 + AIR / 2, 5 if name.mark else 0
        return (
            self.point[0] + min(x - across, -mark) * unit,
            self.point[1] + min(y - down, -mark) * unit,
            self.point[0] + max(x + across, mark) * unit,
            self.point[1] + max(y + down, mark) * unit,
        )

    def wetness(self, chart: Chart, level: int) -> float:
        """The share of the name that lies over the sea."""
        (x, y), (across, down), unit = self.point, self.middle, ROW / LEVELS[level]
        samples = [(x + (across + self.name.width * step / 8) * unit, y + down * unit) for step in range(-4, 5)]
        return sum(WETNESS.get(chart.terrain(hex_near(sample)), 0) for sample in samples) / len(samples)


class _Choice(NamedTuple):
    label: Label
    covers: Box
    straddle: float  # How badly it lies across the coastline.


class _Boxes:
    """Boxes filed under the squares that they touch, so that a name is tried only against its neighbours."""

    def __init__(self) -> None:
        self.by_square: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def add(self, box: Box) -> None:
        for square in _squares(box):
            self.by_square[square].append(box)

    def touching(self, box: Box) -> Iterator[Box]:
        """One that lies in several squares may come more than once."""
        return (other for square in _squares(box) for other in self.by_square.get(square, ()) if _overlap(box, other))


def _squares(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(edge // SQUARE) for edge in box)
    return product(range(left, right + 1), range(top, bottom + 1))


def place(chart: Chart, names: list[Name], sheet: Box) -> list[Label]:
    """Earlier names choose first. A name with no room at any zoom is left out."""
    taken, points = [_Boxes() for _ in LEVELS], _Boxes()
    for name in names:
        points.add((*name.point, *name.point))
    labels: list[Label] = []
    for name in names:
        for label in _choices(chart.bare, name, points):
            levels = range(label.level, len(LEVELS))
            clear = not any(any(taken[level].touching(label.box(level))) for level in levels)
            if clear and _inside(label.box(label.level), sheet):
                labels.append(label)
                for level in levels:
                    taken[level].add(label.box(level))
                break
    return labels


def _choices(chart: Chart, name: Name, points: _Boxes) -> Iterator[Label]:
    """The widest zoom first; at each, the side that hides fewest places and keeps off the coastline."""

    def clutter(choice: _Choice) -> float:
        others = [box[:2] for box in points.touching(choice.covers)]
        hidden = sum(math.dist(point, name.point) < 12 * ROW for point in others) - (name.point in others)
        return hidden + choice.straddle + 0.2 * all(choice.label.side)

    first = FIRST_LEVEL.get(name.rank, FIRST_LEVEL[3])
    # A sailor needs the islands sooner than the villages.
    for level in range(min(first, FIRST_LEVEL[3] - 1) if name.fit is Fit.ISLAND else first, len(LEVELS)):
        centred, beside = _possible(chart, name, level)
        yield from centred
        yield from (choice.label for choice in sorted(beside, key=clutter))


@lru_cache(maxsize=MOST_REMEMBERED)
def _possible(chart: Chart, name: Name, level: int) -> tuple[list[Label], list[_Choice]]:
    """Where the land and sea let a name go at one zoom. No other name changes this, so keying a site reuses it."""
    centred, last = Label(name, level, name.point, CENTRED), level == len(LEVELS) - 1
    if name.fit is Fit.AFLOAT:
        return [centred] * (last or centred.wetness(chart, level) > 0.85), []
    if name.fit is Fit.BESIDE:
        return [], [_weighed(chart, Label(name, level, name.point, side)) for side in SIDES]
    off_shore = (Label(name, level, _off_shore(chart, name.point, side), side) for side in SIDES)
    afloat = [_weighed(chart, label) for label in off_shore if last or label.wetness(chart, level) > 0.7]
    return [centred] * (centred.wetness(chart, level) < 0.25), afloat


def _weighed(chart: Chart, label: Label) -> _Choice:
    covers = label.box(label.level if label.name.fit is Fit.ISLAND else max(label.level, FIRST_LEVEL[3] + 1))
    wet = [label.wetness(chart, level) for level in range(label.level, len(LEVELS), 2)]
    return _Choice(label, covers, 3 * sum(min(share, 1 - share) for share in wet) / len(wet))


def _off_shore(chart: Chart, point: Point, side: Side) -> Point:
    """The first water on that side of the island, or the point itself if there is none nearby."""

    def along(reach: int) -> Point:
        return point[0] + side[0] * reach / math.hypot(*side), point[1] + side[1] * reach / math.hypot(*side)

    for reach in range(16, 4 * ROW, 8):
        if chart.sailable(hex_near(along(reach))):
            return along(reach + 7)
    return point


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _inside(box: Box, sheet: Box) -> bool:
    return sheet[0] <= box[0] and sheet[1] <= box[1] and box[2] <= sheet[2] and box[3] <= sheet[3]
