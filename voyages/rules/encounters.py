"""From the words of a row to the ships, crews or creatures that it means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaign.rules.dice import SECRET, Dice
from campaign.rules.words import folded, plural

MOST_SHIPS = 12
MOST_CREATURES = 100


@dataclass(frozen=True)
class Meeting:
    foe: str = ""
    count: int = 0  # of creatures, where there are no ships
    vessel: str = ""
    crews: tuple[int, ...] = ()


def meet(dice: Dice, text: str, waters: str, foes: Iterable[str], vessels: Mapping[str, int]) -> Meeting:
    """`vessels` gives each type's greatest crew. Off a coast they come 1d6 together, unless the row says how many."""
    vessel, ships, rest = _named(folded(text), vessels)
    foe, count, _ = _named(rest, foes)
    if not vessel:
        return Meeting(foe, min(count or 1, MOST_CREATURES) if foe else 0)
    ships = 1 if waters == "river" else ships or (dice.roll("Vessels", "1d6", SECRET).total if waters == "coast" else 1)
    short = dice.roll("Hands short", f"{min(ships, MOST_SHIPS)}d6", SECRET).faces
    return Meeting(foe, 0, vessel, tuple(max(vessels[vessel] - each, 1) for each in short))


def distance(dice: Dice, waters: str, storm: bool) -> str:
    if waters == "river":
        return f"{dice.roll('Distance', '3d6', SECRET).total * 10} feet away"
    return "close by, in the murk" if storm else "a hex away"


def _named(text: str, names: Iterable[str]) -> tuple[str, int, str]:
    """The longest of the names in the text, the number before it, and the text without it."""
    for name in sorted(names, key=lambda name: (-len(name), name)):
        forms = "|".join(re.escape(folded(form)) for form in (plural(name), name))
        if found := re.search(rf"(?:\b([0-9]{{1,4}}) )?(?<!\w)(?:{forms})(?!\w)", text):
            return name, int(found[1] or 0), text[: found.start()] + text[found.end() :]
    return "", 0, text
