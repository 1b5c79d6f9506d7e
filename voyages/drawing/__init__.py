"""A chart and a voyage as SVG. Colours and sizes come from map.css, by class."""

from voyages.drawing.base import apart, draw_chart, view_box
from voyages.drawing.geometry import centre
from voyages.drawing.overlay import (
    draw_area,
    draw_fog,
    draw_goal,
    draw_keyed,
    draw_note,
    draw_party,
    draw_ship,
    draw_track,
)

__all__ = [
    "apart",
    "centre",
    "draw_area",
    "draw_chart",
    "draw_fog",
    "draw_goal",
    "draw_keyed",
    "draw_note",
    "draw_party",
    "draw_ship",
    "draw_track",
    "view_box",
]
