"""A hex for every name: on its own landmass, and on the shore if the place is."""

from scripts.mapmaking import aegean
from scripts.mapmaking.coasts import Coasts
from scripts.mapmaking.geodata import Geodata, Place
from scripts.mapmaking.grid import gap, hex_at
from voyages.rules.chart import Site
from voyages.rules.hexes import Hex

SHORE = 0.55  # In hexes: a place as near as this to the real coast is a port.
REACH = 1.6  # The furthest that a port is moved to find the shore.


def place_sites(geodata: Geodata, coasts: Coasts, sea: set[Hex], lakes: set[Hex]) -> tuple[Site, ...]:
    ground: dict[int, list[Hex]] = {}
    for hex, mass in sorted((coasts.land | coasts.islands).items()):
        if hex not in lakes:
            ground.setdefault(mass, []).append(hex)
    places = [place for place in geodata.places if place.name not in aegean.LEFT_OUT]
    sites = [_ashore(place, geodata, ground, sea) for place in places if place.kind != "island"]
    occupied = {site.hex for site in sites}
    for mass, land in enumerate(geodata.lands):
        if land.name:
            sites.append(
                Site(land.name, "island", _heart(ground[mass], occupied), _island_rank(land.name, ground[mass]))
            )
    for name, (lat, lon, rank) in aegean.WATERS.items():
        point = geodata.grid.point(lat, lon)
        if hex_at(point) in sea or hex_at(point) in coasts.land:
            water = min((gap(hex, point), hex) for hex in sea - coasts.islands.keys())[1]
            sites.append(Site(name, "water", water, rank))
    return tuple(sorted(sites, key=lambda site: (site.rank, site.name)))


def _ashore(place: Place, geodata: Geodata, ground: dict[int, list[Hex]], sea: set[Hex]) -> Site:
    mass = min(ground, key=lambda mass: geodata.lands[mass].shape.distance(place.point))
    hexes = ground[mass]
    if place.kind != "peak" and geodata.lands[mass].shape.boundary.distance(place.point) <= SHORE:
        near = (hex for hex in hexes if gap(hex, place.point) <= REACH)
        hexes = [hex for hex in near if not sea.isdisjoint(hex.neighbours())] or hexes
    name = f"Mount {place.name}" if place.kind == "peak" else place.name
    rank = aegean.RANKS.get(name, 2 if place.kind == "palace" else 3)
    return Site(name, place.kind, min(hexes, key=lambda hex: gap(hex, place.point)), rank)


def _heart(island: list[Hex], occupied: set[Hex]) -> Hex:
    """The middle-most hex with no other site, since a course for this hex ends anywhere on the island's shore."""

    def remoteness(hex: Hex) -> float:
        return round(sum(hex.crow_flight(other) ** 2 for other in island), 6)

    return min(island, key=lambda hex: (hex in occupied, remoteness(hex)))


def _island_rank(name: str, island: list[Hex]) -> int:
    return aegean.RANKS.get(name, 2 if len(island) > 1 else 3)
