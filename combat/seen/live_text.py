"""What this app adds to live text."""

from campaign.rules.spans import Finder
from campaign.seen.seat import Seat
from combat.models.bestiary import finder_of_foes


def tap_finders(seat: Seat) -> list[Finder]:
    return [finder_of_foes(seat.campaign.pk)]
