"""What has been brought in, and can be taken back."""

from campaign.seen.seat import Seat
from material.models import Import

MOST_LISTED = 8  # besides keys, which are all listed


def imports_of(seat: Seat) -> list[Import]:
    """For a referee, the latest first. Of a key that has come in several times, only the last."""
    latest = {each.book: each for each in Import.objects.filter(campaign=seat.campaign)}
    newest = sorted(latest.values(), key=lambda each: each.made, reverse=True)
    others = [each for each in newest if each.kind != "key"][:MOST_LISTED]
    return [each for each in newest if each.kind == "key" or each in others]
