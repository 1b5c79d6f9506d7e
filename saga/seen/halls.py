"""The wall of boasts, the ransom ledger, the hall of the dead, and one hero's saga. Each is a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Exists, Model, OuterRef, QuerySet

from campaign.models import Mention
from campaign.seen import chronicle
from campaign.seen.seat import Seat
from characters.models import Boast, Character, Funeral
from characters.seen import ransoms
from saga.seen import sifting

SHOWN = 30
LINES = 100
M = TypeVar("M", bound=Model)
T = TypeVar("T")


@dataclass(frozen=True)
class Leaf(Generic[T]):
    rows: Sequence[T]
    more: bool


@dataclass(frozen=True)
class Grave:
    funeral: Funeral
    how: str


def wall(seat: Seat, page: int | None) -> Leaf[Boast]:
    boasts = Boast.objects.filter(campaign=seat.campaign).exclude(state=Boast.State.WITHDRAWN)
    return _leaf(boasts.select_related("hero").prefetch_related("raises").order_by("-pk"), page)


def ledger(seat: Seat, page: int | None) -> Leaf[ransoms.SeenCaptive]:
    leaf = _leaf(ransoms.captives(seat), page)
    return Leaf([ransoms.see_captive(seat, captive) for captive in leaf.rows], leaf.more)


def dead(seat: Seat, page: int | None) -> Leaf[Grave]:
    funerals = Funeral.objects.filter(campaign=seat.campaign).select_related("hero", "heir", "builder")
    leaf = _leaf(funerals.order_by("-pk"), page)
    death = chronicle.story(seat.public).filter(kind="death", pk=OuterRef("line"))
    told = Mention.objects.filter(Exists(death), subject__in=[each.hero.uid for each in leaf.rows if each.hero])
    how = dict(told.order_by("pk").values_list("subject", "line__text"))
    return Leaf([Grave(each, how.get(each.hero.uid, "") if each.hero else "") for each in leaf.rows], leaf.more)


def hero(seat: Seat, uid: str) -> Character | None:
    finished = Character.objects.filter(campaign=seat.campaign).exclude(state=Character.State.DRAFT)
    return finished.filter(uid=uid).select_related("player").first()


def life(seat: Seat, of: Character, page: int) -> Leaf[chronicle.SeenLine]:
    """From the beginning."""
    leaf = _leaf(sifting.about(chronicle.highlights(seat), of.uid).exclude(kind__in=("gear", "wound")), page, LINES)
    return Leaf([chronicle.see_line(seat, line) for line in leaf.rows], leaf.more)


def _leaf(rows: QuerySet[M], page: int | None, size: int = SHOWN) -> Leaf[M]:
    """With no page, all of them."""
    found = list(rows if page is None else rows[page * size : (page + 1) * size + 1])
    return Leaf(found, False) if page is None else Leaf(found[:size], len(found) > size)
