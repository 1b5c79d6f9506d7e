from collections.abc import Sequence
from typing import NamedTuple

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named
from characters.rules.saves import roll_save
from combat.rules.weapons import Weapon

ROUNDS_TO_CHOKE = 3
LONGEST_BOUT = 30  # two great wrestlers could throw each other for ever


class Wrestler(NamedTuple):
    name: str
    to_hit: int
    who: str = ACTOR
    strain: int = 0


def upper_hand(dice: Dice, pair: Sequence[Wrestler]) -> int:
    """Which of the two starts on top. Ties are rolled again, and 7 is not needed."""
    while True:
        first, second = (
            dice.roll(f"{each.name}: grapple", "2d6", each.who).total + each.to_hit + each.strain for each in pair
        )
        if first != second:
            return int(second > first)


def reversal(dice: Dice, under: Wrestler, physique: tuple[Modifier, ...]) -> Check:
    return roll_save(dice, "physique", physique + named(("To hit", under.to_hit)), under.name, under.who)


def pummel(dice: Dice, over: Wrestler, weapon: Weapon) -> int:
    """It has no location, and ignores armour and the bonus for 5 HD."""
    return max(dice.roll(f"{over.name}: damage", "1d6", over.who).total + weapon.grapple, 0)


def can_choke(since: int, now: int) -> bool:
    """The round in which the upper hand was gained counts."""
    return now - since + 1 >= ROUNDS_TO_CHOKE


def bout(dice: Dice, entrants: Sequence[tuple[str, int, int, str]]) -> int:
    """A match for sport, each with a name, to-hit bonus, Physique modifier and dice. It is won by a choke."""
    pair = [Wrestler(name, to_hit, who) for name, to_hit, _, who in entrants]
    over, held = upper_hand(dice, pair), 1
    for _ in range(LONGEST_BOUT):
        if held == ROUNDS_TO_CHOKE:
            break
        thrown = reversal(dice, pair[1 - over], named(("Constitution", entrants[1 - over][2]))).passed
        over, held = (1 - over, 1) if thrown else (over, held + 1)
    return over
