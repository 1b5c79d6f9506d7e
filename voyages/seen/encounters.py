"""Encounters in hand. Players hear of one only from the line that reveals it."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from campaign.models import Mention, RollTable
from campaign.rules import tables
from campaign.rules.calendar import DAY
from campaign.seen.seat import Seat
from voyages.models import Encounter, Ship

SHOWN = 5


@dataclass(frozen=True)
class SeenEncounter:
    encounter: Encounter
    rows: tuple[tables.Row, ...]
    unseen: bool  # the company is hidden in mist, and may decline it

    @property
    def ashore(self) -> bool:
        return not self.encounter.waters


def in_hand(seat: Seat) -> list[SeenEncounter]:
    """Those waiting, and the revealed ones that were met since yesterday or revealed today."""
    if not seat.is_referee:
        return []
    revealed_today = Mention.objects.filter(
        subject=OuterRef("uid"),
        line__entry__action="reveal-encounter",
        line__entry__time__gte=seat.game.time // DAY * DAY,
    )
    recent = Q(day__gte=seat.game.day - 1) | Q(Exists(revealed_today))
    fresh = Q(state=Encounter.State.WAITING) | Q(recent, state=Encounter.State.REVEALED)
    found = list(Encounter.objects.filter(fresh, campaign=seat.campaign).order_by("-pk")[:SHOWN])
    if not found:
        return []
    keys = {each.table for each in found}
    used = RollTable.objects.filter(Q(key__in=keys) | Q(uid__in=keys), campaign=seat.campaign).prefetch_related("rows")
    rows = {name: table.as_table().rows for table in used for name in (table.key, table.uid)}
    misty = all(ship.has("mist") for ship in Ship.objects.filter(campaign=seat.campaign, state=Ship.State.OURS))
    return [SeenEncounter(each, rows.get(each.table, ()), misty) for each in found]
