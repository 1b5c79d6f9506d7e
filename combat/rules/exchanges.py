"""The rules of a blow as the forecast calls them: the same functions as in play, each remembered."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from campaign.rules.dice import Check, Modifier
from combat.rules import blow
from combat.rules.body import Consequence
from combat.rules.hit import Hit
from combat.rules.outcome import Attack, Duel
from combat.rules.remembered import Remembered
from combat.rules.rulesets import FightRules
from combat.rules.weapons import Weapon

Rules = FightRules[Any, Any]


class Known:
    """A striker, a guard or a body. It is looked up by identity, since hashing it would take most of the time."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing


@lru_cache(maxsize=4096)
def known(thing: Hashable) -> Known:
    return Known(thing)


class Rolled:
    """An attack whose dice have been read."""

    def __init__(self, attack: Attack, weapon: Weapon) -> None:
        self.attack, self.weapon = attack, weapon
        self.fells_up_to = blow.fells_up_to(attack)
        self.worth_a_shield_up_to = blow.grave_up_to(attack) if blow.is_harmful(attack, weapon) else 0


_rolled = lru_cache(maxsize=8192)(Rolled)


def turned_aside(weapon: Weapon) -> Rolled:
    return _rolled(Attack(None, turned_aside=True), weapon)


def _read(attack: Attack, weapon: Weapon) -> Rolled:
    """Without the working of its roll, so that like attacks are one."""
    check = attack.check and Check(attack.check.total, passed=attack.check.passed)
    return _rolled(replace(attack, check=check), weapon)


@lru_cache(maxsize=4096)
def aim(rules: Rules, striker: Known, guard: Known, first_die: bool) -> Remembered[Rolled]:
    duel = Duel(pick=(lambda ways: 0) if first_die else None)
    return Remembered(lambda dice: _read(rules.aim(dice, striker.thing, guard.thing, duel), striker.thing.weapon))


@lru_cache(maxsize=4096)
def follow_through(rules: Rules, rolled: Rolled, striker: Known, guard: Known) -> Remembered[Rolled]:
    terms = rolled.attack, striker.thing, guard.thing, Duel()
    return Remembered(lambda dice: _read(rules.follow_through(dice, *terms), rolled.weapon))


@lru_cache(maxsize=32768)
def consequences(rolled: Rolled, body: Known, fells: bool, shielded: bool) -> Remembered[list[Consequence]]:
    hit = Hit(rolled.attack, rolled.weapon, body.thing, fells, shielded)
    return Remembered(lambda dice: blow.consequences(dice, hit))


@lru_cache(maxsize=256)
def initiative(rules: Rules, ours: bool, quickness: tuple[Modifier, ...]) -> Remembered[tuple[int, int]]:
    """Gives the place in the order of play."""

    def turn(check: Check) -> tuple[int, int]:
        return rules.turn(ours, check.total, bool(check.passed))

    return Remembered(lambda dice: turn(rules.roll_initiative(dice, quickness)))
