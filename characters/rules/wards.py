"""The ways in which a ward can work."""

import csv
from functools import cache
from typing import Any

from campaign.rules.dice import Dice, roll_chance
from campaign.rules.tables import read_data
from characters.rules.spells import authors_origin, shipped_spells

DAY, BESIDE, REROLL, ADD, PASS = "day", "beside", "reroll", "add", "pass"
WORKS = {
    DAY: "As the day's one ward",
    BESIDE: "Beside the day's ward",
    REROLL: "A failed save is rolled again, with its modifier",
    ADD: "Its modifier is added to a failed save",
    PASS: "A failed save is passed",
}
SECOND_CHANCES = (REROLL, ADD, PASS)

NAMED, PACK, SLOW = "named", "pack", "slow"
WITHERS, SPLITS, REFLECTS = "withers", "splits", "reflects"
BEDRIDDEN, CHOKES = "bedridden", "chokes"
QUIRKS = {
    NAMED: "It counts only against what its bearer names",
    PACK: "It counts once for each hero who shares it, up to five",
    SLOW: "It takes 3 rounds to begin",
    WITHERS: "It is used up by a success",
    SPLITS: "It breaks 1-in-6 on each success",
    REFLECTS: "On a success, whoever sent the peril must save",
    BEDRIDDEN: "It leaves its user bedridden",
    CHOKES: "Its user makes a Physique save, or loses 1d6 rounds",
}
LARGEST_PACK = 5
ROUNDS_TO_BEGIN = 3
FRESH_DAYS = 14  # that a picked plant keeps
LONGEST_SEARCH = 12  # hours


def doses_found(dice: Dice, plant: str, chances: int, grows_well: bool, who: str) -> int:
    if not roll_chance(dice, f"The search for {plant}", chances, 6, who).passed:
        return 0
    return dice.roll("Doses", "2d6", who).total if grows_well else 1


@cache
def shipped_wards(rules: str) -> list[dict[str, Any]]:
    rows = csv.DictReader(read_data("characters", "common", "wards.csv").splitlines()) if shipped_spells(rules) else ()
    origin = authors_origin(rules)
    return [{**row, "plant": bool(row["plant"]), "spent": bool(row["spent"]), "origin": origin} for row in rows]
