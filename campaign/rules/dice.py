"""The one interface through which a rule gets its dice and its choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")

# Who is asked. Any other value is the id of a member.
ACTOR = ""
SECRET = "secret"  # the referee, unseen
LOTS = "lots"  # nobody: no real die fits, and it is no part of the game's rules


@dataclass(frozen=True)
class Roll:
    label: str
    sides: int
    faces: tuple[int, ...]
    typed: bool = False
    secret: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)


class Dice(Protocol):
    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        """Roll plain dice, written as `2d6`."""

    def choose(self, label: str, options: Mapping[str, str], who: str = ACTOR) -> str:
        """Ask a person for one of the keys of `options`."""


class Modifier(NamedTuple):
    name: str
    value: int


@dataclass(frozen=True)
class Check:
    """How a roll was judged, so that the number can explain itself."""

    total: int
    modifiers: tuple[Modifier, ...] = ()
    needs: str = ""
    passed: bool | None = None


@lru_cache(maxsize=256)
def count_and_sides(dice: str) -> tuple[int, int]:
    count, sides = dice.split("d")
    return int(count or 1), int(sides)


def net(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def named(*modifiers: tuple[str, int]) -> tuple[Modifier, ...]:
    """The modifiers that make a difference."""
    return tuple(Modifier(name, value) for name, value in modifiers if value)


def roll_at_least(dice: Dice, label: str, roll: str, target: int, modifiers: Sequence[Modifier], who: str) -> Check:
    total = dice.roll(label, roll, who).total + net(modifiers)
    return Check(total, tuple(modifiers), f"{target}+", total >= target)


def roll_chance(dice: Dice, label: str, chances: int, sides: int, who: str = ACTOR) -> Check:
    """An n-in-6, or a percentage: n or less."""
    total = dice.roll(label, f"1d{sides}", who).total
    return Check(total, needs=f"{chances} or less", passed=total <= chances)


def draw_lots(dice: Dice, label: str, among: Sequence[T]) -> T:
    return among[dice.roll(label, f"1d{len(among)}", LOTS).total - 1]
