"""Captives. Players know what a captive claims and what has been offered, but not what he is really worth."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import F, QuerySet

from campaign.rules.dice import Modifier, net
from campaign.seen.seat import Seat
from characters.models import Captive, Payment
from characters.rules import money, ransom

SHOWN = 40
HELD_TO_A_PAGE = 12


@dataclass(frozen=True)
class Worth:
    hd: int
    gold_worn: int
    royal: bool
    rank: str

    @property
    def items(self) -> tuple[Modifier, ...]:
        return ransom.worth(self.hd, self.gold_worn, self.royal, self.rank)

    @property
    def cattle(self) -> int:
        return net(self.items)

    def __str__(self) -> str:
        return money.cattle(self.cattle)


@dataclass(frozen=True)
class SeenCaptive:
    uid: str
    name: str
    is_hero: bool
    claims: str
    other_side: str
    state: str
    day: int
    asked: int | None
    agreed: int | None
    payments: list[Payment]
    worth: Worth | None
    secret: str
    ransom_stands: bool = True

    @property
    def received(self) -> int:
        return sum(payment.value for payment in self.payments)

    @property
    def owed(self) -> int:
        return ransom.owed(self.agreed, self.received) if self.ransom_stands else 0


def held(seat: Seat) -> list[SeenCaptive]:
    return [see_captive(seat, captive) for captive in captives(seat).filter(state=Captive.State.HELD)]


def some_held(seat: Seat, page: str) -> "Page[Any]":
    """Heroes first."""
    rows = captives(seat).filter(state=Captive.State.HELD).order_by(F("hero").asc(nulls_last=True), "-pk")
    found: Page[Any] = Paginator(rows, HELD_TO_A_PAGE).get_page(page)
    found.object_list = [see_captive(seat, captive) for captive in found]
    return found


def gone(seat: Seat) -> list[SeenCaptive]:
    return [see_captive(seat, captive) for captive in captives(seat).exclude(state=Captive.State.HELD)[:SHOWN]]


def captives(seat: Seat) -> QuerySet[Captive]:
    return Captive.objects.filter(campaign=seat.campaign).prefetch_related("payments").order_by("-pk")


def see_captive(seat: Seat, captive: Captive) -> SeenCaptive:
    known = (seat.is_referee or captive.hero_id) and "worth" in seat.has
    return SeenCaptive(
        *(captive.uid, captive.name, bool(captive.hero_id), captive.claims, captive.other_side, captive.state),
        *(captive.day, captive.asked, captive.agreed, list(captive.payments.all())),
        worth=Worth(captive.hd, captive.gold_worn, captive.royal, captive.rank) if known else None,
        secret=captive.secret if seat.is_referee else "",
        ransom_stands=captive.ransom_stands,
    )
