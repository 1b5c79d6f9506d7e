"""Who a hero is beyond their numbers: a portrait, a story, and the names that they have earned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.seen.seat import Seat
from characters.models import Character
from saga.models import Likeness
from saga.rules.telling.epithets import Epithet
from saga.seen import halls, telling


@dataclass(frozen=True)
class Face:
    story: str = ""
    version: int = 0
    portrait: str = ""  # changes when the picture does; blank if there is none to show
    epithets: Sequence[Epithet] = ()


def of_heroes(seat: Seat, heroes: Iterable[Character]) -> dict[str, Face]:
    """By each one's id. A share link opens no picture."""
    uids = [hero.uid for hero in heroes]
    names, faces = telling.names_of_heroes(seat, uids), {}
    stored = Likeness.objects.filter(campaign=seat.campaign, hero__in=uids).defer("portrait")
    likenesses = {each.hero: each for each in stored}
    for uid in uids:
        likeness = likenesses.get(uid) or Likeness()
        portrait = "" if seat.token else likeness.portrait_digest
        faces[uid] = Face(likeness.story, likeness.version, portrait, names.get(uid, ()))
    return faces


def portrait_only(seat: Seat, hero: Character) -> Face:
    """For the sheet, which is drawn too often to read a whole life."""
    likeness = Likeness.objects.filter(campaign=seat.campaign, hero=hero.uid)
    return Face(portrait=likeness.values_list("portrait_digest", flat=True).first() or "")


def portrait(seat: Seat, uid: str) -> str:
    """In base64."""
    likeness = Likeness.objects.filter(campaign=seat.campaign, hero=uid)
    return (halls.hero(seat, uid) and likeness.values_list("portrait", flat=True).first()) or ""
