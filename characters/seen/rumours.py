"""Rumours and promises. Whether a rumour is true is the referee's."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.models import RollTable
from campaign.registry import Due, Found
from campaign.seen.seat import Seat
from characters.models import Promise, Rumour
from characters.rules.rumours import is_of_rumours


@dataclass(frozen=True)
class SeenRumour:
    uid: str
    text: str
    teller: str
    day: int
    heard: bool
    truth: str  # the referee's


def rumours(seat: Seat) -> list[SeenRumour]:
    """The latest first."""
    rows = Rumour.objects.filter(campaign=seat.campaign).order_by("-day", "-pk")
    if seat.is_referee:
        return [SeenRumour(row.uid, row.text, row.teller, row.day, row.heard, row.truth) for row in rows]
    return [SeenRumour(row.uid, row.text, row.teller, row.day, True, "") for row in rows.filter(heard=True)]


def promises(seat: Seat) -> list[Promise]:
    """Those that stand come first, the soonest due before the rest."""
    rows = Promise.objects.filter(campaign=seat.campaign)
    return sorted(rows, key=lambda row: (row.state != Promise.State.SWORN, row.due is None, row.due or 0))


def tables(seat: Seat) -> list[RollTable]:
    """The referee's own tables of rumours."""
    own = RollTable.objects.filter(campaign=seat.campaign, key="").prefetch_related("rows") if seat.is_referee else ()
    return [table for table in own if is_of_rumours(table.name, [row.result for row in table.rows.all()])]


def coming_due(seat: Seat) -> list[Due]:
    sworn = Promise.objects.filter(campaign=seat.campaign, state=Promise.State.SWORN)
    return [Due(promise.due, f"Sworn: {promise}", "rumours") for promise in sworn if promise.due]


def searchable(seat: Seat) -> Iterator[Found]:
    for rumour in rumours(seat):
        title = f"Heard from {rumour.teller}" if rumour.teller else "Heard"
        yield Found("rumour", title, rumour.text, "rumours", query=f"#rumour-{rumour.uid}", where=f"day {rumour.day}")
    for promise in promises(seat):
        title = f"Sworn to {promise.to}" if promise.to else "Sworn"
        yield Found("promise", title, promise.text, "rumours", query=f"#promise-{promise.uid}", where=promise.state)
