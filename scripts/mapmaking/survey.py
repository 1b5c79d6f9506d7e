"""The whole chart, from its parts."""

from scripts.mapmaking import aegean
from scripts.mapmaking.coasts import find_coasts
from scripts.mapmaking.geodata import Geodata
from scripts.mapmaking.grid import gap
from scripts.mapmaking.invented import with_woods_and_roads
from scripts.mapmaking.relief import land_terrain
from scripts.mapmaking.rivers import trace_rivers
from scripts.mapmaking.sites import place_sites
from voyages.rules.chart import LETTERS, Chart, Terrain
from voyages.rules.hexes import Hex


def survey(geodata: Geodata) -> Chart:
    hexes = geodata.grid.hexes()
    coasts = find_coasts(geodata)
    land = set(coasts.land)
    sea = set(hexes) - land
    terrain = (
        dict.fromkeys(sea, Terrain.SEA)
        | dict.fromkeys(coasts.straits, Terrain.STRAIT)
        | dict.fromkeys(coasts.islands, Terrain.ISLAND)
        | land_terrain(geodata, land)
    )
    sites = place_sites(geodata, coasts, sea, {hex for hex in land if terrain[hex] is Terrain.LAKE})
    for site in sites:
        if site.name in aegean.DRAINED_LAKES:
            terrain[site.hex] = Terrain.LAKE
        elif site.kind == "peak" and site.hex in land:
            terrain[site.hex] = Terrain.MOUNTAIN
    start = geodata.grid.point(*aegean.START)
    cols, rows = hexes[-1]
    chart = Chart(
        name=aegean.NAME,
        left=1,
        top=1,
        rows=tuple("".join(LETTERS[terrain[Hex(col + 1, row + 1)]] for col in range(cols)) for row in range(rows)),
        rivers=trace_rivers(geodata, land, sea),
        sites=sites,
        credit=aegean.CREDIT,
        start=min((hex for hex in hexes if terrain[hex] is Terrain.SEA), key=lambda hex: gap(hex, start)),
    )
    return with_woods_and_roads(chart)
