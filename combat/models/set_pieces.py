"""Fights and hoards that the referee has prepared, and what play has left of the foes in a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db import models

from campaign.models.pages import KeptOnPage
from campaign.rules.spots import spot_of
from combat.models.fights import Fight, Fighter

LONGEST_PIECE = 1000


class SetPiece(KeptOnPage):
    KINDS = ("fight", "hoard")

    room = models.CharField(max_length=4, blank=True)  # its number in the page's secret
    kind = models.CharField(max_length=5)
    name = models.CharField(max_length=80)
    words = models.CharField(max_length=LONGEST_PIECE)  # who is in it or what, as prose would say

    class Meta:
        ordering = ("kind", "name", "uid")

    def __str__(self) -> str:
        return self.name

    def spot(self, what: str = "hoard") -> str:
        """It leaves out the room, so that the piece can be moved to another."""
        return spot_of(self.page, "", what, self.uid)


def own_spot(person: str) -> str:
    """For someone with a page of their own, who is the same in whichever fight."""
    return spot_of(person, "", "self")


@dataclass(frozen=True)
class Toll:
    """What fights have done to the foes at one spot."""

    name: str
    total: int
    dead: int
    captive: int
    engaged: bool  # they are in a plan, or in the fight that is on

    @property
    def left(self) -> int:
        return max(self.total - self.dead - self.captive, 0)

    @property
    def words(self) -> str:
        if self.engaged:
            return "in the fight"
        if self.left:
            return f"{self.left} of {self.total} left" if self.total > 1 else "fought, and lives"
        fate = " or ".join(word for word, count in (("dead", self.dead), ("taken", self.captive)) if count)
        return f"all {self.total} {fate}" if self.total > 1 else fate


def tolls(campaign: str, page: str) -> dict[str, Toll]:
    """By spot. It is read off the fights themselves, so undoing one brings its dead back."""
    fighters = Fighter.objects.filter(campaign=campaign, band__spot__startswith=page).order_by("band__spot", "band")
    rows = fighters.values_list("band__spot", "band", "band__name", "state", "band__fight__state")
    return {spot: _toll(ones) for spot, ones in groupby(rows, lambda row: row[0])}


def _toll(rows: Iterable[tuple[str, int, str, str, str]]) -> Toll:
    _, bands, names, states, fights = zip(*rows, strict=True)
    return Toll(
        name=names[0],
        total=bands.count(bands[0]),
        dead=states.count(Fighter.State.DEAD),
        captive=states.count(Fighter.State.CAPTIVE),
        engaged=any(state != Fight.State.OVER for state in fights),
    )
