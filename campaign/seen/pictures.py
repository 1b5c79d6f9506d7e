"""The pictures that a seat may look at: the referee all of them, and anyone else those that have been shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.models import Disclosure, Picture
from campaign.models.pictures import bytes_kept
from campaign.registry import Found
from campaign.rules.pictures import LARGEST_FILE, MB, MOST_KEPT
from campaign.seen import pages
from campaign.seen.seat import Seat


@dataclass(frozen=True)
class SeenPicture:
    uid: str
    caption: str
    width: int
    height: int
    shown: bool
    _pins: Mapping[str, Any]  # out of a template's reach, since they tell of rooms not yet seen


@dataclass(frozen=True)
class Allowance:
    kept: float  # all in MB
    most_kept: int = MOST_KEPT // MB
    largest: int = LARGEST_FILE // MB


def readable(seat: Seat) -> QuerySet[Picture]:
    return Picture.of(seat.campaign.pk, shown_only=not seat.is_referee)


def kept_on(seat: Seat, page: str) -> list[SeenPicture]:
    return [_see(picture) for picture in readable(seat).filter(page=page)]


def loose(seat: Seat) -> list[SeenPicture]:
    """Handouts, and any whose page this seat cannot read or has gone with its map."""
    homes = pages.homes(seat, readable(seat))
    return [_see(picture) for picture in readable(seat) if picture.page not in homes]


def showing(seat: Seat) -> tuple[SeenPicture, str] | None:
    """What the referee last put on the players' screens today, with the id of that showing."""
    pictures = {} if seat.is_referee else by_id(seat)
    today = Disclosure.objects.filter(subject__in=pictures, day=seat.game.day)
    last = today.last() if pictures else None
    return (pictures[last.subject], last.uid) if last else None


def by_id(seat: Seat) -> dict[str, SeenPicture]:
    """For the chronicle. A share link opens no picture."""
    if "pictures" not in seat.loaded:
        seat.loaded["pictures"] = {} if seat.token else {picture.uid: _see(picture) for picture in readable(seat)}
    return dict(seat.loaded["pictures"])


def allowance(seat: Seat) -> Allowance:
    return Allowance(bytes_kept(seat.campaign.pk) / MB if seat.is_referee else 0)


def searchable(seat: Seat) -> Iterator[Found]:
    homes = pages.homes(seat, readable(seat))
    for picture in readable(seat):
        home, anchor = homes.get(picture.page), f"#picture-{picture.uid}"
        if home:
            yield pages.kept_at(home, "picture", str(picture), "", anchor)
        else:
            yield Found("picture", str(picture), "", "notebook", query=anchor)


def _see(picture: Picture) -> SeenPicture:
    shown = picture.shown  # type: ignore[attr-defined]
    return SeenPicture(picture.uid, picture.caption, picture.width, picture.height, shown, picture.pins)
