"""Names and their marks. They are measured in screen pixels, and map.css shows each from its zoom level on."""

import math
from functools import lru_cache
from html import escape

from voyages.drawing.geometry import Point, between, centre, pin
from voyages.drawing.lettering import LEVELS, MOST_REMEMBERED, Box, Fit, Label, Name, place
from voyages.rules.chart import Chart, River, Site, Terrain

MARKS = {
    "palace": '<path d="M-4-4h8v8h-8z"/>',
    "citadel": '<path d="M-4.5 4v-8.5h2.5v2h1v-2h2v2h1v-2h2.5V4z"/>',
    "sanctuary": '<path d="M0-6L1.7-1.7 6 0 1.7 1.7 0 6-1.7 1.7-6 0-1.7-1.7z"/>',
    "cave": '<path d="M-4.5 3a4.5 6 0 0 1 9 0h-3a1.5 3 0 0 0-3 0z"/>',
    "tomb": '<path d="M-4 3Q-4-2 0-4Q4-2 4 3z"/>',
    "landmark": '<path d="M0-3.5L3.5 0 0 3.5-3.5 0z"/>',
    "peak": '<path d="M-6.5 4l3.5-6 1 1 2.5-5.5 6 10.5z"/>',
}
TOWN = '<circle r="3"/>'
# Pixels: the height of the type, and the width of an average letter with its spacing, as map.css sets them.
TYPE = {
    "great": (15, 7.8),
    "place": (13, 6.5),
    "note": (12, 5.6),
    "stream": (12, 5.6),
    "isle": (13, 6.0),
    "realm": (12, 10.4),
    "ocean": (15, 9.8),
    "gulf": (13, 6.8),
}
# Where the sites that share a hex stand, in SVG units from its centre.
ASIDE = ((-3, -14), (4, 14), (-21, 0), (21, 0))
SUMMIT = 18
SEAWARD = 13  # How far a port stands from the centre of its hex.


def draw_labels(chart: Chart, sheet: Box) -> str:
    sites = sorted(chart.sites, key=_precedence)
    names = [_site_name(chart, site) for site in sites]
    names += [_river_name(river) for river in chart.rivers if river.name and len(river.hexes) > 1]
    return "".join(_draw(chart.bare, label) for label in place(chart, names, sheet))


def _precedence(site: Site) -> tuple[int, bool, bool]:
    """Among the great names towns come first, since an island's name can move. Among the rest, islands do."""
    return site.rank, site.kind in ("water", "peak"), (site.kind == "island") == (site.rank == 1)


def _site_name(chart: Chart, site: Site) -> Name:
    # What follows a bracket only tells namesakes apart, which the map does by itself.
    text, point = site.name.partition(" (")[0], centre(site.hex)
    if site.kind == "island":
        large = all(map(chart.is_land, site.hex.neighbours()))
        return _name(text, point, site.rank, "realm" if large else "isle", Fit.ISLAND)
    if site.kind == "water" and chart.terrain(site.hex) is Terrain.STRAIT:
        return _name(text, point, site.rank, "stream")
    if site.kind == "water":
        return _name(text, point, site.rank, "ocean" if site.rank == 1 else "gulf", Fit.AFLOAT)
    style = "note" if site.kind in ("peak", "landmark") else "great" if site.rank == 1 else "place"
    style += " unfound" * site.hidden
    return _name(text, _spot(chart, site), site.rank, style, mark=MARKS.get(site.kind, TOWN))


def _river_name(river: River) -> Name:
    middle = len(river.hexes) // 2
    return _name(river.name, between(centre(river.hexes[middle - 1]), centre(river.hexes[middle])), 3, "stream")


def _name(text: str, point: Point, rank: int, style: str, fit: Fit = Fit.BESIDE, mark: str = "") -> Name:
    height, letter = TYPE[style.partition(" ")[0]]
    letters = sum(0.6 if each in "iljtfrI " else 1.5 if each in "mwMW" else 1.1 for each in text)
    return Name(text, point, rank, style, letter * (len(text) if style == "realm" else letters), height, fit, mark)


def _spot(chart: Chart, site: Site) -> Point:
    """Sites that share a hex stand apart in it, and one that is alone on the coast stands towards the sea."""
    x, y = centre(site.hex)
    marked = sorted(other.name for other in chart.sites_at(site.hex) if other.kind not in ("island", "water"))
    if len(marked) > 1:
        across, down = ASIDE[marked.index(site.name) % len(ASIDE)]
        return x + across, y + down
    sea = [centre(near) for near in site.hex.neighbours() if chart.sailable(near)]
    across, down = sum(at[0] - x for at in sea), sum(at[1] - y for at in sea)
    if site.kind == "peak":
        return x, y - SUMMIT
    if chart.sailable(site.hex) or not (length := math.hypot(across, down)):
        return x, y
    return x + across / length * SEAWARD, y + down / length * SEAWARD


@lru_cache(maxsize=MOST_REMEMBERED)
def _draw(chart: Chart, label: Label) -> str:
    name, (x, y), across = label.name, label.middle, label.side[0]
    # Anchored at the end nearest its mark, a name stays beside it whatever its true width.
    anchor = {1: "", 0: ' text-anchor="middle"', -1: ' text-anchor="end"'}[across]
    position = f'x="{round(x - across * name.width / 2)}" y="{round(y + name.height * 0.3)}"'
    wet = "".join(f" w{level}" for level in range(label.level, len(LEVELS)) if label.wetness(chart, level) > 0.5)
    text = f"<text {position}{anchor}>{escape(name.text)}</text>"
    return pin(label.point, name.mark + text, f"label {name.style} z{label.level}{wet}")
