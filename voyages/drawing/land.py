"""What is drawn on the land: tints for height, rivers, lakes, hills and mountains."""

from collections import defaultdict

from voyages.drawing.geometry import centre, line, numbers, roughened, wobble
from voyages.drawing.outlines import coastline, contour, region
from voyages.rules.chart import Chart, Terrain
from voyages.rules.hexes import Hex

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
}


def draw_tints(chart: Chart) -> str:
    return (
        f'<path class="upland" d="{contour(region(chart, Terrain.HILLS, Terrain.MOUNTAIN))}"/>'
        f'<path class="highland" d="{contour(region(chart, Terrain.MOUNTAIN))}"/>'
    )


def draw_waters(chart: Chart) -> str:
    rivers = "".join(line(roughened([*map(centre, river.hexes)], 0.22)) for river in chart.rivers if river.hexes)
    lakes = coastline(chart, region(chart, Terrain.LAKE))
    return f'<path class="river" d="{rivers}"/><path class="lake" d="{lakes}"/>'


def draw_marks(chart: Chart) -> str:
    """A path for each row and class: the browser then skips the rows that are out of view."""
    clear = {hex for river in chart.rivers for hex in river.hexes}
    clear |= {site.hex for site in chart.sites}
    paths: dict[tuple[int, str], list[str]] = defaultdict(list)
    for hex in chart.hexes():
        forms = MARKS.get(chart.terrain(hex) or Terrain.SEA)
        if forms and hex not in clear:
            x, y = centre(hex)
            y += 4 * round(1.4 * wobble("rise", *hex)) - centre(Hex(0, hex.row))[1]
            for part, data in forms[round(wobble(*hex) * 1000) % len(forms)].items():
                paths[hex.row, part].append(f"M{numbers(x, y)}{data}")
    # Rows differ only by their transform, which compresses far better than their own coordinates would.
    return "".join(
        f'<path class="{part}" transform="translate(0 {centre(Hex(0, row))[1]})" d="{"".join(data)}"/>'
        for (row, part), data in sorted(paths.items())
    )
