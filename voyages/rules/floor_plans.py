"""Laying rooms out on a grid, from the directions that their key gives: "Ways: north to 2; east, by a door, to 5."."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from voyages.rules.rooms import Room

Square = tuple[int, int]
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_WAY = re.compile(rf"\b({'|'.join(STEPS)})(?:,? by ([^,;.]+),?)? to ([0-9]{{1,3}})\b", re.I)


@dataclass(frozen=True)
class Way:
    start: str  # a room's number
    direction: str
    end: str
    by: str

    @property
    def is_secret(self) -> bool:
        return bool(re.search("secret|hidden|concealed", self.by))

    @property
    def has_a_door(self) -> bool:
        return bool(re.search("door|gate", self.by))


@dataclass(frozen=True)
class FloorPlan:
    squares: dict[str, Square]  # by number
    ways: list[Way]


def beside(square: Square, direction: str) -> Square:
    return square[0] + STEPS[direction][0], square[1] + STEPS[direction][1]


def plan_of(rooms: Sequence[Room]) -> FloorPlan | None:
    """From the first room. One that would lie on another is left off."""
    numbers = {room.number for room in rooms}
    ways = [way for room in rooms for way in _ways_from(room) if way.end in numbers]
    if not ways:
        return None
    squares, waiting = {ways[0].start: (0, 0)}, [ways[0].start]
    for number in waiting:
        for way in (each for each in ways if each.start == number and each.end not in squares):
            if (square := beside(squares[number], way.direction)) not in squares.values():
                squares[way.end] = square
                waiting.append(way.end)
    drawn = [way for way in ways if way.start in squares]
    return FloorPlan(
        squares, [way for way in drawn if squares.get(way.end) == beside(squares[way.start], way.direction)]
    )


def explored(plan: FloorPlan, seen: Collection[str]) -> FloorPlan:
    """The rooms that have been seen, and the plain ways out of them, wherever those may lead."""
    squares = {number: square for number, square in plan.squares.items() if number in seen}
    return FloorPlan(squares, [way for way in plan.ways if way.start in squares and not way.is_secret])


def _ways_from(room: Room) -> Iterator[Way]:
    for direction, by, end in _WAY.findall(room.text.partition("Ways:")[2]):
        yield Way(room.number, direction.lower(), end, by.lower())
