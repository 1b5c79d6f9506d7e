"""Which fight the referee's table should show."""

from campaign.models import Entry
from campaign.seen.seat import Seat
from combat.models import Fight
from combat.seen.fight import latest


def in_hand(seat: Seat) -> Fight | None:
    """The one that is on; or else the newer of today's plan and one that has ended with no time passed since."""
    fight = latest(seat)
    if not fight or fight.state == Fight.State.FIGHTING:
        return fight
    plan = fight if fight.state == Fight.State.PLANNED and fight.day == seat.game.day else None
    ended = fight if fight.state == Fight.State.OVER else latest(seat, over=True)
    is_fresh = ended and ended.day == seat.game.day and _has_just_ended(seat)
    return max(filter(None, [plan, ended if is_fresh else None]), key=lambda each: each.pk, default=None)


def _has_just_ended(seat: Seat) -> bool:
    standing = Entry.objects.filter(campaign=seat.campaign, undone_by=None)
    last = standing.filter(action="end-fight").values_list("time", flat=True).last()
    return last == seat.game.time
