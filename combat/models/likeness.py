"""A fighter as they stood at one moment, so that a blow which waited for an answer is read as it was rolled."""

from copy import copy
from dataclasses import astuple, replace
from typing import Any, TypeVar

from campaign.rules.dice import Modifier
from characters.models import Item
from characters.rules.effects import Burden, Change, Influence
from combat.models.combatant import Combatant

Likeness = dict[str, Any]  # as JSON can hold it
Row = TypeVar("Row")

# Whatever bears on a blow and can change in the course of a fight.
_FIGHT = ("round", "afloat")
_HERO = ("state", "hp", "wounds", "particulars")
_FIGHTER = (
    *("state", "wounds", "conditions", "broken", "acted_in", "attacks_left", "parries_through", "stunned_through"),
    *("stance", "aimed", "facing_id", "wrestling_id", "stuck_in_id", "again_in"),
)


def likeness_of(one: Combatant) -> Likeness:
    return {
        "fight": _read(one.fight, _FIGHT),
        "fighter": _read(one.fighter, _FIGHTER),
        "hero": one.hero and _read(one.hero, _HERO),
        "gear": [{"slot": item.slot, **vars(item.good)} for item in one.items if item.slot],
        "strain": one.strain,
        "burden": [astuple(influence) for influence in one.burden],
    }


def as_it_was(one: Combatant, likeness: Likeness) -> Combatant:
    """It is made of copies of the rows, which are never saved."""
    return replace(
        one,
        fight=_changed(one.fight, likeness["fight"]),
        fighter=_changed(one.fighter, likeness["fighter"]),
        hero=one.hero and _changed(one.hero, likeness["hero"]),
        items=[*(Item(**item) for item in likeness["gear"]), *(item for item in one.items if not item.slot)],
        strain=tuple(Modifier(*modifier) for modifier in likeness["strain"]),
        burden=Burden(_influence(*influence) for influence in likeness["burden"]),
    )


def _influence(name: str, changes: list[list[Any]], *rest: Any) -> Influence:
    return Influence(name, tuple(Change(*change) for change in changes), *rest)


def _read(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: copy(getattr(row, name)) for name in names}


def _changed(row: Row, values: dict[str, Any]) -> Row:
    row = copy(row)
    for name, value in values.items():
        setattr(row, name, value)
    return row
