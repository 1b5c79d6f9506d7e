"""What can be seen on the way, and the chart that comes of it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from voyages.rules.chart import HOLE, LETTERS, Chart, River, Terrain
from voyages.rules.hexes import Hex

MOUNTAINS_SEEN_FROM = 4


def within(centre: Hex, radius: int) -> list[Hex]:
    cols, rows = (range(middle - radius, middle + radius + 1) for middle in centre)
    return [hex for hex in (Hex(col, row) for col in cols for row in rows) if centre.distance(hex) <= radius]


def in_sight(chart: Chart, track: Iterable[Hex], storm: bool = False) -> set[Hex]:
    """The hexes next to the track, and mountains farther off unless a storm hides them."""
    seen: set[Hex] = set()
    for hex in track:
        seen.update(near for near in within(hex, 1) if near in chart)
        if not storm:
            seen.update(far for far in within(hex, MOUNTAINS_SEEN_FROM) if chart.terrain(far) is Terrain.MOUNTAIN)
    return seen


def visited(chart: Chart, track: Collection[Hex], end: Hex) -> set[Hex]:
    """Whose features are learnt: the hexes passed through, and the shore where the day ends."""
    return {*track, *(near for near in within(end, 1) if chart.terrain(near) not in (None, Terrain.SEA))}


@lru_cache(maxsize=16)
def landmarked(chart: Chart) -> frozenset[Hex]:
    """Every hex from which a coast or a mountain shows in fair weather."""
    marks = {
        hex: chart.terrain(hex) for hex in chart.hexes() if chart.terrain(hex) not in (Terrain.SEA, Terrain.STRAIT)
    }
    found = {near for hex in marks for near in (hex, *hex.neighbours())}
    reach = front = {hex for hex, terrain in marks.items() if terrain is Terrain.MOUNTAIN}
    for _ in range(MOUNTAINS_SEEN_FROM):
        front = {near for hex in front for near in hex.neighbours()} - reach
        reach = reach | front
    return frozenset(found | reach)


def as_known(
    chart: Chart,
    seen: Collection[Hex],
    features: Collection[Hex],
    imagined: Mapping[Hex, Terrain] | None = None,
    found: Collection[tuple[Hex, str]] = (),
) -> Chart:
    """The chart with holes for all that is unknown.

    `imagined` is what a company, lost unawares, thinks it saw. `found` are the hidden sites that it knows.
    """
    rows = [[HOLE] * len(row) for row in chart.rows]
    shown = {**(imagined or {}), **{hex: chart.terrain(hex) for hex in seen}}
    for hex, terrain in shown.items():
        if terrain and hex in chart:
            rows[hex.row - chart.top][hex.col - chart.left] = LETTERS[terrain]
    rivers = (
        River(river.name if any(hex in features for hex in stretch) else "", stretch)
        for river in chart.rivers
        for stretch in _stretches(river.hexes, seen)
    )
    roads = (stretch for road in chart.roads for stretch in _stretches(road, seen))
    sites = (
        site
        for site in chart.sites
        if site.hex in seen and ((site.hex, site.name) in found if site.hidden else site.hex in features)
    )
    return replace(chart, rows=tuple(map("".join, rows)), rivers=tuple(rivers), roads=tuple(roads), sites=tuple(sites))


def _stretches(way: Iterable[Hex], seen: Collection[Hex]) -> list[tuple[Hex, ...]]:
    return [tuple(run) for known, run in groupby(way, seen.__contains__) if known]


@lru_cache(maxsize=16)
def hopeful(chart: Chart, taken_for: Terrain = Terrain.SEA) -> Chart:
    """For plotting a course into the unknown, which is taken to be open sea, or by a party on foot open ground."""
    return replace(chart, rows=tuple(row.replace(HOLE, LETTERS[taken_for]) for row in chart.rows))
