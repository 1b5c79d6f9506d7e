"""The hex grid laid over the earth. Positions are in hexes, east and south of the map's north-west corner."""

import math
from dataclasses import dataclass

from shapely import Point, Polygon
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from voyages.rules.hexes import MILES, Hex

HEXES_TO_A_DEGREE = 111.2 / (MILES * 1.609344)
COLUMN = math.sqrt(3) / 2
HEX_AREA = COLUMN
# From the corner to the centre of hex 0101: far enough for every hex to lie inside the geodata.
INSET = (0.6, 0.5)


@dataclass(frozen=True)
class Grid:
    west: float
    south: float
    east: float
    north: float

    def project(self, shape: BaseGeometry) -> BaseGeometry:
        """From degrees, by the equirectangular projection that is true at the map's middle latitude."""
        across = HEXES_TO_A_DEGREE * math.cos(math.radians((self.north + self.south) / 2))
        down = -HEXES_TO_A_DEGREE
        return affine_transform(shape, [across, 0, 0, down, -self.west * across, -self.north * down])

    def point(self, lat: float, lon: float) -> Point:
        return self.project(Point(lon, lat)).centroid

    def hexes(self) -> list[Hex]:
        corner = self.point(self.south, self.east)
        cols = int((corner.x - INSET[0] - 0.5) / COLUMN) + 1
        rows = int(corner.y - INSET[1])
        return [Hex(col, row) for row in range(1, rows + 1) for col in range(1, cols + 1)]


def middle(hex: Hex) -> tuple[float, float]:
    return INSET[0] + (hex.col - 1) * COLUMN, INSET[1] + hex.row - 0.5 - hex.col % 2 / 2


def outline(hex: Hex) -> Polygon:
    x, y = middle(hex)
    angles = (math.radians(60 * corner) for corner in range(6))
    return Polygon([(x + math.cos(angle) / math.sqrt(3), y + math.sin(angle) / math.sqrt(3)) for angle in angles])


def gap(hex: Hex, point: Point) -> float:
    return math.dist(middle(hex), (point.x, point.y))


def hex_at(point: Point) -> Hex:
    guess = Hex(round((point.x - INSET[0]) / COLUMN) + 1, round(point.y - INSET[1] + 0.75))
    return min((guess, *guess.neighbours()), key=lambda hex: gap(hex, point))


def hexes_along(points: list[Point]) -> list[Hex]:
    """A path of adjacent hexes through the points, with no loops and no corner that could be cut."""
    path = [hex_at(points[0])]
    for point in points[1:]:
        for hex in path[-1].line_to(hex_at(point)):
            touched = next(at for at, earlier in enumerate(path) if earlier.distance(hex) <= 1)
            path[touched + 1 :] = [] if path[touched] == hex else [hex]
    return path
