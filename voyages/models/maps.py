from functools import lru_cache

from django.db import models

from campaign.models import PrepModel
from voyages.rules.chart import Chart, River, Site
from voyages.rules.hexes import Hex


class Map(PrepModel):
    name = models.CharField(max_length=80)
    left = models.IntegerField()
    top = models.IntegerField()
    terrain = models.TextField()  # a line for each row, a letter for each hex
    rivers = models.JSONField(default=list)
    credit = models.TextField(blank=True)
    start_col = models.IntegerField()
    start_row = models.IntegerField()
    version = models.PositiveIntegerField(default=1)  # raise it with any edit to the map or its places

    def __str__(self) -> str:
        return self.name


class Place(PrepModel):
    map = models.ForeignKey(Map, models.CASCADE, related_name="places")
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=20)
    col = models.IntegerField()
    row = models.IntegerField()
    rank = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=32)
def chart_of(uid: str, version: int) -> Chart:
    stored = Map.objects.get(pk=uid)
    sites = (Site(place.name, place.kind, Hex(place.col, place.row), place.rank) for place in stored.places.all())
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
    )
