"""Below ground, in Turns of ten minutes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaign.rules.house_rules import HouseRule

TURN = 10  # minutes
TURNS_BETWEEN_RESTS = 6
TURNS_TO_RECOVER = 2
DEEDS = {"move": "went on with care", "hurry": "hurried on", "search": "searched", "work": "was busy", "rest": "rested"}


@dataclass(frozen=True)
class Underworld:
    """What a procedure makes of a cave."""

    burns: Mapping[str, int]  # Turns, for a "torch" and a "lantern"
    deeds: tuple[str, ...]
    feet: Mapping[str, int]  # a Turn, for each deed that moves. 0 is the slowest mover's own score.
    tires: bool = True
    radius: str = ""
    search_table: str = ""  # without one, the referee says what a search finds
    dropped_table: str = ""  # without one, a dropped torch burns on


CAVES = Underworld({"torch": 6, "lantern": 24}, tuple(DEEDS), {"move": 240, "hurry": 960})


UNRESTED = HouseRule(
    "unrested",
    "Does a party that pushes on without rest take −2?",
    {"yes": "Yes", "no": "No"},
    topic="caves",
    needs="referee's options",
)


class Breath(NamedTuple):
    """How near a party is to needing rest."""

    since_rest: int = 0
    due: bool = False
    weary: bool = False  # −2 to saves and attacks
    rested: int = 0  # Turns running


def after_a_turn(before: Breath, resting: bool) -> Breath:
    """One Turn's rest is enough when it falls due. Once the party has pushed on, it takes two together."""
    if not resting:
        since = before.since_rest + 1
        return Breath(since, before.due or since >= TURNS_BETWEEN_RESTS, before.weary or before.due)
    if before.weary and before.rested + 1 < TURNS_TO_RECOVER:
        return before._replace(rested=before.rested + 1)
    return Breath()
