"""Boasts are made aloud, so none is secret."""

from dataclasses import dataclass

from django.db.models import Max, QuerySet

from campaign.seen.seat import Seat
from characters.models import Boast, Raise
from characters.models.boasts import OPEN
from characters.rules.advancement import rewards_words

SHOWN = 40


@dataclass(frozen=True)
class SeenBoast:
    boast: Boast
    mine: bool
    raises: list[Raise]

    @property
    def waiting(self) -> Raise | None:
        return next((each for each in self.raises if each.answer == Raise.Answer.WAITING), None)

    @property
    def rewards(self) -> str:
        return rewards_words(self.boast.hit_dice, self.boast.rewards)

    @property
    def ways_to_take(self) -> list[tuple[int, str]]:
        return [
            (hit_dice, rewards_words(hit_dice, self.boast.rewards)) for hit_dice in range(self.boast.rewards, -1, -1)
        ]


def open_boasts(seat: Seat) -> list[SeenBoast]:
    return _see(seat, _boasts(seat).filter(state__in=OPEN))


def closed_boasts(seat: Seat) -> list[SeenBoast]:
    return _see(seat, _boasts(seat).exclude(state__in=OPEN)[:SHOWN])


def last_fulfilled(seat: Seat) -> list[Boast]:
    """For each hero that this seat speaks for: the boast that their next should outdo."""
    fulfilled = Boast.objects.filter(campaign=seat.campaign, state=Boast.State.FULFILLED, hero__state="alive")
    latest = fulfilled.order_by().values("hero").annotate(last=Max("pk")).values("last")
    return [
        b
        for b in Boast.objects.filter(pk__in=latest).select_related("hero")
        if b.hero and b.hero.answers_to(seat.member)
    ]


def _boasts(seat: Seat) -> QuerySet[Boast]:
    boasts = Boast.objects.filter(campaign=seat.campaign).select_related("hero").defer("hero__hp")
    return boasts.prefetch_related("raises").order_by("-pk")


def _see(seat: Seat, boasts: QuerySet[Boast]) -> list[SeenBoast]:
    def mine(boast: Boast) -> bool:
        return seat.plays and (boast.hero.answers_to(seat.member) if boast.hero else seat.is_referee)

    return [SeenBoast(boast, mine(boast), list(boast.raises.all())) for boast in boasts]
