"""The voyage so far: each day's track, and its log."""

from dataclasses import dataclass

from django.db.models import Q

from campaign.seen import chronicle
from campaign.seen.seat import Seat
from voyages.models import Expedition, Leg
from voyages.models.knowledge import hexes_in
from voyages.rules.hexes import Direction, Hex

WINDOW = 30  # days to a page


@dataclass(frozen=True)
class SeenLeg:
    day: int
    heading: Direction
    track: tuple[Hex, ...]
    believed: tuple[Hex, ...] = ()  # where it differs, and this seat knows both
    guessed: bool = False  # the track is only the company's reckoning, as they have since found out
    overland: bool = False


@dataclass(frozen=True)
class Day:
    number: int
    legs: list[SeenLeg]
    lines: list[chronicle.SeenLine]


@dataclass(frozen=True)
class History:
    days: list[Day]
    last: int
    earlier: int | None  # the last day of each neighbouring page
    later: int | None

    @property
    def legs(self) -> list[SeenLeg]:
        return [leg for day in self.days for leg in day.legs]

    @property
    def strayed(self) -> bool:
        return any(leg.believed or leg.guessed for leg in self.legs)

    @property
    def hexes(self) -> int:
        return sum(len(leg.track) - 1 for leg in self.legs)


def legs(seat: Seat, first: int, last: int) -> list[SeenLeg]:
    """Until the true course of a lost day is revealed, players have only the one that they thought they sailed."""
    expedition = Expedition.of(seat.campaign)
    seen = []
    for leg in Leg.objects.filter(campaign=seat.campaign, day__range=(first, last)).order_by("day", "pk"):
        track, believed = tuple(hexes_in(leg.track)), tuple(hexes_in(leg.believed_track))
        if leg.astray and not seat.is_referee:
            seen.append(SeenLeg(leg.day, Direction(leg.heading), believed, (), not expedition.adrift, leg.overland))
        else:
            seen.append(
                SeenLeg(
                    leg.day, Direction(leg.heading), track, believed if believed != track else (), False, leg.overland
                )
            )
    return [] if expedition.mapless and not seat.is_referee else seen


def history(seat: Seat, until: int | None) -> History:
    today = seat.game.day
    last = min(max(until or today, 1), today)
    first = max(last - WINDOW + 1, 1)
    days = {number: Day(number, [], []) for number in range(first, last + 1)}
    for leg in legs(seat, first, last):
        days[leg.day].legs.append(leg)
    # Undoing a day can leave lines dated after today.
    lines = chronicle.story(seat).filter(Q(day__gte=first) if last == today else Q(day__range=(first, last)))
    for line in lines.exclude(kind__in=("roll", "blow", "turn")):
        days[min(line.day, last)].lines.append(chronicle.see_line(seat, line))
    told = [day for day in days.values() if day.lines]
    return History(told, last, first - 1 or None, min(last + WINDOW, today) if last < today else None)
