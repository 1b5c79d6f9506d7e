import secrets
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Q

from campaign.models import Campaign, PrepModel, RollTable
from campaign.models.pages import LONGEST_TEXT, Page
from voyages.rules.chart import KINDS, Chart, River, Site
from voyages.rules.hexes import Hex
from voyages.rules.numbering import Numbering
from voyages.rules.rooms import Room, parts_of, rooms_in


class Map(PrepModel):
    name = models.CharField(max_length=80)
    left = models.IntegerField()
    top = models.IntegerField()
    terrain = models.TextField()  # a line for each row, a letter for each hex
    rivers = models.JSONField(default=list)
    roads = models.JSONField(default=list)
    numberings = models.JSONField(default=list)  # of the books that are laid on it
    credit = models.TextField(blank=True)
    start_col = models.IntegerField()
    start_row = models.IntegerField()
    version = models.PositiveIntegerField(default=1)  # `redraw` after any edit to the map or its places

    class Meta:
        ordering = ("name", "uid")

    def __str__(self) -> str:
        return self.name

    def hold(self, chart: Chart) -> None:
        """All but its name and its sites."""
        self.left, self.top, self.terrain = chart.left, chart.top, "\n".join(chart.rows)
        self.rivers, self.roads = [(river.name, river.hexes) for river in chart.rivers], chart.roads
        self.start_col, self.start_row = chart.start

    @property
    def chart(self) -> Chart:
        return chart_of(self.pk, self.version)


class Place(Page):
    """A site on a map."""

    LINKED_BY = ("map_id", "col", "row")

    map = models.ForeignKey(Map, models.CASCADE, related_name="places")
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=20, choices=[(kind, kind) for kind in KINDS])
    col = models.IntegerField("column")
    row = models.IntegerField()
    rank = models.PositiveSmallIntegerField(
        "named on the map", default=3, choices=[(1, "from afar"), (2, "nearer"), (3, "close up")]
    )
    hidden = models.BooleanField(default=False, help_text="It must be searched for, or revealed.")
    about = models.TextField("what anyone sees", blank=True, max_length=LONGEST_TEXT)
    secret = models.TextField("for the referee alone", blank=True, max_length=LONGEST_TEXT)
    table = models.ForeignKey(RollTable, models.SET_NULL, null=True, blank=True, verbose_name="its own encounters")
    own = models.BooleanField(default=True)  # the referee made or changed it, so it is no longer as shipped

    class Meta:
        ordering = ("name", "col", "row")
        verbose_name = "site"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.own = True
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        redraw(self.map_id)
        return super().delete(*args, **kwargs)

    @property
    def hex(self) -> Hex:
        return Hex(self.col, self.row)

    @property
    def public(self) -> str:
        return self.about

    @public.setter
    def public(self, text: str) -> None:
        self.about = text

    @property
    def rooms(self) -> list[Room]:
        return rooms_in(self.secret)

    def secret_passages(self) -> list[str]:
        return [part.text for part in parts_of(self.secret)]

    def is_known(self) -> bool:
        known: Chart = apps.get_model("voyages", "Discovery").charted(self.map)
        return any(site.name == self.name for site in known.sites_at(self.hex))


def in_any_of(hexes: Iterable[Hex]) -> Q:
    """For rows with a `col` and a `row`. There must be at least one hex."""
    return Q(*(Q(col=hex.col, row=hex.row) for hex in hexes), _connector=Q.OR)


def store_chart(campaign: Campaign, chart: Chart, own: bool = True) -> Map:
    stored = Map(campaign=campaign, name=chart.name, credit=chart.credit)
    stored.numberings = [stored_numbering(each) for each in chart.numberings]
    stored.hold(chart)
    stored.save()
    Place.objects.bulk_create(
        Place(
            campaign=campaign,
            map=stored,
            name=s.name,
            kind=s.kind,
            col=s.hex.col,
            row=s.hex.row,
            rank=s.rank,
            hidden=s.hidden,
            own=own,
        )
        for s in chart.sites
    )
    return stored


def stored_numbering(numbering: Numbering) -> dict[str, Any]:
    return asdict(numbering) | {"firsts": list(numbering.firsts), "seconds": list(numbering.seconds)}


def read_numbering(stored: dict[str, Any]) -> Numbering:
    (left, right), (top, bottom) = stored["firsts"], stored["seconds"]
    return replace(Numbering(**stored), firsts=(left, right), seconds=(top, bottom))


def redraw(map_id: str) -> None:
    """At random, so that a chart remembered from an edit that was rolled back is never taken for this one."""
    Map.objects.filter(pk=map_id).update(version=secrets.randbits(31))


@lru_cache(maxsize=32)
def chart_of(uid: str, version: int) -> Chart:
    stored = Map.objects.get(pk=uid)
    places = stored.places.values_list("name", "kind", "col", "row", "rank", "hidden")
    sites = (Site(name, kind, Hex(col, row), rank, hidden) for name, kind, col, row, rank, hidden in places)
    return Chart(
        name=stored.name,
        left=stored.left,
        top=stored.top,
        rows=tuple(stored.terrain.split("\n")),
        rivers=tuple(River(name, tuple(Hex(*hex) for hex in hexes)) for name, hexes in stored.rivers),
        # Sorted here, because the two databases sort names differently.
        sites=tuple(sorted(sites, key=lambda site: (site.rank, site.name, site.hex))),
        credit=stored.credit,
        start=Hex(stored.start_col, stored.start_row),
        roads=tuple(tuple(Hex(*hex) for hex in road) for road in stored.roads),
        numberings=tuple(map(read_numbering, stored.numberings)),
    )
