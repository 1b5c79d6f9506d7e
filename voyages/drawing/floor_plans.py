"""Where the rooms and ways of a floor plan go in its SVG."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from voyages.rules.floor_plans import STEPS, FloorPlan, Way

PITCH = 60  # from the middle of one room to the middle of the next
STUB = 30  # of a way whose far end is unknown
MARGIN = 36


@dataclass(frozen=True)
class DrawnRoom:
    x: int
    y: int
    label: str
    name: str
    seen: bool
    here: bool


@dataclass(frozen=True)
class DrawnWay:
    path: str
    door: str  # a path too, or blank
    secret: bool


@dataclass(frozen=True)
class DrawnPlan:
    box: str
    width: int
    rooms: list[DrawnRoom]
    ways: list[DrawnWay]


def draw(plan: FloorPlan, labels: Mapping[str, tuple[str, str]], seen: Collection[str], here: str) -> DrawnPlan:
    """`labels` gives each room's mark and its name. The drawing is cut to the rooms that the plan has."""
    across, down = ([PITCH * each for each in axis] for axis in zip(*plan.squares.values(), strict=True))
    width, height = max(across) - min(across) + 2 * MARGIN, max(down) - min(down) + 2 * MARGIN
    rooms = [
        DrawnRoom(PITCH * x, PITCH * y, *labels[number], seen=number in seen, here=number == here)
        for number, (x, y) in plan.squares.items()
    ]
    # Sorted by place, since the order of the key would say which ways lead deeper.
    ways = sorted((_way(plan, way) for way in plan.ways), key=lambda way: way.path)
    box = f"{min(across) - MARGIN} {min(down) - MARGIN} {width} {height}"
    return DrawnPlan(box, width, sorted(rooms, key=lambda room: (room.y, room.x)), ways)


def _way(plan: FloorPlan, way: Way) -> DrawnWay:
    x, y = (PITCH * each for each in plan.squares[way.start])
    across, down = STEPS[way.direction]
    length = PITCH if way.end in plan.squares else STUB
    middle = x + across * PITCH // 2, y + down * PITCH // 2
    door = f"M{middle[0] - 8 * down} {middle[1] - 8 * across}l{16 * down} {16 * across}" if way.has_a_door else ""
    return DrawnWay(f"M{x} {y}l{across * length} {down * length}", door, way.is_secret)
