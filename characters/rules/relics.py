"""What can be known of a relic, and the shipped ones."""

import csv
from functools import cache
from typing import Any

from campaign.rules.tables import read_data

NAME, POWERS, CURSE, SECRET = "name", "powers", "curse", "secret"
FACETS = {NAME: "Its name and story", POWERS: "Its powers", CURSE: "Its curse", SECRET: "Its secret"}
IDENTIFIED = (NAME, POWERS, CURSE)  # the secret is told only by itself


@cache
def shipped_relics(rules: str) -> list[dict[str, Any]]:
    relics = []
    for row in csv.DictReader(read_data("characters", rules, "relics.csv").splitlines()):
        flags = {name: bool(row[name]) for name in ("daily", "cursed", "wearable", "magic")}
        relics.append(
            {**row, **flags, "charges": int(row["charges"]) if row["charges"] else None, "origin": "stand-in"}
        )
    return relics
