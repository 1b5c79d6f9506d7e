"""Rivers as paths of adjacent hexes, from source to mouth."""

from collections.abc import Iterator

from shapely import LineString, MultiLineString, Point, line_merge

from scripts.mapmaking import aegean
from scripts.mapmaking.geodata import Geodata
from scripts.mapmaking.grid import hexes_along
from voyages.rules.chart import River
from voyages.rules.hexes import Hex

LEAST_LENGTH = 3


def trace_rivers(geodata: Geodata, land: set[Hex], sea: set[Hex]) -> tuple[River, ...]:
    """Each ends in the sea, in a river traced before it, or where its line does."""
    courses = [(name, [hex for hex in hexes_along(points) if hex in land | sea]) for name, points in _lines(geodata)]
    waiting = sorted((course for course in courses if course[1]), key=lambda course: -len(course[1]))
    rivers: list[River] = []
    water = set(sea)
    while waiting:
        # Tributaries wait until the river that they feed is there.
        name, path = course = min(
            waiting, key=lambda course: not (_meets(course[1], 0, water) or _meets(course[1], -1, water))
        )
        waiting.remove(course)
        if _meets(path, 0, water) and not _meets(path, -1, water):
            path = path[::-1]
        path = _to_mouth(path, water)
        # The source breaks a river at each reservoir.
        if below := next((river for river in rivers if path[-1:] == [river.hexes[0]]), None):
            rivers[rivers.index(below)] = River(below.name or name, (*path[:-1], *below.hexes))
        elif len(path) >= LEAST_LENGTH:
            rivers.append(River(name, tuple(path)))
        else:
            continue
        water.update(path)
    return tuple(rivers)


def _lines(geodata: Geodata) -> Iterator[tuple[str, list[Point]]]:
    for river in geodata.rivers:
        merged = line_merge(river.shape) if isinstance(river.shape, MultiLineString) else river.shape
        for line in merged.geoms if isinstance(merged, MultiLineString) else [merged]:
            if isinstance(line, LineString):
                yield _ancient_name(geodata, line), [Point(at) for at in line.segmentize(0.2).coords]
    for name, course in aegean.SKETCHED_RIVERS.items():
        yield name, [geodata.grid.point(*at) for at in course]


def _ancient_name(geodata: Geodata, line: LineString) -> str:
    """By position, since the source's names are modern, and some are on the wrong river."""
    return next((name for name, at in aegean.RIVERS.items() if line.distance(geodata.grid.point(*at)) < 0.6), "")


def _meets(path: list[Hex], end: int, water: set[Hex]) -> bool:
    return not water.isdisjoint((path[end], *path[end].neighbours()))


def _to_mouth(path: list[Hex], water: set[Hex]) -> list[Hex]:
    dry: list[Hex] = []
    for hex in path:
        if dry and dry[-1].distance(hex) > 1:
            break
        if hex not in water:
            dry.append(hex)
        elif dry:
            return [*dry, hex]
    return dry + [near for hex in dry[-1:] for near in hex.neighbours() if near in water][:1]
