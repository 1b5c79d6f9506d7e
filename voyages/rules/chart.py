"""A hex map: its terrain, rivers, roads and named places."""

import tomllib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from voyages.rules.hexes import Hex
from voyages.rules.numbering import Numbering

DATA = Path(__file__).resolve().parent.parent / "data"


class Terrain(StrEnum):
    SEA = "sea"
    STRAIT = "strait"  # Sea that is narrower than its hex.
    ISLAND = "island"  # So small that ships also sail through its hex.
    PLAIN = "plain"
    HILLS = "hills"
    MOUNTAIN = "mountain"
    LAKE = "lake"
    WOODS = "woods"
    FOREST = "forest"  # Thick woods.
    MARSH = "marsh"
    DESERT = "desert"

    @property
    def sailable(self) -> bool:
        return self in (Terrain.SEA, Terrain.STRAIT, Terrain.ISLAND)


LETTERS = {
    Terrain.SEA: "~",
    Terrain.STRAIT: "=",
    Terrain.ISLAND: "o",
    Terrain.PLAIN: ".",
    Terrain.HILLS: "n",
    Terrain.MOUNTAIN: "A",
    Terrain.LAKE: "L",
    Terrain.WOODS: "t",
    Terrain.FOREST: "T",
    Terrain.MARSH: "m",
    Terrain.DESERT: "d",
}
HOLE = "?"
_TERRAINS = {letter: terrain for terrain, letter in LETTERS.items()}
TOWNS = ("palace", "citadel", "settlement")
BELOW_GROUND = ("cave", "tomb")
KINDS = (*TOWNS, "sanctuary", "cave", "tomb", "landmark", "island", "peak", "water")


@dataclass(frozen=True)
class Site:
    name: str
    kind: str  # One of KINDS.
    hex: Hex
    rank: int  # 1 is labelled at the widest zoom, 3 only close up.
    hidden: bool = False  # Passing through its hex does not find it.


@dataclass(frozen=True)
class River:
    name: str  # Empty if it has none.
    hexes: tuple[Hex, ...]  # Adjacent, from source to mouth.


