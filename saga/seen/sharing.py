"""The share link, and the feed that goes with it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max

from campaign.models import Mention
from campaign.seen import chronicle
from campaign.seen.seat import Seat, onlooker
from saga.models import Recap, ShareLink

NEWS = 40


@dataclass(frozen=True)
class News:
    uid: str
    day: int
    text: str
    when: datetime
    recap: Recap | None


def seat_for(token: str) -> Seat | None:
    link = ShareLink.objects.select_related("campaign__game__session").filter(token=token).first()
    return onlooker(link.campaign, token) if link else None


def news(seat: Seat) -> list[News]:
    lines = chronicle.story(seat.public).filter(kind__in=("recap", "boast", "death", "landfall", "journal"))
    latest = list(lines.select_related("entry").order_by("-pk")[:NEWS])
    about = dict(
        Mention.objects.filter(line__in=[each.pk for each in latest], line__kind="recap").values_list("line", "subject")
    )
    found = Recap.objects.filter(campaign=seat.campaign, published=True).select_related("session")
    recaps = {each.uid: each for each in found.filter(uid__in=about.values())}
    revised = _last_changes(seat, list(recaps))
    told = []
    for line in latest:
        recap = recaps.pop(about.get(line.pk, ""), None)
        if recap or line.kind != "recap":
            told.append(News(line.uid, line.day, line.text, revised[recap.uid] if recap else line.entry.made, recap))
    return told


def _last_changes(seat: Seat, recaps: list[str]) -> dict[str, datetime]:
    """A reader fetches an item again only if its date has moved."""
    mentions = Mention.objects.filter(subject__in=recaps, line__in=chronicle.readable(seat.public).filter(kind="recap"))
    return dict(mentions.order_by().values_list("subject").annotate(Max("line__entry__made")))
