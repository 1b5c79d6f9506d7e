"""Running a rule many thousands of times, with the very dice that it would roll, by keeping what each fall gave."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from campaign.rules.dice import ACTOR, Dice, Roll, count_and_sides

T = TypeVar("T")
Faces = tuple[int, ...]


class _Fork:
    """A roll that the rule makes, and for each fall that has been seen the next roll or else the result."""

    def __init__(self, dice: str) -> None:
        self.dice = dice
        self.after: dict[Faces, Any] = {}


class _Replay:
    """Gives the faces that have fallen already, and then rolls."""

    def __init__(self, fallen: Iterable[Faces], dice: Dice) -> None:
        self._fallen, self._dice = iter(fallen), dice
        self.rolls: list[tuple[str, Faces]] = []

    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        faces = next(self._fallen, None) or self._dice.roll(label, dice, who).faces
        self.rolls.append((dice, faces))
        return Roll(label, count_and_sides(dice)[1], faces)

    def choose(self, label: str, options: Mapping[str, str], who: str = ACTOR) -> str:
        raise TypeError(f"A person's choice cannot be remembered: {label}")


class Remembered(Generic[T]):
    """The rule must depend on nothing but its dice, and never give None."""

    def __init__(self, rule: Callable[[Dice], T]) -> None:
        self._rule = rule
        self._start: dict[Faces, Any] = {}

    def __call__(self, dice: Dice) -> T:
        found = self._start.get(())
        fallen = []
        while type(found) is _Fork:
            faces = dice.roll("", found.dice).faces
            fallen.append(faces)
            found = found.after.get(faces)
        result: T = self._learn(_Replay(fallen, dice)) if found is None else found
        return result

    def _learn(self, replay: _Replay) -> T:
        result = self._rule(replay)
        after = self._start
        last: Faces = ()
        for dice, faces in replay.rolls:
            after = after.setdefault(last, _Fork(dice)).after
            last = faces
        after[last] = result
        return result
