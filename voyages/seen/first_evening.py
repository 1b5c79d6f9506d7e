"""The card that a new campaign opens with."""

from dataclasses import dataclass

from campaign.seen import chronicle
from campaign.seen.seat import Seat
from voyages.models import Expedition, Invention, Party
from voyages.rules.discovery import hopeful
from voyages.rules.hexes import Hex
from voyages.rules.routes import anchorages
from voyages.rules.stocking.first_evening import DAYS, EVENING


@dataclass(frozen=True)
class InSight:
    words: str
    hex: str
    is_reached: bool = False  # the ship lies off it


@dataclass(frozen=True)
class Opening:
    in_sight: list[InSight]  # until the ship has moved on
    adventure: str  # its name and its hex, for the referee
    hex: str


def opening(seat: Seat) -> Opening | None:
    if seat.game.day > DAYS or not seat.campaign.is_stocked:
        return None
    expedition = Expedition.of(seat.campaign)
    evening = Invention.objects.filter(map=expedition.map_id, sort=EVENING).select_related("place").first()
    if not evening:
        return None
    is_at_the_start = seat.game.day == 1 and expedition.believed == expedition.chart.start
    in_sight = _in_sight(seat, expedition) if is_at_the_start else []
    site = evening.place if seat.is_referee else None
    if site and Party.objects.filter(campaign=seat.campaign, col=site.col, row=site.row).exists():
        site = None  # they have been there
    if not (in_sight or site):
        return None
    return Opening(in_sight, site.name if site else "", str(site.hex) if site else "")


def _in_sight(seat: Seat, expedition: Expedition) -> list[InSight]:
    sighted = chronicle.readable(seat.public).filter(entry__action="begin", kind="discovery").order_by("pk")
    theirs, places = hopeful(expedition.known), {line.text: Hex(line.col or 0, line.row or 0) for line in sighted}
    return [InSight(words, str(hex), expedition.believed in anchorages(theirs, hex)) for words, hex in places.items()]
