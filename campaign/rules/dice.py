"""The one interface through which a rule gets its dice and its choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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


# What a modifier is called when the players may not know its cause. With the second they get no working at all.
UNSEEN = "Something unseen"
UNTOLD = "Something untold"


class Cause(str):
    """A modifier's name as the players may read it, which also knows its true name and the id of its source."""

    truly: str
    source: str

    def __new__(cls, shown: str, truly: str = "", source: str = "") -> "Cause":
        cause = super().__new__(cls, shown)
        cause.truly = truly or shown
        cause.source = source
        return cause

    @classmethod
    def of(cls, name: str) -> "Cause":
        return name if isinstance(name, cls) else cls(name)

    @property
    def hidden(self) -> bool:
        return self in (UNSEEN, UNTOLD)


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

    def plus(self, modifiers: Sequence[Modifier]) -> "Check":
        """The same roll of `roll_at_least`, with more on it."""
        total = self.total + net(modifiers)
        return Check(total, (*self.modifiers, *modifiers), self.needs, total >= int(self.needs.removesuffix("+")))

    @property
    def hides_something(self) -> bool:
        return any(name in (UNSEEN, UNTOLD) for name, _ in self.modifiers)

    @property
    def is_untold(self) -> bool:
        return any(name == UNTOLD for name, _ in self.modifiers)

    def unveiled(self) -> "Check":
        return replace(self, modifiers=unveiled(self.modifiers))


@lru_cache(maxsize=256)
def count_and_sides(dice: str) -> tuple[int, int]:
    count, sides = dice.split("d")
    return int(count or 1), int(sides)


def net(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def known(modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """Those that may show in what is said before a roll."""
    return tuple(modifier for modifier in modifiers if modifier.name not in (UNSEEN, UNTOLD))


def unveiled(modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """As the referee reads them."""
    return tuple(Modifier(Cause.of(name).truly, value) for name, value in modifiers)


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
