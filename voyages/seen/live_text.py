"""What this app adds to live text: links to the hexes and sites on the seat's own chart."""

from dataclasses import replace
from functools import lru_cache

from django.db.models import Q

from campaign.rules.finders import Names
from campaign.rules.links import split_names
from campaign.rules.spans import Finder, Target
from campaign.seen.seat import Seat
from voyages.models import Discovery, Expedition, Map, Place
from voyages.rules.chart import Chart
from voyages.rules.finders import hexes_finder, page_of, site_names
from voyages.rules.hexes import Hex


def look_at(seat: Seat, map: Map) -> None:
    """For a page about a map that the company is not on, whose hex numbers mean that map's hexes."""
    seat.loaded["other map"] = map


def link_finders(seat: Seat) -> list[Finder]:
    expedition = Expedition.of(seat.campaign)
    if expedition.mapless and not seat.is_referee:
        return []
    others, sites = _other_names(seat.campaign.pk, seat.campaign.names_version, expedition.map_id)
    if seat.is_referee:
        map = seat.loaded.get("other map")
        return [*(_finders_on(map.chart, map.pk) if map else ()), *_finders_on(expedition.chart), others]
    known = expedition.known

    def is_known(target: Target) -> bool:
        hex, name = sites.get(target.subject, (None, ""))
        return bool(hex and not target.secret and any(site.name == name for site in known.sites_at(hex)))

    left = [_names_on(Discovery.charted(map), map.pk) for map in expedition.maps_left()]
    return [*_finders_on(known), others.only(is_known), *left]


@lru_cache(maxsize=32)
def _names_on(chart: Chart, map: str) -> Finder:
    return site_names(chart.sites, map)


@lru_cache(maxsize=32)
def _finders_on(chart: Chart, map: str = "") -> list[Finder]:
    return [hexes_finder(chart.__contains__, map, chart.numberings), site_names(chart.sites, map)]


@lru_cache(maxsize=32)
def _other_names(campaign: str, version: int, map: str) -> tuple[Names, dict[str, tuple[Hex, str]]]:
    """The names that are not on this map's chart; and, by id, the hex and name there of each site that has one."""
    named_otherwise = ~Q(map=map) | ~Q(other_names="") | ~Q(secret_names="")
    targets, here = [], {}
    for site in Place.objects.filter(named_otherwise, campaign=campaign).defer("about", "secret"):
        elsewhere = site.map_id != map
        own = replace(page_of(site.name, site.hex, site.map_id if elsewhere else ""), subject=site.uid)
        targets.append(own)
        targets += [replace(own, name=name) for name in split_names(site.other_names)]
        targets += [replace(own, name=name, secret=True) for name in split_names(site.secret_names)]
        if not elsewhere:
            here[site.uid] = site.hex, site.name
    return Names(targets), here
