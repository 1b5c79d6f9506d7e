"""Fights as the pages outside them show them. A planned fight is in none of this."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, Subquery

from campaign.live.reads import once_a_drawing
from campaign.models import Campaign, Change
from campaign.models.prepared import prepared
from campaign.seen.seat import Seat
from combat.models import Fight
from combat.seen.fight import SeenFight
from combat.seen.scene import endings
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
    """Whether a sea fight should be shown ahead of this fight: it has begun, or had a new Turn, since that ended."""
    if not under_way(seat).naval_turn:
        return False
    if not fight:
        return True
    if fight.state != Fight.State.OVER:
        return False
    ended = endings(seat).values_list("pk", flat=True).last() or 0
    since = Change.objects.filter(entry__campaign=seat.campaign, entry__gt=ended, entry__undone_by=None)
    of_the_battle = since.filter(model=Battle._meta.label_lower).exclude(entry__action="undo")
    return any(_turn_in(change.before) != _turn_in(change.after) for change in of_the_battle)


def _turn_in(fields: dict[str, Any] | None) -> int | None:
    return (fields or {}).get("turn")


def prizes(seat: Seat) -> list[SeenShip]:
    """The enemy's ships that a fight has left there for the taking."""
    return [ship for ship in afloat(seat, Fleet.of(seat.campaign)) if ship.prize]


@prepared
def _under_way(campaign: str) -> QuerySet[Any]:
    fight = Fight.objects.filter(campaign=campaign, state=Fight.State.FIGHTING)
    battle = Battle.objects.filter(campaign=campaign, over=False)
    columns = fight.values("name"), fight.values("round"), battle.values("turn")
    return Campaign.objects.filter(pk=campaign).values_list(*map(Subquery, columns))
