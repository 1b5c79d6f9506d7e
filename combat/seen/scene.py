"""Which fight the referee's table should show."""

from django.db.models import QuerySet

from campaign.models import Entry
from campaign.seen.seat import Seat
from characters.rules.durations import TURN
from combat.models import Fight
from combat.seen.fight import latest


def in_hand(seat: Seat) -> Fight | None:
    """The one that is on; or else the newer of today's plan and one that has ended within the Turn."""
    fight = latest(seat)
    if not fight or fight.state == Fight.State.FIGHTING:
        return fight
    plan = fight if fight.state == Fight.State.PLANNED and fight.day == seat.game.day else None
    ended = fight if fight.state == Fight.State.OVER else latest(seat, over=True)
    is_fresh = ended and ended.day == seat.game.day and _has_just_ended(seat)
    return max(filter(None, [plan, ended if is_fresh else None]), key=lambda each: each.pk, default=None)


def endings(seat: Seat) -> QuerySet[Entry]:
    """The entries that ended fights."""
    return Entry.objects.filter(campaign=seat.campaign, action="end-fight", undone_by=None)


def _has_just_ended(seat: Seat) -> bool:
    """A sea fight goes on by minutes, and must not take a boarding's spoils off the table."""
    last = endings(seat).values_list("time", flat=True).last()
    return last is not None and 0 <= seat.game.time - last < TURN
