"""Flat-top hexes, numbered as Text Mapper numbers them: column then row, odd columns half a hex higher."""

import math
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

MILES = 6  # to a hex


class Direction(StrEnum):
    """The six sides of a hex, clockwise."""

    N = "N"
    NE = "NE"
    SE = "SE"
    S = "S"
    SW = "SW"
    NW = "NW"

    def turned(self, steps: int) -> "Direction":
        """The direction so many sides clockwise; anticlockwise if negative."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + steps) % 6]

    def steps_from(self, other: "Direction") -> int:
        """Sides between the two, the short way round: 0 to 3."""
        steps = (_CLOCKWISE.index(self) - _CLOCKWISE.index(other)) % 6
        return min(steps, 6 - steps)

    @property
    def words(self) -> str:
        return "-".join(_WORDS[letter] for letter in self.value)

    @property
    def degrees(self) -> int:
        return 60 * _CLOCKWISE.index(self)


_CLOCKWISE = tuple(Direction)
_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
# Columns and rows to each neighbour, clockwise from north: from an even column, then from an odd one.
_STEPS = (
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
)


class Hex(NamedTuple):
    col: int
    row: int

    def __str__(self) -> str:
        digits = 2 if max(abs(self.col), abs(self.row)) < 100 else 3
        parts = (f"{'-' if number < 0 else ''}{abs(number):0{digits}}" for number in self)
        return ("" if digits == 2 else ".").join(parts)

    def step(self, direction: Direction) -> "Hex":
        cols, rows = _STEPS[self.col % 2][_CLOCKWISE.index(direction)]
        return Hex(self.col + cols, self.row + rows)

    def neighbours(self) -> tuple["Hex", ...]:
        """The six hexes around this one, clockwise from north."""
        return tuple(Hex(self.col + cols, self.row + rows) for cols, rows in _STEPS[self.col % 2])

    def distance(self, other: "Hex") -> int:
        cols, half_rows = self._offset(other)
        return abs(cols) + max(0, (abs(half_rows) - abs(cols)) // 2)

    def crow_flight(self, other: "Hex") -> float:
        """The straight distance between centres, in hexes."""
        cols, half_rows = self._offset(other)
        return math.sqrt(3 * cols**2 + half_rows**2) / 2

    def bearing(self, other: "Hex") -> Direction:
        """The direction nearest to the other hex's. A tie goes clockwise; a hex bears north of itself."""
        cols, half_rows = self._offset(other)
        degrees = round(math.degrees(math.atan2(cols * math.sqrt(3), -half_rows)), 6)
        return Direction.N.turned(math.floor(degrees / 60 + 0.5))

    def line_to(self, other: "Hex") -> Iterator["Hex"]:
        """The hexes under a straight line to the other hex, without this one."""
        steps = self.distance(other)
        cols, half_rows = self._offset(other)
        # Of a hex grid's three axes, the longest moves one hex at each step. Round a second, and the third follows.
        rows = (half_rows - cols) // 2
        for step in range(1, steps + 1):
            across, slant, down = ((2 * whole * step + steps) // (2 * steps) for whole in (cols, rows, cols + rows))
            if abs(cols + rows) == steps:
                slant = down - across
            elif abs(rows) == steps:
                across = down - slant
            yield Hex(self.col + across, self.row + slant + (across + 1 - self.col % 2) // 2)

    def _offset(self, other: "Hex") -> tuple[int, int]:
        """Columns east and half-rows south to the other hex."""
        return other.col - self.col, 2 * (other.row - self.row) - other.col % 2 + self.col % 2


def connected(start: Hex, within: frozenset[Hex] | set[Hex]) -> set[Hex]:
    """The start, and every hex that can be reached from it without leaving `within`."""
    found, waiting = {start}, [start]
    while waiting:
        for near in waiting.pop().neighbours():
            if near in within and near not in found:
                found.add(near)
                waiting.append(near)
    return found
