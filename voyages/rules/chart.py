"""A hex map: its terrain, rivers and named places."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

from voyages.rules.hexes import Hex

DATA = Path(__file__).resolve().parent.parent / "data"


class Terrain(StrEnum):
    SEA = "sea"
    STRAIT = "strait"  # Sea that is narrower than its hex.
    ISLAND = "island"  # So small that ships also sail through its hex.
    PLAIN = "plain"
    HILLS = "hills"
    MOUNTAIN = "mountain"
    LAKE = "lake"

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
}
_TERRAINS = {letter: terrain for terrain, letter in LETTERS.items()}


@dataclass(frozen=True)
class Site:
    name: str
    kind: str  # palace, citadel, settlement, sanctuary, cave, tomb, landmark, island, peak or water
    hex: Hex
    rank: int  # 1 is labelled at the widest zoom, 3 only close up.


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

    def describe(self, hex: Hex) -> str:
        """Words that follow "The ship lies"."""
        here = self.sites_at(hex)
        if places := [site for site in here if site.kind != "water"]:
            return f"at {min(places, key=lambda site: site.kind != 'island').name}"
        if here and self.terrain(hex) is Terrain.STRAIT:
            return f"in the {here[0].name}"
        where = "inland" if self.is_land(hex) else "off the coast" if self.is_coast(hex) else "in open sea"
        seamarks = [site for site in self.sites if site.kind not in ("water", "peak")]
        if not seamarks:
            return f"{where}, in hex {hex}"
        nearest = min(seamarks, key=lambda site: (hex.distance(site.hex), site.rank, site.kind == "island"))
        hexes = hex.distance(nearest.hex)
        if hexes == 1:
            return f"{'near' if self.is_land(hex) else 'off'} {nearest.name}"
        return f"{where}, {hexes} hexes {nearest.hex.bearing(hex).words} of {nearest.name}"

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
    )


@cache
def shipped_chart(key: str) -> Chart:
    return read_chart((DATA / key / "map.toml").read_text(encoding="utf-8"))