@dataclass(frozen=True)
class Chart:
    name: str
    left: int  # The number of the first column.
    top: int  # The number of the first row.
    rows: tuple[str, ...]  # One of LETTERS for each hex. Any other letter is a hole in the map.
    rivers: tuple[River, ...]
    sites: tuple[Site, ...]
    credit: str
    start: Hex  # Where a new party's ship lies.
    roads: tuple[tuple[Hex, ...], ...] = ()  # Each runs through adjacent hexes.
    numberings: tuple[Numbering, ...] = ()  # Of the books that are laid on it.

    def hexes(self) -> Iterator[Hex]:
        """Every hex, row by row."""
        for row, letters in enumerate(self.rows, self.top):
            yield from (Hex(col, row) for col, letter in enumerate(letters, self.left) if letter in _TERRAINS)

    def __contains__(self, hex: Hex) -> bool:
        return self.terrain(hex) is not None

    def terrain(self, hex: Hex) -> Terrain | None:
        col, row = hex.col - self.left, hex.row - self.top
        if 0 <= row < len(self.rows) and 0 <= col < len(self.rows[row]):
            return _TERRAINS.get(self.rows[row][col])
        return None

    def sailable(self, hex: Hex) -> bool:
        terrain = self.terrain(hex)
        return terrain is not None and terrain.sailable

    def is_land(self, hex: Hex) -> bool:
        """On the map and closed to ships, as lakes also are."""
        terrain = self.terrain(hex)
        return terrain is not None and not terrain.sailable

    def is_coast(self, hex: Hex) -> bool:
        """Whether a ship in this hex can put ashore."""
        if self.terrain(hex) is Terrain.ISLAND:
            return True
        return self.sailable(hex) and any(self.is_land(near) for near in hex.neighbours())

    def sites_at(self, hex: Hex) -> tuple[Site, ...]:
        """The hex's sites, the best known first."""
        return self._sites_by_hex.get(hex, ())

    def obvious_at(self, hex: Hex) -> tuple[Site, ...]:
        return tuple(site for site in self.sites_at(hex) if not site.hidden)

    def found_at(self, hex: Hex, known: "Chart") -> tuple[Site, ...]:
        """Those that are obvious, and the hidden ones that are on the players' chart."""
        return tuple(site for site in self.sites_at(hex) if not site.hidden or site in known.sites_at(hex))

    def describe(self, hex: Hex, afoot: bool = False, known: "Chart | None" = None) -> str:
        """Words that follow "The ship lies", or "The party is". Given what is `known`, they are safe to read aloud."""
        here = self.found_at(hex, known or self)
        if places := [site for site in here if site.kind != "water"]:
            return f"at {min(places, key=lambda site: (site.hidden, (site.kind == 'island') == afoot)).name}"
        if here and self.terrain(hex) is Terrain.STRAIT:
            return f"in the {here[0].name}"
        where = "inland" if self.is_land(hex) else "off the coast" if self.is_coast(hex) else "in open sea"
        where = f"in {self.country(hex)}" if afoot else where
        unseen = ("water", "peak") if afoot else ("water", "peak", "cave", "tomb")
        seamarks = [site for site in self.sites if site.kind not in unseen and not site.hidden]
        if not seamarks:
            return f"{where}, in hex {hex}"
        nearest = min(seamarks, key=lambda site: (hex.distance(site.hex), site.rank, site.kind == "island"))
        hexes = hex.distance(nearest.hex)
        if hexes == 1:
            return f"{'near' if self.is_land(hex) else 'off'} {nearest.name}"
        return f"{where}, {hexes} hexes {nearest.hex.bearing(hex).words} of {nearest.name}"

    def country(self, hex: Hex) -> str:
        terrain = self.terrain(hex) or Terrain.PLAIN
        return {"plain": "open country", "mountain": "the mountains", "forest": "thick woods"}.get(
            terrain, f"the {terrain}"
        )

    @cached_property
    def digest(self) -> str:
        """Changes when its drawing would."""
        return f"{zlib.crc32(repr((self.left, self.top, self.rows, self.sites, self.rivers, self.roads)).encode()):x}"

    def __hash__(self) -> int:
        return hash(self.digest)  # charts are keys to caches, and hashing all their sites each time is slow

    @cached_property
    def bare(self) -> "Chart":
        """Without its sites. Equal ones are one object, since comparing two as keys to a cache is slow."""
        return _shared(replace(self, sites=(), numberings=()))

    @cached_property
    def area(self) -> frozenset[Hex]:
        return frozenset(self.hexes())

    @cached_property
    def road_steps(self) -> frozenset[tuple[Hex, Hex]]:
        """Each stretch of road, both ways."""
        return frozenset(step for road in self.roads for way in (road, road[::-1]) for step in pairwise(way))

    @cached_property
    def road_hexes(self) -> frozenset[Hex]:
        return frozenset(hex for road in self.roads for hex in road)

    @cached_property
    def river_hexes(self) -> frozenset[Hex]:
        return frozenset(hex for river in self.rivers for hex in river.hexes)

    @cached_property
    def _sites_by_hex(self) -> dict[Hex, tuple[Site, ...]]:
        found: dict[Hex, tuple[Site, ...]] = {}
        for site in sorted(self.sites, key=lambda site: site.rank):
            found[site.hex] = (*found.get(site.hex, ()), site)
        return found


def read_chart(text: str) -> Chart:
    """The chart that the text of a map.toml describes."""
    data = tomllib.loads(text)
    return Chart(
        name=data["name"],
        left=data["left"],
        top=data["top"],
        rows=tuple(data["rows"]),
        rivers=tuple(River(name, tuple(Hex(*hex) for hex in hexes)) for name, hexes in data["rivers"]),
        sites=tuple(Site(name, kind, Hex(*hex), rank) for name, kind, hex, rank in data["sites"]),
        credit=data["credit"],
        start=Hex(*data["start"]),
        roads=tuple(tuple(Hex(*hex) for hex in road) for road in data["roads"]),
    )


@cache
def shipped_chart(key: str) -> Chart:
    return read_chart((DATA / key / "map.toml").read_text(encoding="utf-8"))


@cache
def keyed_sites(key: str) -> list[dict[str, Any]]:
    """The project's own sites on a shipped map, as the fields of a `Place`."""
    return list(tomllib.loads((DATA / key / "sites.toml").read_text(encoding="utf-8"))["sites"])


@lru_cache(maxsize=32)
def _shared(chart: Chart) -> Chart:
    return chart
