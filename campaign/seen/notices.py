"""A seat's unread notices."""

from dataclasses import dataclass

from campaign.models import Notice
from campaign.play.notices import MOST_KEPT
from campaign.seen.seat import Seat

HEADINGS = {
    "words": "From the referee",
    "secret": "For you alone",
    "whisper": "A whisper",
    "picture": "A picture",
    "sighting": "In sight",
    "boast": "A boast",
    "harm": "Harm",
    "ship": "Our ship",
    "fight": "To arms",
    "turn": "Your turn",
    "date": "The next game night",
}


@dataclass(frozen=True)
class SeenNotice:
    uid: str
    kind: str
    heading: str
    words: str
    page: str


def unread(seat: Seat) -> list[SeenNotice]:
    """The newest first."""
    if not (seat.member.unread and seat.plays):
        return []
    standing = Notice.objects.filter(member=seat.member, read=False, entry__undone_by=None)
    rows = standing.values_list("uid", "kind", "words", "page")[:MOST_KEPT]
    return [SeenNotice(uid, kind, HEADINGS[kind], words, page) for uid, kind, words, page in rows]
