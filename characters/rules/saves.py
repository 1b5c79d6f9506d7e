"""Saves, tests, and what a high stat gives."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, known, named, net, roll_at_least
from campaign.rules.house_rules import HouseRule
from campaign.rules.odds import chance
from characters.rules.armour import Harness

STATS = ("strength", "agility", "constitution")
SAVES = {"dodging": 15, "physique": 13, "warding": 17}
DIFFICULTIES = {2: "Easy", 3: "Challenging", 4: "Hard"}
USUAL_TEST_DICE = 3
MOST_TEST_DICE = 12
MOST_MODIFIER = 20
HIGH = 15

EQUAL_TO_STAT = HouseRule(
    "equal-to-stat",
    "What if a test rolls exactly the stat?",
    {"fails": "It fails", "passes": "It passes"},
    topic="tests",
    needs="tests",
)

Stats = Mapping[str, int]


def stat_bonus(stats: Stats, stat: str) -> Modifier:
    return Modifier(f"{stat.capitalize()} {HIGH}+", int(stats.get(stat, 0) >= HIGH))


def to_hit(stats: Stats, earned: int) -> int:
    """The bonus on the sheet: the starting +1 and every advance, with Strength."""
    return earned + stat_bonus(stats, "strength").value


class Save(NamedTuple):
    """A d20 that must reach a target, in any game."""

    key: str
    target: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def face(self) -> int:
        return self.target - net(self.modifiers)

    @property
    def known_face(self) -> int:
        """For asking a player to roll: what they would need, were nothing hidden."""
        return self.target - net(known(self.modifiers))

    @property
    def odds(self) -> Fraction:
        return _odds(self)

    def plus(self, *modifiers: tuple[str, int]) -> "Save":
        return self._replace(modifiers=self.modifiers + named(*modifiers))

    def roll(self, dice: Dice, name: str = "", who: str = ACTOR, detail: str = "") -> Check:
        label = f"{name}{': ' if name else ''}{self.key.capitalize()} save{detail}"
        return roll_at_least(dice, label, "1d20", self.target, self.modifiers, who)


@lru_cache(maxsize=1024)
def _odds(save: Save) -> Fraction:
    return chance(lambda dice: save.roll(dice).passed)


def save_modifiers(save: str, stats: Stats, harness: Harness, prone: bool = False) -> tuple[Modifier, ...]:
    if save == "dodging":
        return named(harness.dodge, stat_bonus(stats, "agility"), ("Prone", -2 * prone))
    return named(stat_bonus(stats, "constitution")) if save == "physique" else ()


def roll_save(
    dice: Dice, save: str, modifiers: tuple[Modifier, ...], name: str = "", who: str = ACTOR, detail: str = ""
) -> Check:
    return Save(save, SAVES[save], modifiers).roll(dice, name, who, detail)


def save_odds(save: str, modifiers: tuple[Modifier, ...]) -> Fraction:
    return Save(save, SAVES[save], modifiers).odds


def roll_test(
    dice: Dice,
    score: int,
    count: int,
    equal: str,
    label: str = "Test",
    who: str = ACTOR,
    fatigue: int = 0,
    added: tuple[Modifier, ...] = (),
) -> Check:
    """Low is good, so Fatigue and whatever else hinders is added."""
    added = named(("Fatigue", fatigue), *added)
    total = dice.roll(label, f"{count}d6", who).total + net(added)
    if equal == "passes":
        return Check(total, added, f"{score} or less", total <= score)
    return Check(total, added, f"under {score}", total < score)


@lru_cache(maxsize=1024)
def odds_of_test(score: int, count: int, equal: str) -> Fraction:
    return chance(lambda dice: roll_test(dice, score, count, equal).passed)
