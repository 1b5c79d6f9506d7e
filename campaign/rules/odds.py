"""Exact odds, from running the very rule that play runs on every fall of its dice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import TypeVar

from campaign.rules.dice import ACTOR, Dice, Roll, count_and_sides

T = TypeVar("T", bound=Hashable)
Faces = tuple[int, ...]


class _UnrolledError(Exception):
    def __init__(self, count: int, sides: int) -> None:
        self.count, self.sides = count, sides


class _Walk:
    def __init__(self, path: tuple[Faces, ...]) -> None:
        self._path = iter(path)

    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        count, sides = count_and_sides(dice)
        faces = next(self._path, None)
        if faces is None:
            raise _UnrolledError(count, sides)
        return Roll(label, sides, faces)

    def choose(self, label: str, options: Mapping[str, str], who: str = ACTOR) -> str:
        raise TypeError(f"A person's choice has no odds: {label}")


def _falls(count: int, sides: int) -> Iterator[tuple[Faces, Fraction]]:
    # Sorted faces, weighted by their orderings: 6,188 walks for 12d6, not two thousand million.
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        orderings = factorial(count) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orderings, sides**count)


def spread(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The chance of each result. The rule must end, and must not depend on the order of faces within one roll."""
    results: dict[T, Fraction] = {}
    paths: list[tuple[tuple[Faces, ...], Fraction]] = [((), Fraction(1))]
    while paths:
        path, weight = paths.pop()
        try:
            result = rule(_Walk(path))
        except _UnrolledError as needed:
            paths += [((*path, faces), weight * share) for faces, share in _falls(needed.count, needed.sides)]
        else:
            results[result] = results.get(result, Fraction(0)) + weight
    return results


def chance(rule: Callable[[Dice], bool | None]) -> Fraction:
    return spread(rule).get(True, Fraction(0))


def percent(odds: Fraction) -> str:
    """To a tenth, and never rounded to a certainty."""
    if 0 < odds < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < odds < 1:
        return ">99.9%"
    return f"{float(round(odds * 100, 1)):g}%"
