"""Where hexes lie in the drawing, and smooth lines through them."""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from voyages.rules.hexes import Hex

# From one hex's centre to the next, in SVG units. map.js has the same two numbers.
COLUMN = 52
ROW = 60

Point = tuple[float, float]


def centre(hex: Hex) -> tuple[int, int]:
    return hex.col * COLUMN, hex.row * ROW - hex.col % 2 * ROW // 2


def hex_near(point: Point) -> Hex:
    """The hex under a point, taking hexes for bricks."""
    col = round(point[0] / COLUMN)
    return Hex(col, round(point[1] / ROW + col % 2 / 2))


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def wobble(*seed: object) -> float:
    """The pen's unsteadiness, from -1 to 1: always the same for the same place."""
    # A checksum alone is too regular between neighbouring places.
    return zlib.crc32(repr(seed).encode()) ** 2 % 2003 / 1001 - 1


def roughened(points: Sequence[Point], depth: float) -> list[Point]:
    """The line with a point added to one side of each stretch, by up to `depth` of the stretch's length."""
    rough = [points[0]]
    for start, end in pairwise(points):
        x, y = between(start, end)
        push = depth * wobble(round(x), round(y))
        rough += [(x - (end[1] - start[1]) * push, y + (end[0] - start[0]) * push), end]
    return rough


def loop(points: Sequence[Point]) -> str:
    """Path data for a closed curve that rounds every corner."""
    return _spline([*points, *points[:2]]) + "z"


def loop_in_pieces(points: Sequence[Point], length: int) -> list[str]:
    """The same curve as `loop`, cut every so many points."""
    ring = [*points, *points[:2]]
    return [_spline(ring[start : start + length + 2]) for start in range(0, len(points), length)]


def line(points: Sequence[Point]) -> str:
    """Path data for a curve from the first point to the last that rounds every corner between."""
    return _spline([points[0], *points, points[-1]])


def numbers(*values: int) -> str:
    return " ".join(map(str, values)).replace(" -", "-")


def pin(point: Point, content: str, classes: str) -> str:
    """Content measured in screen pixels from a point, so that it keeps its size at every zoom."""
    return f'<g transform="translate({round(point[0])} {round(point[1])})"><g class="pin {classes}">{content}</g></g>'


def _spline(points: Sequence[Point]) -> str:
    # With control points on even numbers every midpoint is whole, so `t` can infer each control point exactly.
    halves = [(round(x / 2), round(y / 2)) for x, y in points]
    (ax, ay), (bx, by), (cx, cy) = halves[:3]
    path = f"M{numbers(ax + bx, ay + by)}q{numbers(bx - ax, by - ay, cx - ax, cy - ay)}"
    steps = [
        end - start for pair in zip(halves[1:], halves[3:], strict=False) for start, end in zip(*pair, strict=True)
    ]
    return f"{path}t{numbers(*steps)}" if steps else path
