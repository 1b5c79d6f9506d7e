"""Which hexes are land, and of which landmass. No single threshold keeps both the straits and the islands."""

import heapq
from collections import defaultdict
from dataclasses import dataclass

from shapely import STRtree

from scripts.mapmaking import aegean
from scripts.mapmaking.geodata import Geodata
from scripts.mapmaking.grid import HEX_AREA, gap, hex_at, hexes_along, outline
from voyages.rules.hexes import Hex, connected

# The share of a hex that makes it land. An island needs less, or the long thin ones would vanish.
MAINLAND_SHARE = 0.45
ISLAND_SHARE = 0.33
# Areas, in hexes.
LEAST_MAINLAND = 60
LEAST_LARGE_ISLAND = 1.25
LEAST_NAMELESS_ISLAND = 0.1

Shares = dict[int, dict[Hex, float]]


@dataclass(frozen=True)
class Coasts:
    """Landmasses are numbered by their place in `Geodata.lands`."""

    land: dict[Hex, int]
    islands: dict[Hex, int]
    straits: set[Hex]


def find_coasts(geodata: Geodata) -> Coasts:
    hexes = set(geodata.grid.hexes())
    shares = _shares(geodata)
    lines = ([geodata.grid.point(*at) for at in line] for line in aegean.CHANNELS.values())
    channels = {hex for line in lines for hex in hexes_along(line)} & hexes
    land: dict[Hex, int] = {}
    # Islands choose first: a mainland can spare the hex that keeps the two apart.
    for mass in sorted(shares, reverse=True):
        area = geodata.lands[mass].shape.area / HEX_AREA
        if area < LEAST_LARGE_ISLAND:
            continue
        taken = channels | {near for hex in land for near in (hex, *hex.neighbours())}
        free = {hex: share for hex, share in shares[mass].items() if hex not in taken}
        least = MAINLAND_SHARE if area >= LEAST_MAINLAND else ISLAND_SHARE
        body = _joined({hex for hex, share in free.items() if share >= least}, free)
        if len(body) > 1:
            land |= dict.fromkeys(sorted(body), mass)
    for pool in _pieces(hexes - land.keys())[1:]:
        shore = min(land[near] for hex in pool for near in hex.neighbours() if near in land)
        land |= dict.fromkeys(sorted(pool), shore)
    islands = _small_islands(geodata, set(land.values()), hexes - land.keys() - channels)
    narrow = {hex for hex in hexes if sum(share.get(hex, 0) for share in shares.values()) >= MAINLAND_SHARE}
    return Coasts(land, islands, {hex for hex in narrow - land.keys() - islands.keys() if _between_shores(hex, land)})


def _shares(geodata: Geodata) -> Shares:
    """How much of each hex each landmass covers."""
    hexes = geodata.grid.hexes()
    outlines = [outline(hex) for hex in hexes]
    tree = STRtree(outlines)
    shares: Shares = defaultdict(dict)
    for mass, land in enumerate(geodata.lands):
        inside = set(tree.query(land.shape, "contains"))
        for at in sorted(tree.query(land.shape, "intersects")):
            shares[mass][hexes[at]] = 1 if at in inside else land.shape.intersection(outlines[at]).area / HEX_AREA
    return shares


def _pieces(hexes: set[Hex]) -> list[set[Hex]]:
    """The connected groups, the largest first."""
    pieces, left = [], set(hexes)
    while left:
        pieces.append(connected(min(left), left))
        left -= pieces[-1]
    return sorted(pieces, key=len, reverse=True)


def _joined(hexes: set[Hex], shares: dict[Hex, float]) -> set[Hex]:
    """One landmass in one piece: its isthmuses are restored, and scraps that cannot be joined are dropped."""
    body, *others = _pieces(hexes) or [set()]
    for piece in others:
        waiting: list[tuple[float, list[Hex]]] = [(0, [hex]) for hex in sorted(piece)]
        seen = set(piece)
        while waiting:
            cost, path = heapq.heappop(waiting)
            if path[-1] in body:
                body |= piece | set(path)
                break
            for near in path[-1].neighbours():
                if near in shares and near not in seen:
                    seen.add(near)
                    heapq.heappush(waiting, (cost + (0 if near in body else 1 - shares[near]), [*path, near]))
    return body


def _small_islands(geodata: Geodata, large: set[int], sea: set[Hex]) -> dict[Hex, int]:
    """A hex of its own for every named island, and for each nameless one whose hex is still free."""
    islands: dict[Hex, int] = {}
    for mass, land in sorted(enumerate(geodata.lands), key=lambda pair: not pair[1].name):
        if mass in large:
            continue
        point = land.shape.centroid
        if land.name:
            islands[min((gap(hex, point), hex) for hex in sea - islands.keys())[1]] = mass
        elif land.shape.area / HEX_AREA >= LEAST_NAMELESS_ISLAND and hex_at(point) in sea:
            islands.setdefault(hex_at(point), mass)
    return islands


def _between_shores(hex: Hex, land: dict[Hex, int]) -> bool:
    ashore = [near in land for near in hex.neighbours()]
    return sum(ashore[side] and not ashore[side - 1] for side in range(6)) >= 2
