"""The notes that are pinned on the chart of the waters that the company is in."""

from dataclasses import dataclass

from campaign.seen.seat import Seat
from voyages.models import Expedition, MapNote
from voyages.rules.hexes import Hex


@dataclass(frozen=True)
class SeenNote:
    uid: str
    hex: Hex
    text: str
    by: str
    can_take_down: bool


def with_their_places(seat: Seat) -> list[tuple[SeenNote, str]]:
    """Each note, with what the players call its place."""
    notes = pinned(seat)
    chart = Expedition.of(seat.campaign).known if notes else None
    return [(each, next((site.name for site in chart.obvious_at(each.hex)), str(each.hex))) for each in notes if chart]


def pinned(seat: Seat) -> list[SeenNote]:
    if "map notes" not in seat.loaded:
        current = Expedition.objects.filter(campaign=seat.campaign).values("map")
        notes = MapNote.objects.filter(map__in=current).select_related("member")
        seat.loaded["map notes"] = [
            SeenNote(each.uid, each.hex, each.text, each.member.name, seat.is_referee or each.member == seat.member)
            for each in notes
        ]
    return list(seat.loaded["map notes"])
