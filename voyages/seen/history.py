"""The voyage so far: each day's track."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaign.seen.seat import Seat
from voyages.models import Expedition, Leg
from voyages.models.knowledge import hexes_in
from voyages.rules.hexes import Direction, Hex

WAKE_DAYS = 12


@dataclass(frozen=True)
class SeenLeg:
    day: int
    heading: Direction
    track: tuple[Hex, ...]
    believed: tuple[Hex, ...] = ()  # where it differs, and this seat knows both
    guessed: bool = False  # the track is only the company's reckoning, as they have since found out
    overland: bool = False
    here: bool = True  # on the map that the company is now on


def legs(seat: Seat, first: int, last: int, near: Hex | None = None) -> list[SeenLeg]:
    """Until the true course of a lost day is revealed, players have only the one that they thought they sailed.

    While they know that they are lost they have not even that, but they keep all the days before.
    Given a hex, most that did not pass `near` it are left unread.
    """
    expedition = Expedition.of(seat.campaign)
    seen = []
    rows = Leg.objects.filter(campaign=seat.campaign, day__range=(first, last)).order_by("day", "pk")
    for leg in _passing(rows, near) if near else rows:
        track, believed = tuple(hexes_in(leg.track)), tuple(hexes_in(leg.believed_track))
        heading, here = Direction(leg.heading), expedition.map_on(leg.day) == expedition.map_id
        if seat.is_referee or not leg.astray:
            differs = believed if believed != track else ()
            seen.append(SeenLeg(leg.day, heading, track, differs, False, leg.overland, here))
            continue
        traveller = expedition.traveller(leg.overland)
        still_lost = traveller.lost and not leg.guessed
        only_in_truth = leg.overland and len(believed) == 1  # by their own reckoning they did not leave the hex
        if not (only_in_truth or (still_lost and traveller.knows_it)):
            seen.append(SeenLeg(leg.day, heading, believed, (), not still_lost, leg.overland, here))
    return seen


def _passing(rows: QuerySet[Leg], hex: Hex) -> QuerySet[Leg]:
    """SQLite cannot look inside a list, and both databases write one in the same way."""
    touches = (Q(written__contains=f"[{each.col}, {each.row}]") for each in (hex, *hex.neighbours()))
    return rows.alias(written=Cast("track", TextField())).filter(Q(Q(astray=True), *touches, _connector=Q.OR))


def legs_here(seat: Seat, first: int, last: int, near: Hex | None = None) -> list[SeenLeg]:
    return [leg for leg in legs(seat, first, last, near) if leg.here]


def wake(seat: Seat) -> list[SeenLeg]:
    """The last days' track, which is drawn behind the ship."""
    return legs_here(seat, seat.game.day - WAKE_DAYS, seat.game.day)


def hexes_gone(legs: Iterable[SeenLeg], overland: bool = False) -> int:
    return sum(len(leg.track) - 1 for leg in legs if leg.overland == overland)
