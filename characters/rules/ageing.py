"""Tyche: each hero has their own Prime, and grows old from there."""

from collections.abc import Mapping

from characters.rules.classes import modifier

_OLD = {"strength": -1, "dexterity": -2, "constitution": -2, "charisma": -1}
BANDS = {
    "youth": {"strength": -2, "intelligence": -2, "wisdom": -2},
    "adult": {},
    "middle_aged": {"dexterity": -1, "constitution": -1},
    "old": _OLD,
    "ancient": {stat: change - 2 for stat, change in _OLD.items()},
}
GROWN = 18
LEAST_SCORE = 3


def prime(hit_die_roll: int, strength: int, constitution: int) -> int:
    return 35 + hit_die_roll + modifier(strength) + modifier(constitution)


def band(age: int, prime: int) -> str:
    if age < GROWN:
        return "youth"
    return ("adult", "middle_aged", "old", "ancient")[min(max((age - prime + 19) // 20, 0), 3)]


def aged(scores: Mapping[str, int], band: str) -> dict[str, int]:
    return {stat: max(score + BANDS[band].get(stat, 0), min(score, LEAST_SCORE)) for stat, score in scores.items()}
