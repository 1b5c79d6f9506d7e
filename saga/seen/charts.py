"""A few figures over the last year of play. All come from what the whole table knows."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Sum

from campaign.models import Role
from campaign.seen import chronicle
from campaign.seen.seat import Seat
from characters.models import Advance, Character, Holder, Posting
from characters.rules.money import COW
from characters.rules.rulesets import HERO_RULES
from saga.rules.plots import Plot, plot
from voyages.rules.hexes import MILES
from voyages.seen import history

WINDOW = 360  # days
MOST_ROLLS = 3000
MOST_HEROES = 8


@dataclass
class Luck:
    name: str
    rolls: int = 0
    made: int = 0
    expected: float = 0

    @property
    def verdict(self) -> str:
        over = self.made - self.expected
        if abs(over) < 0.5:
            return "as the odds say"
        return f"{'lucky' if over > 0 else 'unlucky'}, since the odds say {self.expected:.1f}"


@dataclass(frozen=True)
class Charts:
    first: int
    last: int
    hexes: Plot
    wealth: Plot
    hit_dice: Plot
    luck: list[Luck]

    @property
    def middle(self) -> int:
        return (self.first + self.last) // 2

    @property
    def miles(self) -> float:
        return MILES * self.hexes.top


def charts(seat: Seat, until: int | None) -> Charts:
    last = max(min(until or seat.game.day, seat.game.day), seat.game.first_day)
    first, sailed = max(last - WINDOW + 1, seat.game.first_day), Counter[int]()
    for leg in history.legs(seat.public, first, last):
        sailed[leg.day] += history.hexes_gone([leg])
    hexes = plot({"Sailed": (0, sailed)}, first, last)
    wealth = plot({"The company": _wealth(seat, first)}, first, last, HERO_RULES[seat.campaign.rules].coinage.unit)
    hit_dice = plot(_hit_dice(seat, first), first, last)
    return Charts(first, last, hexes, wealth, hit_dice, _luck(seat, first, last))


def _wealth(seat: Seat, first: int) -> tuple[int, dict[int, int]]:
    postings = Posting.objects.filter(campaign=seat.campaign).exclude(holder__kind=Holder.Kind.LOST).order_by()
    by_day = postings.values("day").annotate(change=Sum(F("cattle") * COW + F("gold") + F("silver")))
    changes = {row["day"]: int(row["change"]) for row in by_day}
    return sum(change for day, change in changes.items() if day < first), changes


def _hit_dice(seat: Seat, first: int) -> dict[str, tuple[int, dict[int, int]]]:
    """Worked back from today, so a correction by the referee counts from the start."""
    heroes = Character.objects.filter(campaign=seat.campaign, state=Character.State.ALIVE)[:MOST_HEROES]
    changes = {hero.pk: Counter[int]() for hero in heroes}
    gains = Advance.objects.filter(hero__in=list(changes), kind=Advance.Kind.HIT_DIE)
    for hero, day, lost, closed in gains.values_list("hero", "day", "lost", "boast__closed_day"):
        changes[hero][day] += 1
        changes[hero][closed or day] -= lost
    return {
        str(hero): (hero.hd - sum(by for day, by in changes[hero.pk].items() if day >= first), changes[hero.pk])
        for hero in heroes
    }


def _luck(seat: Seat, first: int, last: int) -> list[Luck]:
    """Rolls that a player made for themselves, and whose odds were shown."""
    lines = chronicle.story(seat.public).filter(day__range=(first, last), entry__member__role=Role.PLAYER)
    rows = lines.filter(check_made__has_key="odds").order_by("-pk")
    found: dict[int, Luck] = {}
    for member, name, check in rows.values_list("entry__member", "entry__member__name", "check_made")[:MOST_ROLLS]:
        if check and (chance := _chance(check)) is not None:
            luck = found.setdefault(member, Luck(name))
            luck.rolls, luck.made = luck.rolls + 1, luck.made + bool(check["passed"])
            luck.expected += chance
    return sorted(found.values(), key=lambda luck: (luck.expected - luck.made, luck.name))


def _chance(check: dict[str, Any]) -> float | None:
    """A roll's chance of success. Lines that were stored without the number have only the percentage as printed."""
    if "chance" in check:
        return float(check["chance"])
    return float(check["odds"].strip("<>%")) / 100 if check["odds"] else None
