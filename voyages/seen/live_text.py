"""What this app adds to live text: links to the hexes and sites on the seat's own chart."""

from functools import lru_cache

from campaign.rules.spans import Finder
from campaign.seen.seat import Seat
from voyages.models import Expedition
from voyages.rules.chart import Chart
from voyages.rules.finders import hexes_finder, site_names


def link_finders(seat: Seat) -> list[Finder]:
    expedition = Expedition.of(seat.campaign)
    if seat.is_referee:
        return _finders_on(expedition.chart)
    return [] if expedition.mapless else _finders_on(expedition.known)


@lru_cache(maxsize=32)
def _finders_on(chart: Chart) -> list[Finder]:
    return [hexes_finder(chart.__contains__), site_names(chart.sites)]
