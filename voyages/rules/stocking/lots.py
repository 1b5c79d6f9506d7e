"""Dice that always fall the same way for the same seed and the same question."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from campaign.rules.dice import ACTOR, Roll, count_and_sides, draw_lots

T = TypeVar("T")


class Lots:
    """`Dice` for one question, so that what is asked first makes no difference to what is asked next."""

    def __init__(self, seed: int, *about: object) -> None:
        self.question = "|".join(map(str, (seed, *about)))
        self.cast = 0

    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        count, sides = count_and_sides(dice)
        return Roll(label, sides, tuple(self._next() % sides + 1 for _ in range(count)))

    def choose(self, label: str, options: Mapping[str, str], who: str = ACTOR) -> str:
        return self.pick(list(options))

    def total(self, dice: str) -> int:
        return self.roll("", dice).total

    def pick(self, among: Sequence[T]) -> T:
        return draw_lots(self, "", among)

    def shuffled(self, among: Iterable[T]) -> list[T]:
        return sorted(among, key=lambda _: self._next())

    def _next(self) -> int:
        self.cast += 1
        return int.from_bytes(blake2b(f"{self.question}|{self.cast}".encode(), digest_size=8).digest())
