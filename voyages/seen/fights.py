"""Fights as the pages outside them show them. A planned fight is in none of this."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, Subquery

from campaign.live.reads import once_a_drawing
from campaign.models import Campaign, Change
from campaign.models.prepared import prepared
from campaign.seen.seat import Seat
from combat.models import Fight
from combat.seen.fight import SeenFight
from voyages.models import Battle, Fleet
from voyages.seen.ships import SeenShip, afloat


@dataclass(frozen=True)
class UnderWay:
    fight: str | None  # its name
    round: int | None
    naval_turn: int | None


@once_a_drawing
def under_way(seat: Seat) -> UnderWay:
    """The fight and the sea fight that are on. Every page asks, so it is one query."""
    return UnderWay(*_under_way(seat.campaign.pk)[0])


def sea_fight_is_newer(seat: Seat, fight: SeenFight | None) -> bool:
    """Whether a sea fight is on, and no fight on deck or ashore has been planned, fought or ended since it began."""
    if not under_way(seat).naval_turn:
        return False
    if not fight or fight.state != Fight.State.OVER:
        return not fight
    battle = Battle.objects.filter(campaign=seat.campaign, over=False)
    ended = _entries_that_wrote(Fight.objects.filter(uid=fight.uid))
    return max(ended, default=0) <= min(_entries_that_wrote(battle), default=0)


def _entries_that_wrote(rows: QuerySet[Any]) -> Iterable[int]:
    changes = Change.objects.filter(model=rows.model._meta.label_lower, row__in=rows.values("pk"))
    return changes.values_list("entry", flat=True)


def prizes(seat: Seat) -> list[SeenShip]:
    """The enemy's ships that a fight has left there for the taking."""
    return [ship for ship in afloat(seat, Fleet.of(seat.campaign)) if ship.prize]


@prepared
def _under_way(campaign: str) -> QuerySet[Any]:
    fight = Fight.objects.filter(campaign=campaign, state=Fight.State.FIGHTING)
    battle = Battle.objects.filter(campaign=campaign, over=False)
    columns = fight.values("name"), fight.values("round"), battle.values("turn")
    return Campaign.objects.filter(pk=campaign).values_list(*map(Subquery, columns))
