"""Funerals, tombs and games."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaign.rules.dice import ACTOR, Dice
from characters.rules.advancement import tier
from characters.rules.money import GOLD, SILVER

GAMES_DAYS = 12
LEAST_ROLL = 4  # on the games' 4d6
EVENTS = {"strength": "wrestling and boxing", "agility": "the foot race and archery", "constitution": "the long race"}


class Rites(NamedTuple):
    funeral: int
    tomb: int
    seasons: int


def rites(hd: int) -> Rites:
    """The least that is fitting. A tomb takes a season for each ten gold of its own cost, rounded up."""
    funeral = {"mundane": SILVER, "heroic": 10 * GOLD, "legendary": 30 * GOLD}[tier(hd)]
    return Rites(funeral, 5 * funeral, -(-5 * funeral // (10 * GOLD)))


class Athlete(NamedTuple):
    name: str
    score: int
    who: str = ACTOR


def contest(dice: Dice, athletes: Sequence[Athlete], break_tie: Callable[[list[int]], list[int]] = list) -> int | None:
    """Who comes nearest to their own stat on 4d6 without passing it. None if nobody left could.

    If all go over, all roll again, unless only one of them could ever win. `break_tie` is given those who tie, and
    says which of them go on.
    """
    left = list(range(len(athletes)))
    while able := [place for place in left if athletes[place].score >= LEAST_ROLL]:
        rolls = {place: dice.roll(athletes[place].name, "4d6", athletes[place].who).total for place in left}
        if len(able) == 1:
            return able[0]
        gaps = {
            place: athletes[place].score - total for place, total in rolls.items() if total <= athletes[place].score
        }
        if gaps:
            left = [place for place, gap in gaps.items() if gap == min(gaps.values())]
            left = break_tie(left) if len(left) > 1 else left
            if len(left) == 1:
                return left[0]
    return None
