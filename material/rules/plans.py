"""Drawing a dungeon's plan from its squares."""

from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from PIL import Image, ImageDraw

INK, PAPER, ROCK, RULED, WATER = "#3f1629", "#fbf6ea", "#e6d8b8", "#ddd0b3", "#c3d5d6"
LONGEST_SIDE = 2000  # pixels
BORDER = 1  # square
OPEN, NARROW, PORTCULLIS, SECRET = 0, 2, 4, 6
STAIRS = (3, 8, 9)

Square = tuple[int, int]
_Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Floor:
    left: int
    top: int
    across: int
    down: int
    is_round: bool

    def squares(self) -> list[Square]:
        return [(self.left + x, self.top + y) for y in range(self.down) for x in range(self.across)]


@dataclass(frozen=True)
class Door:
    at: Square
    toward: Square
    kind: int

    @property
    def sides(self) -> tuple[Square, Square]:
        """The square behind it, and the one ahead."""
        (x, y), (across, down) = self.at, self.toward
        return (x - across, y - down), (x + across, y + down)


@dataclass(frozen=True)
class Plan:
    floors: tuple[Floor, ...]
    doors: tuple[Door, ...]
    columns: frozenset[Square]  # each stands at its square's upper left corner
    water: frozenset[Square]

    @cached_property
    def corner(self) -> Square:
        return min(floor.left for floor in self.floors) - BORDER, min(floor.top for floor in self.floors) - BORDER

    @cached_property
    def size(self) -> Square:
        right = max(floor.left + floor.across for floor in self.floors)
        bottom = max(floor.top + floor.down for floor in self.floors)
        return right + BORDER - self.corner[0], bottom + BORDER - self.corner[1]

    @cached_property
    def scale(self) -> int:
        """Pixels to a square."""
        return min(LONGEST_SIDE // max(self.size), 64)

    def in_hundredths(self, floor: Floor) -> list[float]:
        """How far across and down the picture its middle is."""
        middle = floor.left + floor.across / 2, floor.top + floor.down / 2
        return [round(100 * (at - edge) / side) for at, edge, side in zip(middle, self.corner, self.size, strict=True)]

    def drawn(self) -> bytes:
        """As a PNG. The rooms' numbers are pinned on it, and not drawn."""
        sheet = Image.new("RGB", (self.size[0] * self.scale, self.size[1] * self.scale), ROCK)
        pen = ImageDraw.Draw(sheet)
        self._hollow(pen, INK, wall=0.14)
        inside = Image.new("1", sheet.size)
        self._hollow(ImageDraw.Draw(inside), "white", wall=0)
        sheet.paste(self._paving(sheet.size), mask=inside)
        for door in self.doors:
            self._door(pen, door)
        for x, y in self.columns & {square for floor in self.floors for square in floor.squares()}:
            pen.ellipse(self._box(x, y, 0, 0, 0.17), fill=INK)
        file = BytesIO()
        sheet.save(file, "PNG")
        return file.getvalue()

    def _hollow(self, pen: ImageDraw.ImageDraw, colour: str, wall: float) -> None:
        for floor in self.floors:
            # A circle is drawn a little wide, so that it meets its doorways.
            box = self._box(floor.left, floor.top, floor.across, floor.down, wall + 0.1 * floor.is_round)
            (pen.ellipse if floor.is_round else pen.rectangle)(box, fill=colour)

    def _paving(self, size: tuple[int, int]) -> Image.Image:
        paving = Image.new("RGB", size, PAPER)
        pen = ImageDraw.Draw(paving)
        for x, y in (square for floor in self.floors for square in floor.squares()):
            pen.rectangle(self._box(x, y, 1, 1), fill=WATER if (x, y) in self.water else PAPER, outline=RULED)
        return paving

    def _door(self, pen: ImageDraw.ImageDraw, door: Door) -> None:
        x, y = door.at[0] + 0.5, door.at[1] + 0.5

        def bar(along: float, first: float, last: float, thick: float) -> _Box:
            """Across the doorway, from `first` to `last`."""
            if door.toward[0]:
                return self._box(x + along - thick / 2, y + first, thick, last - first)
            return self._box(x + first, y + along - thick / 2, last - first, thick)

        if door.kind in STAIRS:
            for along in (-0.36, -0.12, 0.12, 0.36):
                pen.rectangle(bar(along, -0.5, 0.5, 0.04), fill=INK)
        elif door.kind == PORTCULLIS:
            for first in (-0.37, -0.07, 0.23):
                pen.ellipse(bar(0, first, first + 0.14, 0.14), fill=INK)
        elif door.kind == SECRET:
            pen.rectangle(bar(0, -0.5, 0.5, 0.7), fill=INK)
            pen.text(self._box(x, y, 0, 0)[:2], "S", fill=PAPER, anchor="mm", font_size=0.6 * self.scale)
        elif door.kind != OPEN:
            pen.rectangle(bar(0, -0.5, -0.28, 0.3), fill=INK)
            pen.rectangle(bar(0, 0.28, 0.5, 0.3), fill=INK)
            if door.kind != NARROW:
                pen.rectangle(bar(0, -0.3, 0.3, 0.24), fill=PAPER, outline=INK, width=max(self.scale // 16, 1))

    def _box(self, x: float, y: float, across: float, down: float, beyond: float = 0) -> _Box:
        left, top = (x - self.corner[0] - beyond) * self.scale, (y - self.corner[1] - beyond) * self.scale
        return left, top, left + (across + 2 * beyond) * self.scale, top + (down + 2 * beyond) * self.scale
