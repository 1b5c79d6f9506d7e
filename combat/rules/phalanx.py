"""Phalanx against phalanx: a contest of Morale, paid for in Hit Dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.rules.dice import SECRET, Check, Dice, Modifier, named, roll_at_least
from characters.rules.morale import HOLDS


@dataclass(frozen=True)
class Push:
    checks: tuple[Check, ...]
    hd: tuple[int, ...]
    loser: int | None = None
    broke: int | None = None

    @property
    def both_fall_back(self) -> bool:
        return self.loser is None and not self.checks[0].passed


def push(dice: Dice, hd: Sequence[int], modifiers: Sequence[tuple[Modifier, ...]] = ((), ())) -> Push:
    """One round. Morale is always rolled here, however large its modifiers, since a number is needed."""
    checks = tuple(
        roll_at_least(
            dice, name, "2d6", HOLDS, named(("More HD", int(hd[side] > hd[1 - side]))) + modifiers[side], SECRET
        )
        for side, name in enumerate(("Our phalanx", "Their phalanx"))
    )
    if checks[0].total == checks[1].total:
        return Push(checks, tuple(hd))
    loser = int(checks[1].total < checks[0].total)
    broke = not checks[loser].passed
    loss = dice.roll("Losses", "1d6", SECRET).total * (2 if broke else 1)
    left = tuple(max(each - loss, 0) if side == loser else each for side, each in enumerate(hd))
    return Push(checks, left, loser, loser if broke else None)


class Rank(NamedTuple):
    """A band in a phalanx."""

    hd: int  # of each of its men
    standing: int
    leads: bool = False


def who_fell(lost: int, ranks: Sequence[Rank]) -> list[int]:
    """How many of each rank the lost HD would be: the weakest first, like ranks in turn, and leaders last.

    HD that are too few for a whole man fell nobody.
    """
    fallen = [0] * len(ranks)
    while able := [at for at, rank in enumerate(ranks) if fallen[at] < rank.standing and rank.hd <= lost]:
        at = min(able, key=lambda at: (ranks[at].leads, ranks[at].hd, fallen[at] / ranks[at].standing))
        fallen[at] += 1
        lost -= ranks[at].hd
    return fallen
