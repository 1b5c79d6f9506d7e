"""What ships cost. The stand-ins are this project's."""

import csv
from functools import cache
from typing import Any

from campaign.rules.tables import read_data
from characters.rules.money import GOLD, SILVER, read_amount

TRAITS = {
    "light": "can be carried overland",
    "ram": "takes no damage from her own ramming",
    "steers": "steers herself: lost only in a storm, 1 time in 6",
    "mist": "is never seen first, and may decline an encounter",
}

FIRST_SHIP = {"name": "The Sea Wolf", "vessel": "Naus", "rowers": 8}
NEW = 3  # times her value
ENGINE_PRICE = 5 * GOLD  # stand-in
ENGINE_DAMAGE = "2d6"  # stand-in
MENDED_BY_CREW = 1  # HP a day, beached; stand-in
MENDED_BY_SHIPWRIGHT = 3  # stand-in
SHIPWRIGHT_WAGE = SILVER  # a day; stand-in


def ransom(value: int, cargo: int) -> int:
    return value + cargo


def price_new(value: int) -> int:
    return NEW * value


@cache
def shipped_vessels(rules: str) -> list[dict[str, Any]]:
    rows = csv.DictReader(read_data("voyages", rules, "vessels.csv").splitlines())
    return [
        {key: int(v) if v.isdecimal() else v for key, v in row.items()} | {"value": read_amount(row["value"])}
        for row in rows
    ]
