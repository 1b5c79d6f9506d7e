from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.rules.words import folded
from campaign.seen.seat import Seat
from characters.models import Acquaintance, Boast, Captive, Debt


@dataclass(frozen=True)
class Page:
    uid: str
    name: str
    kind: str
    met: bool
    place: str
    public: str
    public_version: int
    secret: str
    secret_version: int


@dataclass(frozen=True)
class Ties:
    debts: list[Debt]
    captives: list[tuple[str, str]]  # name and state
    boasts: list[Boast]


def pages(seat: Seat, at: Collection[str] | None = None) -> list[Page]:
    """All of them, or those filed `at` any of these names for one place."""
    names = {folded(name) for name in at or ()}
    return [_see(seat, noted) for noted in _readable(seat) if at is None or folded(noted.place or noted.name) in names]


def page(seat: Seat, uid: str) -> Page | None:
    return next((_see(seat, noted) for noted in _readable(seat).filter(uid=uid)), None)


def ties(seat: Seat, name: str) -> Ties:
    def named(*texts: str) -> bool:
        return any(folded(name) in folded(text) for text in texts)

    captives = Captive.objects.filter(campaign=seat.campaign).values_list("name", "state", "other_side", "claims")
    boasts = Boast.objects.filter(campaign=seat.campaign)
    return Ties(
        [debt for debt in Debt.objects.filter(campaign=seat.campaign).exclude(owed_to_us=0) if named(debt.party)],
        [(held, state) for held, state, *about in captives if named(held, *about)],
        [boast for boast in boasts if named(boast.speaker, boast.words, boast.witnesses, boast.wager)],
    )


def _readable(seat: Seat) -> QuerySet[Acquaintance]:
    noted = Acquaintance.objects.filter(campaign=seat.campaign)
    return noted if seat.is_referee else noted.filter(met=True)


def _see(seat: Seat, noted: Acquaintance) -> Page:
    secret = (noted.secret, noted.secret_version) if seat.is_referee else ("", 0)
    return Page(noted.uid, noted.name, noted.kind, noted.met, noted.place, noted.public, noted.public_version, *secret)
