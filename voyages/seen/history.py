"""The voyage so far: each day's track."""

from dataclasses import dataclass

from campaign.seen.seat import Seat
from voyages.models import Expedition, Leg
from voyages.models.knowledge import hexes_in
from voyages.rules.hexes import Direction, Hex


@dataclass(frozen=True)
class SeenLeg:
    day: int
    heading: Direction
    track: tuple[Hex, ...]
    believed: tuple[Hex, ...] = ()  # where it differs, and this seat knows both
    guessed: bool = False  # the track is only the company's reckoning, as they have since found out
    overland: bool = False
    here: bool = True  # on the map that the company is now on


def legs(seat: Seat, first: int, last: int) -> list[SeenLeg]:
    """Until the true course of a lost day is revealed, players have only the one that they thought they sailed."""
    expedition = Expedition.of(seat.campaign)
    seen = []
    for leg in Leg.objects.filter(campaign=seat.campaign, day__range=(first, last)).order_by("day", "pk"):
        track, believed = tuple(hexes_in(leg.track)), tuple(hexes_in(leg.believed_track))
        hidden, here = leg.astray and not seat.is_referee, expedition.map_on(leg.day) == expedition.map_id
        shown = (believed, ()) if hidden else (track, believed if believed != track else ())
        seen.append(
            SeenLeg(leg.day, Direction(leg.heading), *shown, hidden and not expedition.adrift, leg.overland, here)
        )
    return [] if expedition.mapless and not seat.is_referee else seen


def legs_here(seat: Seat, first: int, last: int) -> list[SeenLeg]:
    return [leg for leg in legs(seat, first, last) if leg.here]
