"""Languages. Slots are counted in halves."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypedDict

from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_data
from campaign.rules.words import folded
from characters.rules.money import figure

SLOT = 2
COSTS = {"half": 1, "full": 2, "literate": 4}
LEVELS = {"half": "half known", "full": "fluent", "literate": "literate"}


@dataclass(frozen=True)
class Tongue:
    name: str
    written: bool = True
    reserve_allowed: bool = True
    shared: bool = False  # every hero half knows it for nothing


class Known(TypedDict):
    name: str
    level: str
    paid: int


def slots(halves: int) -> str:
    return f"{figure(halves, SLOT)} slot{'s' * (halves > SLOT or not halves)}"


def reserve(total: int, known: Sequence[Known]) -> int:
    return total - sum(language["paid"] for language in known)


def learn(total: int, known: Sequence[Known], tongue: Tongue, level: str | None) -> list[Known]:
    """Know a tongue at this level, or with None no more than comes free. An upgrade pays the difference."""
    others = [language for language in known if language["name"] != tongue.name]
    level = level or ("half" if tongue.shared else None)
    if level is None:
        return others
    if level == "literate" and not tongue.written:
        raise RefusalError(f"{tongue.name} has no written form.")
    cost = COSTS[level] - tongue.shared * COSTS["half"]
    if cost > reserve(total, others):
        more = cost - reserve(total, others) + reserve(total, known)
        raise RefusalError(f"That takes {slots(more)}, and there is only {slots(reserve(total, known))} in reserve.")
    return sorted([*others, Known(name=tongue.name, level=level, paid=cost)], key=lambda language: language["name"])


def speakers_of(language: str, known: Mapping[str, Sequence[Known]]) -> list[str]:
    """Given what each hero knows, by name: those who have this language, and how well."""
    return [
        f"{hero} ({LEVELS[each['level']]})"
        for hero, languages in known.items()
        for each in languages
        if folded(each["name"]) == folded(language)
    ]


@cache
def shipped_tongues(rules: str) -> dict[Tongue, str]:
    """Each tongue, with its origin."""
    rows = csv.DictReader(read_data("characters", rules, "languages.csv").splitlines())
    flags = "written", "reserve_allowed", "shared"
    return {Tongue(row["name"], *(row[flag] == "yes" for flag in flags)): row["origin"] for row in rows}
