"""Coasts and contours, traced along the edges of hexes and then freed from them."""

import math
from collections.abc import Iterator

from voyages.drawing.geometry import Point, between, centre, loop, roughened, wobble
from voyages.rules.chart import LETTERS, Chart, Terrain
from voyages.rules.hexes import Hex

# How far the shore runs from the centre of a land hex towards the water's, and how far it may stray.
SHORES = {Terrain.STRAIT: (0.72, 0.03), Terrain.ISLAND: (0.4, 0.04)}
OPEN_SHORE = (0.54, 0.17)


def region(chart: Chart, *terrains: Terrain) -> set[Hex]:
    """The hexes of these terrains, carried on past the edge of the map or the fog, where no coast belongs."""
    letters = {LETTERS[terrain] for terrain in terrains}
    found = {
        Hex(col, row)
        for row, line in enumerate(chart.rows, chart.top)
        for col, letter in enumerate(line, chart.left)
        if letter in letters
    }
    edge = {near for hex in found for near in hex.neighbours() if near not in chart}
    beyond = {hex for hex in edge if _leans(chart, hex, found)}
    return found | beyond | {near for hex in beyond for near in hex.neighbours() if not _touches(chart, near)}


def _leans(chart: Chart, hex: Hex, found: set[Hex]) -> bool:
    """A guess from its known neighbours alone, which gives nothing away."""
    known = [near in found for near in hex.neighbours() if near in chart]
    return 2 * sum(known) >= len(known)


def _touches(chart: Chart, hex: Hex) -> bool:
    return any(near in chart for near in (hex, *hex.neighbours()))


def shores(chart: Chart, land: set[Hex]) -> list[list[Point]]:
    """A ring of points along each shore."""

    def point(inside: Hex, outside: Hex) -> Point:
        reach, stray = SHORES.get(chart.terrain(outside) or Terrain.SEA, OPEN_SHORE)
        return between(centre(inside), centre(outside), reach + stray * wobble(*inside, *outside))

    return [[point(*edge) for edge in edges] for edges in _borders(land)]


def contour(hexes: set[Hex]) -> str:
    def point(inside: Hex, outside: Hex) -> Point:
        return between(centre(inside), centre(outside), 0.52 + 0.15 * round(1.5 * wobble(*outside, *inside)))

    return "".join(loop([point(*edge) for edge in edges]) for edges in _borders(hexes))


def islet(hex: Hex, radius: int) -> list[Point]:
    """A small island, with a shape and a lie of its own."""
    x, y = centre(hex)
    lie, stretch = math.pi * wobble(*hex), 1.2 + 0.15 * wobble("stretch", *hex)
    points = []
    for corner in range(7):
        angle, reach = math.tau * corner / 7, radius * (1 + 0.3 * wobble(*hex, corner))
        along, across = reach * math.cos(angle) * stretch, reach * math.sin(angle) / stretch
        points.append(
            (x + along * math.cos(lie) - across * math.sin(lie), y + along * math.sin(lie) + across * math.cos(lie))
        )
    return points


def coastline(rings: list[list[Point]]) -> str:
    return "".join(loop(roughened([*ring, ring[0]], 0.26)[:-1]) for ring in rings)


def _borders(hexes: set[Hex]) -> Iterator[list[tuple[Hex, Hex]]]:
    """Each border as a ring of (inside, outside) pairs, with the inside on the right hand."""
    traced: set[tuple[Hex, int]] = set()
    for first in sorted(hexes):
        for first_side, beyond in enumerate(first.neighbours()):
            if beyond in hexes:
                continue
            ring, hex, side = [], first, first_side
            while (hex, side) not in traced:
                traced.add((hex, side))
                around = hex.neighbours()
                ring.append((hex, around[side]))
                ahead = around[(side + 1) % 6]
                hex, side = (ahead, (side - 1) % 6) if ahead in hexes else (hex, (side + 1) % 6)
            if ring:
                yield ring
