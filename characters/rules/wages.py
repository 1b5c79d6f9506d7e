"""Wages fall due at the end of each term, a season or a day, counted from the day of hiring."""

import csv
from functools import cache
from typing import Any

from campaign.rules.tables import read_data
from characters.rules.money import TALENTS, Coinage, read_amount

RESTLESS_AT = 2  # seasons owed


def seasons_ending(pay_day: int, today: int, season_days: int) -> int:
    """How many pay days there have been by today, the first being `pay_day`."""
    return max((today - pay_day) // season_days + 1, 0)


def seasons_owed(owed: int, bill: int) -> int:
    """A part payment clears the oldest season first, so one that is partly paid is still owed."""
    return -(-owed // bill) if bill else 0


def arrears_of(some: int, count: int, owed: int) -> int:
    """What is owed to `some` of a band of `count`. A piece that will not divide is theirs."""
    return -(-owed * some // count)


@cache
def shipped_hirelings(rules: str, coinage: Coinage = TALENTS) -> list[dict[str, Any]]:
    rows = csv.DictReader(read_data("characters", rules, "hirelings.csv").splitlines())
    return [
        row
        | {"wage": read_amount(row["wage"], coinage=coinage)}
        | {key: row[key] == "yes" for key in ("takes_share", "rows")}
        for row in rows
    ]
