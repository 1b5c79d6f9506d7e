"""Tyche's classes and abilities, on the base numbers of the ACKS SRD."""

from bisect import bisect_left
from typing import NamedTuple

from campaign.rules.dice import Dice
from campaign.rules.house_rules import HouseRule

ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
SAVES = {"reflex": "dexterity", "fortitude": "constitution", "will": "wisdom"}  # and what sometimes helps each
STARTING_LEVEL = 5
MOST_LEVELS = 14


APT = HouseRule(
    "abilities-on-saves",
    "Does an ability help the saves that Naus rolls unasked, such as for a mishap or to stay conscious?",
    {"yes": "Yes", "no": "No"},
    topic="saves",
    needs="apt saves",
)


class Calling(NamedTuple):
    die: int
    attacks_as: str
    saves_as: str
    armour: int  # the best that it may wear, as AC
    age: str
    deadly: bool = False  # adds to damage, and gains only 2 HP a level after the ninth
    missiles: int = 0


# Where the sources give no starting age, it is the explorer's, as a stand-in.
CLASSES = {
    "fighter": Calling(8, "fighter", "fighter", 9, "1d8+15", deadly=True),
    "assassin": Calling(6, "fighter", "fighter", 9, "1d6+17", deadly=True),
    "explorer": Calling(6, "fighter", "fighter", 4, "1d6+17", deadly=True, missiles=1),
    "bard": Calling(6, "thief", "thief", 4, "1d8+14"),
    "warlord": Calling(6, "fighter", "fighter", 9, "1d6+17"),
    "diplomat": Calling(6, "fighter", "thief", 4, "1d6+17"),
    "expert": Calling(6, "thief", "thief", 2, "1d6+17"),
}


def modifier(score: int) -> int:
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3


def _steps(table: str, level: int) -> int:
    """How many times a level's throws have improved: twice in three levels for a fighter, once in two for a thief."""
    return (2 * level - 1) // 3 if table == "fighter" else (level - 1) // 2


def attack_throw(table: str, level: int) -> int:
    return 10 - _steps(table, level)


def save_target(table: str, level: int, save: str) -> int:
    first = {"fighter": (15, 14, 16), "thief": (13, 13, 14)}[table]
    return first[list(SAVES).index(save)] - _steps(table, level)


def damage_bonus(calling: Calling, level: int) -> int:
    return (level // 3 + 1) * calling.deadly


def hp_for_level(calling: Calling, level: int, constitution: int) -> int:
    """The whole die at first level, and half of it after."""
    if calling.deadly and level > 9:
        return 2
    return max((calling.die if level == 1 else calling.die // 2) + modifier(constitution), 1)


def roll_abilities(dice: Dice) -> list[int]:
    """Seven scores, less the lowest; the best first."""
    rolls = [("1d6", 12), *[("2d6", 6)] * 2, *[("3d6", 0)] * 4]
    return sorted(
        (dice.roll(f"{each}{f'+{more}' * bool(more)}", each).total + more for each, more in rolls), reverse=True
    )[:6]


def proficiencies(level: int) -> tuple[int, int]:
    """How many the levels have brought: general ones at the even, and those of the class at the odd."""
    return level // 2, (level + 1) // 2
