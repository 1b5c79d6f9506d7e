"""Plain, hills, mountain or lake, for each hex of land."""

from collections import defaultdict

import numpy as np
from shapely import Point

from scripts.mapmaking.geodata import Geodata
from scripts.mapmaking.grid import HEX_AREA, hex_at, outline
from voyages.rules.chart import Terrain
from voyages.rules.hexes import Hex

LAKE_SHARE = 0.4
LEAST_LAKE = 0.35  # In hexes.


def land_terrain(geodata: Geodata, land: set[Hex]) -> dict[Hex, Terrain]:
    heights = _heights(geodata)
    terrain = {hex: _by_height(heights[hex] or [0]) for hex in land}
    for lake in geodata.lakes:
        if lake.shape.area / HEX_AREA < LEAST_LAKE:
            continue
        heart = hex_at(lake.shape.centroid)
        for hex in (heart, *heart.neighbours()):
            wet = hex == heart or lake.shape.intersection(outline(hex)).area / HEX_AREA >= LAKE_SHARE
            if wet and hex in land:
                terrain[hex] = Terrain.LAKE
    return terrain


def _heights(geodata: Geodata) -> dict[Hex, list[float]]:
    rows, cols = geodata.heights.shape
    corner = geodata.grid.point(geodata.grid.south, geodata.grid.east)
    heights = defaultdict(list)
    for row, col in np.argwhere(geodata.heights > 0):
        point = Point((col + 0.5) / cols * corner.x, (row + 0.5) / rows * corner.y)
        heights[hex_at(point)].append(float(geodata.heights[row, col]))
    return heights


def _by_height(metres: list[float]) -> Terrain:
    summit, relief = max(metres), max(metres) - min(metres)
    if summit >= 1500 or (summit >= 900 and relief >= 700):
        return Terrain.MOUNTAIN
    return Terrain.HILLS if relief >= 250 else Terrain.PLAIN
