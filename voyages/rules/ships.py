"""What ships are, and cost."""

import csv
from functools import cache
from typing import Any

from campaign.rules.tables import read_data
from characters.rules.money import read_amount
from characters.rules.rulesets import HERO_RULES

TRAITS = {
    "light": "can be carried overland",
    "ram": "takes no damage from her own ramming",
    "steers": "steers herself: lost only in a storm, 1 time in 6",
    "mist": "is never seen first, and may decline an encounter",
}

NEW = 3  # times her value


def ransom(value: int, cargo: int) -> int:
    return value + cargo


def price_new(value: int) -> int:
    return NEW * value


@cache
def shipped_vessels(rules: str) -> list[dict[str, Any]]:
    rows = csv.DictReader(read_data("voyages", rules, "vessels.csv").splitlines())
    return [
        {key: int(v) if v.isdecimal() else v for key, v in row.items()}
        | {"value": read_amount(row["value"], coinage=HERO_RULES[rules].coinage)}
        for row in rows
    ]
