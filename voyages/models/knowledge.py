"""What is known and said of the map's hexes."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models import Q

from campaign.models import PlayModel
from campaign.models.pages import Written
from campaign.rules import links
from voyages.models.maps import Map, Place
from voyages.rules.chart import Chart, Terrain
from voyages.rules.discovery import as_known
from voyages.rules.hexes import Hex


class Discovery(PlayModel):
    """What the players learnt, or were made to forget, at one time. Most fields are lists of hexes."""

    map = models.ForeignKey(Map, models.RESTRICT, related_name="+")
    day = models.PositiveIntegerField()
    seen = models.JSONField(default=list)
    features = models.JSONField(default=list)
    hidden = models.JSONField(default=list)
    imagined = models.JSONField(default=list)
    overland = models.BooleanField(default=False)  # what was imagined is open ground, not sea
    found = models.JSONField(default=list)  # hidden sites: column, row, name and, but in old rows, id
    # Made while lost. Charting it would give the true course away, so it waits until that is revealed.
    astray = models.BooleanField(default=False)

    @staticmethod
    def charted(map: Map) -> Chart:
        """What all of them together have shown the players of a map."""
        return known_chart(map.pk, map.chart)


class Region(PlayModel):
    """Land or waters with an encounter table of their own. It is the referee's secret."""

    map = models.ForeignKey(Map, models.RESTRICT, related_name="+")
    table = models.CharField(max_length=20)  # its id; if the table is deleted, the usual ones return
    hexes = models.JSONField(default=list)


class HexNote(Written):
    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    col = models.IntegerField()
    row = models.IntegerField()
    secret = models.BooleanField()
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("map", "col", "row", "secret"), name="two_notes_a_hex"),)

    def __str__(self) -> str:
        return f"Hex {self.hex}"

    @property
    def hex(self) -> Hex:
        return Hex(self.col, self.row)

    def parts(self) -> dict[str, str]:
        return {links.SECRET if self.secret else links.PUBLIC: self.text}

    def is_known(self) -> bool:
        return not self.secret and self.hex in Discovery.charted(self.map)


def hexes_in(stored: list[list[int]]) -> list[Hex]:
    return [Hex(*hex) for hex in stored]


def stored(hexes: Iterable[Hex]) -> list[list[int]]:
    return [list(hex) for hex in sorted(hexes)]


def site_found(map_id: str, find: list[Any]) -> tuple[Hex, str]:
    """The hex and name that a found site has today, though the referee may have changed either."""
    col, row, name, *uid = find
    place = Place.objects.filter(map=map_id, pk__in=uid).first()
    return (place.hex, place.name) if place else (Hex(col, row), name)


def known_chart(map_id: str, chart: Chart) -> Chart:
    """The players' chart."""
    return _known(chart, tuple(Discovery.objects.filter(map=map_id, astray=False).values_list("uid", flat=True)))


def lifting(map_id: str, chart: Chart, first: int, last: int) -> tuple[Chart, dict[int, set[Hex]]]:
    """The players' chart as day `last` ended, and what each day from `first` added. What was since hidden stays so."""
    found = list(Discovery.objects.filter(Q(day__lte=last) | ~Q(hidden=[]), map=map_id, astray=False))
    sightings, then = [each for each in found if each.day <= last], _charted(chart, found)
    known, added = set[Hex](), dict[int, set[Hex]]()
    for each in sightings:
        fresh = {hex for hex in hexes_in(each.seen + each.imagined) if hex not in known and hex in then}
        known |= fresh
        if each.day >= first and each is not sightings[0]:  # the first is what they saw on waking
            added.setdefault(each.day, set()).update(fresh)
    return then, added


@lru_cache(maxsize=32)
def _known(chart: Chart, uids: tuple[str, ...]) -> Chart:
    """A discovery's hexes never change, so its id stands for them."""
    return _charted(chart, Discovery.objects.filter(uid__in=uids))


def _charted(chart: Chart, discoveries: Iterable[Discovery]) -> Chart:
    seen, features, imagined, sites = set[Hex](), set[Hex](), dict[Hex, Terrain](), set[tuple[Hex, str]]()
    for found in discoveries:
        seen.difference_update(hexes_in(found.hidden))
        features.difference_update(hexes_in(found.hidden))
        seen.update(hexes_in(found.seen))
        features.update(hexes_in(found.features))
        imagined |= dict.fromkeys(hexes_in(found.imagined), Terrain.PLAIN if found.overland else Terrain.SEA)
        sites = {site for site in sites if list(site[0]) not in found.hidden}
        sites.update(site_found(found.map_id, find) for find in found.found)
    return as_known(chart, seen, features, imagined, sites)
