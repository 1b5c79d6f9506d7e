"""A made-up map of northern coasts and islands. The same seed always gives the same one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from math import floor

from voyages.rules.chart import LETTERS, Chart, River, Site, Terrain
from voyages.rules.hexes import Hex, connected

COLUMNS, ROWS = 64, 52
LAND = 0.42  # of the map
_FIRST = [
    "Alder",
    "Ash",
    "Bear",
    "Birch",
    "Black",
    "Bleak",
    "Brine",
    "Cold",
    "Crow",
    "Eagle",
    "Elk",
    "Ember",
    "Frost",
    "Goat",
    "Grey",
    "Gull",
    "Hawk",
    "Herring",
    "Iron",
    "Kelp",
    "Mist",
    "Otter",
    "Raven",
    "Rime",
    "Salt",
    "Seal",
    "Skua",
    "Storm",
    "Swan",
    "Thorn",
    "Troll",
    "Whale",
    "Wolf",
    "Yew",
]
_ENDINGS = {
    "settlement": ("vik", "by", "stad", "haven", "ness"),
    "citadel": ("borg", "gard"),
    "sanctuary": (" Grove", " Stones", " Minster"),
    "tomb": (" Howe", " Barrow"),
    "cave": (" Hole", " Deep"),
    "island": ("ey", "holm"),
    "peak": (" Fell", " Horn"),
    "river": (" Water", " Beck"),
}


class _Fate:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.names: set[str] = set()
        self._known: dict[tuple[object, ...], float] = {}

    def __call__(self, *about: object) -> float:
        """From 0 to 1."""
        if about not in self._known:
            self._known[about] = (
                int.from_bytes(blake2b(repr((self.seed, about)).encode(), digest_size=4).digest()) / 2**32
            )
        return self._known[about]

    def noise(self, layer: str, hex: Hex, size: float) -> float:
        x, y = hex.col * 0.866 / size, (hex.row - hex.col % 2 / 2) / size
        left, top = floor(x), floor(y)
        across, down = (part * part * (3 - 2 * part) for part in (x - left, y - top))
        upper, lower = (
            self(layer, left, row) * (1 - across) + self(layer, left + 1, row) * across for row in (top, top + 1)
        )
        return upper * (1 - down) + lower * down

    def name(self, kind: str) -> str:
        free = [first + ending for first in _FIRST for ending in _ENDINGS[kind] if first + ending not in self.names]
        self.names.add(name := free[int(self("name", len(self.names)) * len(free))])
        return name


@lru_cache(maxsize=8)
def generate(seed: int) -> Chart:
    fate = _Fate(seed)
    hexes = [Hex(col, row) for row in range(1, ROWS + 1) for col in range(1, COLUMNS + 1)]
    height = {hex: _height(fate, hex) for hex in hexes}
    land = sorted(hexes, key=height.__getitem__)[-int(len(hexes) * LAND) :]
    sea = max(_groups(set(hexes) - set(land)), key=len)
    terrain = dict.fromkeys(hexes, Terrain.LAKE) | dict.fromkeys(sea, Terrain.SEA)
    terrain |= {hex: _cover(fate, hex, place / len(land)) for place, hex in enumerate(land)}
    terrain |= {hex: Terrain.ISLAND for hex in land if all(near in sea for near in hex.neighbours())}
    shore = [hex for hex in land if terrain[hex] is not Terrain.ISLAND and any(n in sea for n in hex.neighbours())]
    middle = Hex(COLUMNS // 2, ROWS // 2)
    home = min(shore, key=lambda hex: (middle.distance(hex), hex))
    sites = tuple(_sites(fate, terrain, shore, home))
    springs = _scattered(fate, "spring", [hex for hex in land if terrain[hex] is Terrain.MOUNTAIN], 7, 12)
    courses = (way for spring in springs if len(way := _downhill(spring, height, sea)) > 3)
    return Chart(
        name="The northern coasts",
        left=1,
        top=1,
        rows=tuple(
            "".join(LETTERS[terrain[hex]] for hex in hexes[at : at + COLUMNS]) for at in range(0, len(hexes), COLUMNS)
        ),
        rivers=tuple(River(fate.name("river"), way) for way in courses),
        sites=sites,
        credit="This map is generated. None of its places is real, or comes from a published game.",
        start=min(near for near in home.neighbours() if near in sea),
    )


def _height(fate: _Fate, hex: Hex) -> float:
    """A mainland rises in the east, and the ocean opens in the west."""
    across = hex.col / COLUMNS
    rough = (
        0.5 * fate.noise("lands", hex, 10) + 0.33 * fate.noise("capes", hex, 4) + 0.17 * fate.noise("rocks", hex, 1.6)
    )
    return rough + max(across - 0.68, 0) * 1.1 - max(0.1 - across, 0) * 2


def _cover(fate: _Fate, hex: Hex, height: float) -> Terrain:
    wet = fate.noise("rain", hex, 4)
    if height > 0.87:
        return Terrain.MOUNTAIN
    if wet > 0.58:
        return Terrain.MARSH if height < 0.2 and wet > 0.72 else Terrain.FOREST if wet > 0.72 else Terrain.WOODS
    return Terrain.HILLS if height > 0.5 else Terrain.PLAIN


def _groups(hexes: set[Hex]) -> Iterator[set[Hex]]:
    while hexes:
        yield (group := connected(min(hexes), hexes))
        hexes = hexes - group


def _scattered(
    fate: _Fate, what: str, among: Sequence[Hex], apart: int, most: int, taken: Sequence[Hex] = ()
) -> list[Hex]:
    chosen = list(taken)
    for hex in sorted(among, key=lambda hex: fate(what, hex)):
        if len(chosen) < most and all(hex.distance(other) >= apart for other in chosen):
            chosen.append(hex)
    return chosen


def _sites(fate: _Fate, terrain: dict[Hex, Terrain], shore: list[Hex], home: Hex) -> Iterator[Site]:
    towns = _scattered(fate, "town", shore, 6, 30, [home])
    for place, hex in enumerate(towns):
        kind = "citadel" if place % 6 == 5 else "settlement"
        yield Site(fate.name(kind), kind, hex, 1 if place < 10 else 2)
    wild = [hex for hex in shore if hex not in towns]
    for place, hex in enumerate(_scattered(fate, "wonder", wild, 6, 15)):
        kind = ("sanctuary", "tomb", "cave")[place % 3]
        yield Site(fate.name(kind), kind, hex, 3)
    for kind, ground in (("island", Terrain.ISLAND), ("peak", Terrain.MOUNTAIN)):
        for hex in _scattered(fate, kind, [hex for hex in terrain if terrain[hex] is ground], 8, 8):
            yield Site(fate.name(kind), kind, hex, 3)


def _downhill(spring: Hex, height: dict[Hex, float], sea: set[Hex]) -> tuple[Hex, ...]:
    """To the sea, or nothing."""
    way = [spring]
    while way[-1] not in sea:
        onward = [near for near in way[-1].neighbours() if near in height and near not in way]
        onward = [near for near in onward if all(near.distance(past) > 1 for past in way[:-1])]
        if not onward or len(way) > 20:
            return ()
        way.append(min(onward, key=height.__getitem__))
    return tuple(way)
