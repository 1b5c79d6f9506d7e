"""Woods, marsh and roads. The geodata has none, so these are made up: plausible, and no record of anything."""

from dataclasses import replace
from itertools import pairwise

from scripts.mapmaking import aegean
from voyages.drawing.geometry import wobble
from voyages.rules.chart import LETTERS, TOWNS, Chart, Terrain
from voyages.rules.discovery import within
from voyages.rules.hexes import Hex
from voyages.rules.overland import find_way


def with_woods_and_roads(chart: Chart) -> Chart:
    terrain = {hex: _cover(chart, hex) for hex in chart.hexes()}
    rows = tuple(
        "".join(LETTERS[terrain[Hex(col, row)]] for col in range(chart.left, chart.left + len(letters)))
        for row, letters in enumerate(chart.rows, chart.top)
    )
    chart, at = replace(chart, rows=rows), {site.name: site.hex for site in chart.sites}
    for towns in (road for road in aegean.ROADS if at.keys() >= set(road)):
        road = [at[towns[0]]]
        for start, end in pairwise(towns):
            road += find_way(chart, at[start], at[end]) or []
        chart = replace(chart, roads=(*chart.roads, tuple(road)))
    return chart


def _cover(chart: Chart, hex: Hex) -> Terrain:
    """Marsh where rivers and lakes spread on flat ground; woods in patches, thicker to the north, far from towns."""
    terrain = chart.terrain(hex) or Terrain.SEA
    if terrain not in (Terrain.PLAIN, Terrain.HILLS) or chart.sites_at(hex):
        return terrain
    around = [chart.terrain(near) for near in hex.neighbours()]
    delta = Terrain.SEA in around and not chart.river_hexes.isdisjoint(within(hex, 1))
    if terrain is Terrain.PLAIN and (delta or Terrain.LAKE in around) and wobble("marsh", *hex) > -0.5:
        return Terrain.MARSH
    patch = sum(wobble("woods", *near) for near in within(hex, 2)) / 19
    north = 0.5 - (hex.row - chart.top) / len(chart.rows)
    cleared = any(site.kind in TOWNS for near in hex.neighbours() for site in chart.sites_at(near))
    growth = patch + 0.1 * north - 0.1 * cleared - 0.05 * (Terrain.SEA in around)
    return Terrain.FOREST if growth > 0.2 else Terrain.WOODS if growth > 0.11 else terrain
