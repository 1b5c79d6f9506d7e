from django.db import models

from campaign.models import Member, PrepModel
from voyages.models.maps import Map
from voyages.rules.hexes import Hex


class MapNote(PrepModel):
    """A few words that someone has pinned on the players' chart, for all to see."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    col = models.IntegerField()
    row = models.IntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.CharField(max_length=120)

    class Meta:
        ordering = ("col", "row", "text")

    @property
    def hex(self) -> Hex:
        return Hex(self.col, self.row)
