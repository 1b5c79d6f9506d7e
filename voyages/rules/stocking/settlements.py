"""Which sites have people to trade with, and how many."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from campaign.rules.finders import Names
from campaign.rules.spans import Target
from characters.rules.markets import SIZES
from voyages.rules.chart import Chart, Site
from voyages.rules.hexes import Hex
from voyages.rules.routes import anchorages
from voyages.rules.stocking.geography import HAMLET, TOWN, Geography

# Hexes. A larger island is a country, with towns of its own.
ACROSS, LONGEST_SHORE = 4, 24


def is_settled(geography: Geography, site: Site) -> bool:
    return geography.subject(site).sort in (TOWN, HAMLET)


def size_of(site: Site) -> str:
    """By how far off the map names it. An island or a sanctuary is famous for other things than its size."""
    if site.kind == "palace" or (site.rank == 1 and site.kind in ("citadel", "settlement")):
        return "city"
    return "village" if site.rank == 3 else "town"


@lru_cache(maxsize=64)
def islands_off(chart: Chart, at: Hex) -> frozenset[Hex]:
    """Where their names stand. A ship that is bound for an island stops at whichever of its shores is nearest."""
    near = {site.hex for site in chart.sites if site.kind == "island" and 1 < at.distance(site.hex) <= ACROSS}
    shores = {hex: anchorages(chart, hex) for hex in near}
    return frozenset(hex for hex, shore in shores.items() if at in shore and len(shore) <= LONGEST_SHORE)


def nearest_first(sites: Iterable[Site], at: Hex) -> list[Site]:
    """And of those as near, the largest."""
    return sorted(sites, key=lambda site: (at.distance(site.hex), -SIZES.index(size_of(site)), site.name))


def first_named(sites: Sequence[Site], text: str) -> Site | None:
    named = Names(Target(site.name, "", str(at)) for at, site in enumerate(sites))
    return next((sites[int(span.target.uid)] for span in named(text) if span.target), None)
