"""What a voyage adds to the chart."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import Literal

from campaign.rules.words import cut
from voyages.drawing.geometry import Point, between, centre, line, pin
from voyages.drawing.outlines import contour
from voyages.rules.hexes import Direction, Hex

NOTE = 26  # letters

# Facing east, in screen pixels: the hull with its ram and curled stern, the sail, then mast, stays and oars.
GALLEY = (
    '<path class="hull" d="M-11-5c-5 0-6 5-3 9 2 3 5 4 9 4H17l-4-2.5L14.5-3H13L11 3H-7c-5 0-7-5-4-8z"/>'
    '<path class="sail" d="M-7-11H8Q11-6 8 0Q1-2-6 0Q-4-6-7-11z"/>'
    '<path class="rigging" d="M.5-14V3M-8.5-11h18'
    'M-5 7l-2.5 5M-1.5 7l-2.5 5M2 7l-2.5 5M5.5 7l-2.5 5M9 7l-2.5 5"/>'
    '<circle class="eye" cx="11" cy="5.5" r=".9"/>'
)


# Striding east, with spear and shield.
WALKER = (
    '<path class="rigging" d="M8-11L4 11"/><circle class="hull" cy="-8" r="2.8"/>'
    '<path class="hull" d="M-2-4h4l1 7 3 7H4L0 5l-4 6h-3l4-8z"/><circle class="sail" cx="-1" r="4.6"/>'
)


def draw_track(
    hexes: Iterable[Hex], kind: Literal["sailed", "plotted", "chosen", "believed"], overland: bool = False
) -> str:
    """A line through adjacent hexes, the first included. Empty unless there are two."""
    centres: list[Point] = [centre(hex) for hex in hexes]
    if len(centres) < 2:
        return ""
    # From edge to edge, a course between two of the six directions is straight and not a zigzag.
    data = line([centres[0], *map(between, centres, centres[1:]), centres[-1]])
    return (
        f'<g class="track track-{kind}{" overland" * overland}"><path class="casing" d="{data}"/><path d="{data}"/></g>'
    )


def draw_ship(hex: Hex, heading: Direction | None) -> str:
    pointer = f'<path class="heading" transform="rotate({heading.degrees})" d="M0-29l7 11H-7z"/>' if heading else ""
    facing = ' transform="scale(-1 1)"' if heading in (Direction.SW, Direction.NW) else ""
    return pin(centre(hex), _movable(f'{pointer}<circle class="tondo" r="20"/><g{facing}>{GALLEY}</g>'), "map-ship")


def draw_party(hex: Hex) -> str:
    return pin(centre(hex), _movable(f'<circle class="tondo" r="15"/>{WALKER}'), "map-ship map-party")


def draw_fog(hexes: set[Hex], until: int) -> str:
    return f'<path class="unknown" fill-rule="evenodd" data-until="{until:d}" d="{contour(hexes)}"/>' if hexes else ""


def draw_goal(hex: Hex) -> str:
    rings = '<circle class="casing" r="9"/><circle r="9"/><circle class="bull" r="3"/>'
    return pin(centre(hex), rings, "map-goal")


@lru_cache(maxsize=64)
def draw_area(hexes: frozenset[Hex], kind: Literal["region", "charted"]) -> str:
    return f'<path class="area area-{kind}" d="{contour(set(hexes))}"/>' if hexes else ""


# In a hex's upper right corner. They differ in shape as well as in colour.
KEYED = {"keyed": "l12 12-12 12-12-12z", "visited": "l12 12-12 12-12-12z", "changed": "l13 22h-26z"}


def draw_keyed(hexes: Iterable[Hex], state: Literal["keyed", "visited", "changed"]) -> str:
    """The referee's marks, all in one path so that a thousand cost little."""
    corners = ((x + 17, y - 32) for x, y in map(centre, sorted(hexes)))
    data = "".join(f"M{x:g} {y:g}{KEYED[state]}" for x, y in corners)
    return f'<path class="keyed is-{state}" d="{data}"/>' if data else ""


def draw_note(hex: Hex, texts: Sequence[str]) -> str:
    """A pennant with the first few words. The rest are read by opening its hex."""
    words = escape(cut(texts[0], NOTE) + (f" (+{len(texts) - 1})" if texts[1:] else ""))
    flag = f'<path class="pennant" d="M-5 9V-9l12 4.5L-5 0"/><text x="9" y="1">{words}</text>'
    return pin(centre(hex), f"<title>{escape(' · '.join(texts))}</title>{_movable(flag)}", "map-note")


def _movable(badge: str) -> str:
    """map-pins.js moves the badge off any name, and draws the leader back to its hex."""
    return f'<path class="leader" d=""/><g class="badge">{badge}</g>'
