"""What a settlement remembers of the company. The deeds were public, and so is this."""

from dataclasses import dataclass

from campaign.seen.seat import Seat
from characters.rules import renown
from voyages.models import Fleet, Remembrance
from voyages.models.towns import place_of, settlement_at_hand
from voyages.rules.chart import TOWNS
from voyages.seen.sites import SeenSite

MAY_BE_SETTLED = (*TOWNS, "sanctuary", "island")


@dataclass(frozen=True)
class Renown:
    name: str
    deeds: list[Remembrance]

    @property
    def reputation(self) -> int:
        return renown.reputation(each.deed for each in self.deeds)

    @property
    def standing(self) -> str:
        return renown.standing(each.deed for each in self.deeds)


def of_a_site(seat: Seat, site: SeenSite) -> Renown | None:
    if site.kind not in MAY_BE_SETTLED or site.unfound:
        return None
    return Renown(site.name, [each for each in _remembered(seat) if each.site == site.uid])


def at_hand(seat: Seat) -> Renown | None:
    """Of the settlement where the company is, if it remembers anything."""
    if not (remembered := _remembered(seat)):
        return None
    fleet = Fleet.of(seat.campaign)
    site = settlement_at_hand(seat.campaign, fleet, ashore=True)
    uid = place_of(fleet, site).uid if site else ""
    deeds = [each for each in remembered if each.site == uid]
    return Renown(site.name, deeds) if site and deeds else None


def _remembered(seat: Seat) -> list[Remembrance]:
    if "remembered" not in seat.loaded:
        seat.loaded["remembered"] = list(Remembrance.objects.filter(campaign=seat.campaign))
    return list(seat.loaded["remembered"])
