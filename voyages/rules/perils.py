"""Getting lost, and storms."""

from typing import NamedTuple

from campaign.rules.dice import ACTOR, SECRET, Dice, roll_chance
from campaign.rules.house_rules import HouseRule

TOLD_WHEN_LOST = HouseRule(
    "told-when-lost",
    "Do players know when they are lost?",
    {"told": "Yes, and their map is taken away", "untold": "No: their map shows where they think they are"},
    topic="lost",
)
CAPSIZED = HouseRule(
    "capsized",
    "What happens to a capsized ship that is not righted?",
    {"sunk": "She is sunk", "sinking": "She begins to sink, and may yet be saved"},
    topic="storms",
    needs="capsizing",
)


class Risk(NamedTuple):
    chances: int
    sides: int = 6

    def __str__(self) -> str:
        return f"{self.chances} in {self.sides}"


def chances_of_straying(storm: bool, landmark: bool, navigator: bool, steers_itself: bool) -> int:
    """In six, for one day. A storm's check replaces the usual one, and no landmark or navigator helps in it."""
    if storm:
        return 1 if steers_itself else 4
    return 0 if landmark or navigator or steers_itself else 2


def strays(dice: Dice, chances: int, sides: int = 6) -> bool:
    return bool(chances and roll_chance(dice, "Lost?", chances, sides, SECRET).passed)


def batter(hp: int, damage: int) -> tuple[int, bool]:
    """What a storm leaves of a hull, and whether it has stove her in."""
    return max(hp - damage, 0), bool(damage) and damage >= hp


def ride_storm(dice: Dice, ship: str = "", who: str = ACTOR) -> str:
    """A day afloat in it: "safe", "righted" after capsizing, or "foundered"."""
    if not roll_chance(dice, f"{ship}: capsizes?", 30, 100, who).passed:
        return "safe"
    return "foundered" if roll_chance(dice, f"{ship}: sinks?", 40, 100, who).passed else "righted"
