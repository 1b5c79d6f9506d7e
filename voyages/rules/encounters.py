"""From the words of a row to the ships, crews or creatures that it means."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from campaign.rules.dice import SECRET, Dice, roll_chance
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import Row, Table, table_totals
from campaign.rules.words import an, folded, plural, sentence

BY_DAY, BY_NIGHT = "by day", "by night"  # as `Encounter.when` stores them
MOST_SHIPS = 12
MOST_CREATURES = 100
SIDES = {"ours": "The company", "theirs": "The others"}


@dataclass(frozen=True)
class Meeting:
    foe: str = ""
    count: int = 0  # of creatures, where there are no ships
    vessel: str = ""
    crews: tuple[int, ...] = ()


def meet(dice: Dice, text: str, waters: str, foes: Iterable[str], vessels: Mapping[str, int]) -> Meeting:
    """`vessels` gives each type's greatest crew. Off a coast they come 1d6 together, unless the row says how many."""
    vessel, ships, rest = _find(folded(text), vessels)
    foe, count, _ = _find(rest, foes)
    if ships == 0 or (count == 0 and not vessel):
        return Meeting()
    if not vessel:
        return Meeting(foe, min(count or 1, MOST_CREATURES) if foe else 0)
    if waters == "river":
        ships = 1
    if count:
        return Meeting(foe, 0, vessel, _shared_out(count, ships, vessels[vessel]))
    if not ships:
        ships = dice.roll("Vessels", "1d6", SECRET).total if waters == "coast" else 1
    short = dice.roll("Hands short", f"{min(ships, MOST_SHIPS)}d6", SECRET).faces
    return Meeting(foe, 0, vessel, tuple(max(vessels[vessel] - each, 1) for each in short))


def _shared_out(count: int, ships: int | None, most: int) -> tuple[int, ...]:
    """Evenly, in as few vessels as will hold them if the row does not say."""
    most = max(most, 1)
    ships = min(ships or ceil(count / most), count, MOST_SHIPS)
    each, over = divmod(min(count, ships * most), ships)
    return tuple(each + (number < over) for number in range(ships))


def cut_down(text: str, meeting: Meeting) -> str:
    """Says so if the row names more than the meeting holds."""
    _, ships, rest = named(folded(text), [meeting.vessel] if meeting.vessel else [])
    if ships > len(meeting.crews):
        return f"Only {len(meeting.crews)} of the {ships} vessels can be fought at once."
    held = meeting.count or sum(meeting.crews)
    if held and meeting.foe and (count := named(rest, [meeting.foe])[1]) > held:
        return f"Only {held} of the {count} can be fought at once."
    return ""


def distance(dice: Dice, waters: str, storm: bool) -> str:
    if waters == "river":
        return f"{dice.roll('Distance', '3d6', SECRET).total * 10} feet away"
    return "close by, in the murk" if storm else "a hex away"


def in_the_singular(text: str, foe: str) -> str:
    """A rolled "1 wolves" is "a wolf"."""
    either = f"{re.escape(plural(foe))}|{re.escape(foe)}"
    one = re.sub(rf"\b1 (?:{either})\b", lambda _: an(foe.lower()), text, flags=re.I) if foe else text
    return one if one == text else sentence(one)


def roll_surprise(dice: Dice, aware: Collection[str]) -> list[str]:
    """A side that does not know of the other is surprised 2 times in 6."""
    unaware = (side for side in SIDES if side not in aware)
    return [side for side in unaware if roll_chance(dice, f"{SIDES[side]}: surprised?", 2, 6, SECRET).passed]


def distance_on_foot(dice: Dice, surprised: bool) -> str:
    return f"{dice.roll('Distance', '1d6' if surprised else '2d6', SECRET).total * 10} feet away"


def distance_halved(dice: Dice, surprised: bool) -> str:
    return f"{dice.roll('Distance', '2d6', SECRET).total * (5 if surprised else 10)} feet away"


def roll_something(dice: Dice, table: Table) -> Row:
    """For when it is known that something comes: the "nothing" rows are left out, and the die made smaller."""
    if not any("nothing" in row.traits for row in table.rows):
        return table.roll(dice, SECRET)
    rows = [row for row in map(table.row_for, sorted(table_totals(table.dice))) if "nothing" not in row.traits]
    if not rows:
        raise RefusalError(f"Every row of “{table.name}” is marked “nothing”.")
    return rows[dice.roll(table.name, f"1d{len(rows)}", SECRET).total - 1] if len(rows) > 1 else rows[0]


def named(text: str, names: Iterable[str]) -> tuple[str, int, str]:
    """The longest of the names in the text, the number before it, and the text without it."""
    name, count, rest = _find(text, names)
    return name, count or 0, rest


def _find(text: str, names: Iterable[str]) -> tuple[str, int | None, str]:
    for name in sorted(names, key=lambda name: (-len(name), name)):
        many, one = _forms(name)
        if many not in text and one not in text:
            continue
        if found := re.search(rf"(?:\b([0-9]{{1,4}}) )?(?<!\w)(?:{re.escape(many)}|{re.escape(one)})(?!\w)", text):
            return name, int(found[1]) if found[1] else None, text[: found.start()] + text[found.end() :]
    return "", None, text


@lru_cache(maxsize=16_384)
def _forms(name: str) -> tuple[str, str]:
    return folded(plural(name)), folded(name)
