"""Getting stronger, losing it again, and healing."""

from dataclasses import dataclass

from campaign.rules.dice import Dice
from campaign.rules.house_rules import HouseRule

HEROIC = 4
LEGENDARY = 8
MOST_HD = 99

LEAST_GAIN = HouseRule(
    "least-gain",
    "What if a new Hit Die's roll beats the old maximum by only 1?",
    {"written": "The hero gains 1 HP, as written", "two": "The hero always gains at least 2 HP"},
    topic="hit-dice",
    needs="advances",
)
LOST_HIT_DIE = HouseRule(
    "lost-hit-die",
    "What happens to the HP from a failed boast's Hit Die?",
    {"lost": "They are lost with it", "kept": "They stay"},
    topic="boasts",
    needs="boasts",
)


@dataclass(frozen=True)
class Vigour:
    hd: int
    hp: int
    max_hp: int


def tier(hd: int) -> str:
    return "legendary" if hd >= LEGENDARY else "heroic" if hd >= HEROIC else "mundane"


def gain_hit_die(dice: Dice, before: Vigour, least_gain: str, label: str = "Hit Dice") -> tuple[int, Vigour]:
    """Roll them all again, and give the total too. One no higher than the old maximum gains 2 HP."""
    total = dice.roll(label, f"{before.hd + 1}d6").total
    gain = total - before.max_hp
    if gain < (2 if least_gain == "two" else 1):
        gain = 2
    return total, Vigour(before.hd + 1, before.hp + gain, before.max_hp + gain)


def lose_hit_die(before: Vigour, gave: int, lost_hit_die: str) -> Vigour:
    """Take back exactly the HP that the die gave, whatever came after it. That neither heals nor fells anyone."""
    hd = max(before.hd - 1, 1)
    max_hp = max(before.max_hp - (gave if lost_hit_die == "lost" else 0), hd)
    lost = max(before.max_hp - max_hp, 0)
    least = min(before.hp, 1)
    return Vigour(hd, max(before.hp - lost, least), max_hp)


def healed(vigour: Vigour, full_day: bool, healer: bool, days: int = 1) -> int:
    """HP after a night's rest, or a full day's, which includes its night. A healer doubles only a night."""
    for_each_hd = 3 if full_day else 2 if healer else 1
    return min(vigour.hp + for_each_hd * vigour.hd * days, vigour.max_hp)


def rewards_words(hit_dice: int, rewards: int) -> str:
    parts = (hit_dice, f"+{hit_dice} HD"), (rewards - hit_dice, f"+{rewards - hit_dice} to hit")
    return " and ".join(words for count, words in parts if count)
