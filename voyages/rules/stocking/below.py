"""Tombs, caves and labyrinths: rooms on a grid, with at least one loop, and what is in each."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from voyages.rules.floor_plans import STEPS, Square, beside
from voyages.rules.stocking.geography import Subject
from voyages.rules.stocking.lots import Lots
from voyages.rules.stocking.parts import SIGHT, STORY, Parts, part
from voyages.rules.stocking.world import World

FEWEST_ROOMS, MOST_ROOMS = 5, 15
_ROOMS = {"tomb": "2d3", "cave": "1d8", "labyrinth": "2d4"}  # and so many more:
_MORE = {"tomb": 3, "cave": 4, "labyrinth": 7}
_WAYS = {
    "tomb": ("", "", "a door", "a door", "steps"),
    "cave": ("", "", "", "a crawl", "a climb"),
    "labyrinth": ("", "", "", "a door", "steps"),
}
_SECRET = {"tomb": "a secret door", "cave": "a hidden crack", "labyrinth": "a secret door"}
# What the middle rooms hold, in turn, so that even the smallest place has foes, a trap and treasure.
_HOLDINGS = (
    ("dwellers",),
    ("traps", "caches"),
    ("oddities",),
    (),
    ("dwellers", "caches"),
    ("caches",),
    ("traps",),
    (),
)

Ways = dict[Square, dict[Square, str]]  # from each room to each that it joins, and by what


@dataclass(frozen=True)
class Layout:
    ways: Ways
    squares: list[Square]  # in the order that they are numbered: the way in first, the deepest last

    def ways_from(self, square: Square) -> str:
        words = []
        for direction in STEPS:
            if (other := beside(square, direction)) in self.ways[square]:
                by = f", by {self.ways[square][other]}," if self.ways[square][other] else ""
                words.append(f"{direction}{by} to {self.squares.index(other) + 1}")
        return f"Ways: {'; '.join(words)}."


def lair_key(world: World, lair: Subject, draws: Mapping[str, int], rooms: int = 0) -> Parts:
    rooms = rooms or world.lots("size", lair.key).total(_ROOMS[lair.sort]) + _MORE[lair.sort]
    layout = lay_out(world.lots("layout", lair.key), lair.sort, rooms)
    parts = part(SIGHT, _drawn(world, lair, "lair-sights", draws.get(SIGHT, 0)))
    parts |= part(STORY, world.lore_of(lair).known or _drawn(world, lair, "lair-stories", draws.get(STORY, 0)))
    middle = world.lots("holdings", lair.key).shuffled(_HOLDINGS[at % len(_HOLDINGS)] for at in range(rooms - 2))
    holdings = [("entrances",), *(("rooms", *held) for held in middle), ("hearts", "masters", "hoards")]
    for at, square in enumerate(layout.squares):
        number, draw = str(at + 1), draws.get(str(at + 1), 0)
        rows = (_row(world, lair, table, holdings, at, draw) for table in holdings[at])
        # A row that the referee wrote may lack its stop, and the players are told whatever comes before the first.
        whole = " ".join(row if row.endswith((".", "!", "?", "”")) else f"{row}." for row in rows)
        name, _, text = world.fill(f"{whole} ", lair, at, draw).partition(". ")
        parts[number] = f"**{number}. {name}.** {text}{layout.ways_from(square)}"
    return parts


def _drawn(world: World, lair: Subject, table: str, draw: int) -> str:
    return world.fill(world.lots(table, lair.key, draw).pick(world.rows(table, [lair.sort])), lair, 0, draw)


def _row(world: World, lair: Subject, table: str, holdings: list[tuple[str, ...]], at: int, draw: int) -> str:
    """From a pack shuffled for this lair. One that is rolled again comes from those that no room was dealt."""
    pack = world.lots(table, lair.key).shuffled(world.rows(table, [lair.sort]))
    takers = [room for room, held in enumerate(holdings) if table in held]
    spare = pack[len(takers) :] or pack
    return spare[(takers.index(at) + draw - 1) % len(spare)] if draw else pack[takers.index(at) % len(pack)]


def lay_out(lots: Lots, sort: str, rooms: int) -> Layout:
    """Every room can be reached without finding a secret way."""
    for _ in count():
        ways = _grown(lots, sort, rooms)
        neighbours = ((square, beside(square, direction)) for square in ways for direction in ("east", "south"))
        if loops := [(one, other) for one, other in neighbours if other in ways and other not in ways[one]]:
            break
    for number, (one, other) in enumerate(lots.shuffled(loops)[: 1 + rooms // 4]):
        is_secret = number == 1 or (number > 1 and lots.total("1d3") == 1)
        ways[one][other] = ways[other][one] = _SECRET[sort] if is_secret else lots.pick(_WAYS[sort])
    squares = [(0, 0)]
    for square in squares:
        squares += [other for other, by in ways[square].items() if other not in squares and by != _SECRET[sort]]
    return Layout(ways, squares)


def _grown(lots: Lots, sort: str, rooms: int) -> Ways:
    """A tree of rooms, all on one side of the way in."""
    across, down = STEPS[lots.pick(list(STEPS))]
    ways: Ways = {(0, 0): {}}
    while len(ways) < rooms:
        square = lots.pick(list(ways))
        other = beside(square, lots.pick(list(STEPS)))
        is_inside = other[0] * across + other[1] * down > 0 and max(map(abs, other)) <= 5
        if is_inside and other not in ways:
            ways[square][other] = lots.pick(_WAYS[sort])
            ways[other] = {square: ways[square][other]}
    return ways
