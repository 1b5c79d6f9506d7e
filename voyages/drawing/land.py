"""What is drawn on the land: tints for height, rivers, lakes, hills and mountains."""

from collections import defaultdict

from voyages.drawing.geometry import centre, line, numbers, roughened, wobble
from voyages.drawing.outlines import coastline, contour, region, shores
from voyages.rules.chart import Chart, Terrain
from voyages.rules.hexes import Hex

BLOCK = 8  # Even, so that every block starts on an even column.

TREE = "m{} {}v-5a6 6 0 1 1 .1 0"  # It ends 5 above its foot.
# Path data from a hex's centre, by class. Each mark has a few forms, so that a range doesn't look stamped.
MARKS: dict[Terrain, list[dict[str, str]]] = {
    Terrain.MOUNTAIN: [
        {"crag": "m-24 13l12-14 3 1 9-20 9 15 4 1 11 17", "shade": "m0-20l9 15 4 1 11 17h-17l-6-10 2-8-4-5z"},
        {
            "crag": "m-25 13l10-13 8-18 10 16 7-7 15 22",
            "shade": "m-7-18l10 16 7-7 15 22h-11l-4-14-3 7 3 7h-9l-7-13 2-6z",
        },
        {
            "crag": "m-25 13l13-21 6 6 11-20 7 17 12 18",
            "shade": "m5-22l7 17 12 18h-16l-5-12 3-9zm-17 14l6 6 4 15h-6l-4-11z",
        },
    ],
    Terrain.HILLS: [
        {"hill": "m-18 6q11-20 23 0m-3-6q8-9 16 5"},
        {"hill": "m-6 7q12-20 24 0m-35-3q7-13 15-3"},
        {"hill": "m-14 5q14-20 28 0m-9-5l-2 5m-2-8l-2 6"},
    ],
    Terrain.WOODS: [
        {"tree": TREE.format(-9, 8) + TREE.format(17, 1)},
        {"tree": TREE.format(-7, 14) + TREE.format(14, 12)},
    ],
    Terrain.FOREST: [{"tree": TREE.format(-14, 3) + TREE.format(26, 4) + TREE.format(-13, -1) + TREE.format(-2, 29)}],
    Terrain.MARSH: [{"reed": "m-19 0h16m-8 0v-9m0 9l-5-7m5 7l5-7m6 18h18m-9 0v-9m0 9l-5-7m5 7l5-7"}],
    Terrain.DESERT: [{"hill": "m-18-2q7-6 14 0t14 0m-18 11q7-6 14 0t12 0"}],
}


def draw_tints(chart: Chart) -> str:
    return (
        f'<path class="upland" d="{contour(region(chart, Terrain.HILLS, Terrain.MOUNTAIN))}"/>'
        f'<path class="highland" d="{contour(region(chart, Terrain.MOUNTAIN))}"/>'
        f'<path class="woodland" d="{contour(region(chart, Terrain.WOODS, Terrain.FOREST))}"/>'
        f'<path class="fen" d="{contour(region(chart, Terrain.MARSH))}"/>'
        f'<path class="sands" d="{contour(region(chart, Terrain.DESERT))}"/>'
    )


def draw_roads(chart: Chart) -> str:
    return f'<path class="road" d="{"".join(line([*map(centre, road)]) for road in chart.roads if len(road) > 1)}"/>'


def draw_waters(chart: Chart) -> str:
    rivers = "".join(line(roughened([*map(centre, river.hexes)], 0.22)) for river in chart.rivers if river.hexes)
    lakes = coastline(shores(chart, region(chart, Terrain.LAKE)))
    return f'<path class="river" d="{rivers}"/><path class="lake" d="{lakes}"/>'


def draw_marks(chart: Chart) -> str:
    """In blocks, so that the browser skips those out of view. Their numbers repeat, and so compress well."""
    clear = {hex for river in chart.rivers for hex in river.hexes}
    clear |= {site.hex for site in chart.sites if site.kind not in ("peak", "island")}
    paths: dict[tuple[Hex, str], list[str]] = defaultdict(list)
    for hex in chart.hexes():
        forms = MARKS.get(chart.terrain(hex) or Terrain.SEA)
        if forms and hex not in clear:
            within = Hex(hex.col % BLOCK, hex.row % BLOCK)
            x, y = centre(within)
            start = f"M{numbers(x, y + round(4 * wobble(*within)))}"
            for part, data in forms[round(wobble(*hex) * 1000) % len(forms)].items():
                paths[Hex(hex.col - within.col, hex.row - within.row), part].append(start + data)
    return "".join(
        f'<path class="{part}" transform="translate({numbers(*centre(corner))})" d="{"".join(data)}"/>'
        for (corner, part), data in sorted(paths.items())
    )
