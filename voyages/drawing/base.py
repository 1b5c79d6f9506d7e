"""The chart itself, layer on layer. It never changes in play."""

from functools import lru_cache
from typing import NamedTuple

from voyages.drawing.geometry import COLUMN, ROW, Point, centre, loop_in_pieces
from voyages.drawing.labels import draw_labels
from voyages.drawing.land import draw_marks, draw_roads, draw_tints, draw_waters
from voyages.drawing.outlines import coastline, contour, islet, region, shores
from voyages.rules.chart import Chart, Terrain
from voyages.rules.hexes import Hex

BORDER = 108
NAMES = '<g class="lettering">'

# One tile of the grid holds an even column's hex, centred on its corner, and the odd column's beside it.
GRID = (
    f'<pattern id="map-grid" width="{2 * COLUMN}" height="{ROW}" patternUnits="userSpaceOnUse">'
    '<path class="grid" d="M0 30H17.3L34.7 0H69.3L86.7 30H104M17.3 30L34.7 60H69.3L86.7 30"/></pattern>'
)
# What is unknown lies under running spirals, and open water has waves, so that neither can be taken for land.
_CURL = "c30 0 50-56 96-56 34 0 44 44 16 52-18 5-26-18-10-22m-6 56c40 8 62-30 104-30"
MIST = (
    '<pattern id="map-mist" width="200" height="280" patternUnits="userSpaceOnUse">'
    f'<rect class="mist" x="-2" y="-2" width="204" height="284"/>'
    f'<path class="curl" d="M0 80{_CURL}M-100 220{_CURL}M100 220{_CURL}"/></pattern>'
)
WAVES = (
    '<pattern id="map-waves" width="208" height="180" patternUnits="userSpaceOnUse">'
    '<path class="wave" d="M20 40q12 0 18-10 6 10 18 10t18-10M124 130q12 0 18-10 6 10 18 10t18-10"/></pattern>'
)
MEANDER = (
    f'<pattern id="map-meander" width="90" height="{BORDER}" patternUnits="userSpaceOnUse">'
    '<path class="meander" d="M0 9H90M0 99H90M0 81H9V27H81V63H63V45H27V81H90"/></pattern>'
)


class _Ground(NamedTuple):
    """The layers that no site changes."""

    shores: list[list[Point]]
    islands: list[Hex]
    tints_and_waters: str
    roads: str
    fog: str


@lru_cache(maxsize=8)
def _ground(bare: Chart) -> _Ground:
    land = region(bare, *(terrain for terrain in Terrain if not terrain.sailable))
    return _Ground(
        shores=shores(bare, land),
        islands=[hex for hex in bare.hexes() if bare.terrain(hex) is Terrain.ISLAND],
        tints_and_waters=draw_tints(bare) + draw_waters(bare),
        roads=draw_roads(bare),
        fog=_fog(bare, *_sheet(bare)),
    )


@lru_cache(maxsize=32)
def draw_chart(chart: Chart) -> str:
    """The content of a <g>. Its ids are fixed, so a page holds one chart."""
    x, y, width, height = _sheet(chart)
    sheet = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    ground = _ground(chart.bare)
    rings = ground.shores + [islet(hex, _islet_radius(chart, hex)) for hex in ground.islands]
    # Broad strokes are slow. In short pieces, the browser paints only those in view.
    pieces = "".join(f'<path d="{piece}"/>' for ring in rings for piece in loop_in_pieces(ring, 16))
    waterlines = "".join(f'<use href="#map-shores" class="{part}"/>' for part in ("offing", "waterline", "shallows"))
    return (
        f'<defs><path id="map-coast" d="{coastline(rings)}"/><g id="map-shores">{pieces}</g>'
        f"{GRID}{MEANDER}{MIST}{WAVES}"
        f'<clipPath id="map-sheet"><rect {sheet}/></clipPath>'
        '<clipPath id="map-land"><use href="#map-coast"/></clipPath></defs>'
        f'<rect class="sea" {sheet}/><rect fill="url(#map-waves)" {sheet}/>'
        f'<g clip-path="url(#map-sheet)">{waterlines}<use href="#map-coast" class="land"/>'
        f'<g clip-path="url(#map-land)">{ground.tints_and_waters}'
        f'<g class="marks">{draw_marks(chart)}</g>{ground.roads}</g>'
        f'<use href="#map-coast" class="coast"/>{ground.fog}</g>'
        f'<rect class="hexes" fill="url(#map-grid)" {sheet}/>'
        f"{_border(x, y, width, height)}{NAMES}{draw_labels(chart, (x, y, x + width, y + height))}</g>"
    )


def apart(drawn: str) -> tuple[str, str]:
    """A drawn chart's ground and its names, so that a track can run between them."""
    ground, opening, names = drawn.partition(NAMES)
    return ground, opening + names


def view_box(chart: Chart) -> str:
    x, y, width, height = _sheet(chart)
    return f"{x - BORDER} {y - BORDER} {width + 2 * BORDER} {height + 2 * BORDER}"


def _sheet(chart: Chart) -> tuple[int, int, int, int]:
    """The rectangle inside the border: x, y, width and height."""
    cols, rows = max(map(len, chart.rows)), len(chart.rows)
    return centre(Hex(chart.left, 0))[0] - 35, (chart.top - 1) * ROW, (cols - 1) * COLUMN + 70, rows * ROW + ROW // 2


def _islet_radius(chart: Chart, hex: Hex) -> int:
    if not chart.sites_at(hex):
        return 11
    return 22 if all(chart.terrain(near) is Terrain.SEA for near in hex.neighbours()) else 17


def _fog(chart: Chart, x: int, y: int, width: int, height: int) -> str:
    """The whole sheet, with what is known cut out of it."""
    known = set(chart.hexes())
    if len(known) == sum(map(len, chart.rows)):
        return ""
    sheet = f"M{x - 99} {y - 99}h{width + 198}v{height + 198}H{x - 99}z"
    return f'<path class="unknown" fill-rule="evenodd" d="{sheet}{contour(known)}"/>'


def _border(x: int, y: int, width: int, height: int) -> str:
    """Four bands of meander, each starting from its own corner, with a boss over each corner."""
    corners = ((x, y - BORDER), (x + width + BORDER, y), (x + width, y + height + BORDER), (x - BORDER, y + height))
    return "".join(
        f'<g transform="translate({left} {top}) rotate({90 * side})">'
        f'<rect class="band" x="-{BORDER}" width="{length + BORDER}" height="{BORDER}"/>'
        f'<rect fill="url(#map-meander)" width="{length}" height="{BORDER}"/>'
        '<path class="meander" d="M-99 9h90v90h-90zM-72 36h36v36h-36z"/></g>'
        for side, ((left, top), length) in enumerate(zip(corners, (width, height) * 2, strict=True))
    )
