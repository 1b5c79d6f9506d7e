"""Morale and Reaction."""

from collections.abc import Iterable

from campaign.rules import notation
from campaign.rules.dice import SECRET, Check, Dice, Modifier, named, net, roll_at_least
from campaign.rules.tables import Row, Table
from characters.rules.advancement import HEROIC

HOLDS = 7
DECISIVE = 3
MOST_FOR_WEALTH = 3
STRONG_OPINION = 4

# What someone thinks of the company. The words are Naus's own; the numbers are the rule's range for an opinion.
ATTITUDES = {
    -4: "Hates them",
    -2: "Dislikes them",
    -1: "Wary",
    0: "No opinion",
    1: "Curious",
    2: "Likes them",
    4: "Devoted",
}

CIRCUMSTANCES = {
    "lover": Modifier("Beside a lover", 1),
    "commander": Modifier("Heroic commander", 1),
    "favour": Modifier("The gods' favour", 1),
    "disfavour": Modifier("The gods' disfavour", -1),
    "outnumbered": Modifier("Outnumbered", -1),
}


def morale_modifiers(circumstances: Iterable[str], other: int = 0, leader_hd: int = 0) -> tuple[Modifier, ...]:
    """A leader of heroic stature is the heroic commander: one bonus, not two."""
    keys = dict.fromkeys([*circumstances, *["commander"] * (leader_hd >= HEROIC)])
    return named(*(CIRCUMSTANCES[key] for key in keys), ("Other", other))


def roll_morale(dice: Dice, modifiers: tuple[Modifier, ...], label: str = "Morale") -> Check:
    """At a net of 3 either way there is nothing to roll."""
    if abs(net(modifiers)) >= DECISIVE:
        return Check(net(modifiers), modifiers, passed=net(modifiers) > 0)
    return roll_at_least(dice, label, "2d6", HOLDS, modifiers, SECRET)


def roll_reaction(dice: Dice, table: Table, modifiers: tuple[Modifier, ...]) -> tuple[Check, Row]:
    total = notation.parse(table.dice).roll(dice, table.name, SECRET).total + net(modifiers)
    return Check(total, modifiers), table.row_for(total)


def capped(modifiers: tuple[Modifier, ...], most: int) -> tuple[Modifier, ...]:
    total = net(modifiers)
    return modifiers + named((f"Beyond ±{most}", max(min(total, most), -most) - total))
