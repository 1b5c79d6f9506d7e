"""Putting HP back without undoing the entry that moved it.

HP is clamped and has consequences, so it is no tally. But one misplaced blow should not cost all that came after it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaign.forms.action import Data
from campaign.play.steps import Step, model_of

# For each model that has `hp`: the action that changes it by a `way` and an `amount`, and its field for the row.
HP_ACTIONS: dict[str, tuple[str, str]] = {}


class Amend(NamedTuple):
    hp: int  # to be given back; negative if it is to be taken
    action: str
    data: Data


def amends_for(steps: Iterable[Step]) -> Iterator[Amend]:
    for step in steps:
        if step.model not in HP_ACTIONS or not (step.before and step.after):
            continue
        written = step.written()
        row = model_of(step.model)._base_manager.filter(pk=step.row).first()
        if row and "hp" in written and "max_hp" not in written:
            action, field = HP_ACTIONS[step.model]
            lost = step.before["hp"] - step.after["hp"]
            way = "regain" if lost > 0 else "lose"
            yield Amend(lost, action, {field: [row.uid], "way": [way], "amount": [str(abs(lost))]})


def in_words(amends: list[Amend]) -> str:
    given = [amend.hp for amend in amends]
    total = sum(map(abs, given))
    these = "this 1 HP" if total == 1 else f"these {total} HP"
    if min(given) > 0:
        return f"Only give back {these}"
    return f"Only take back {these}" if max(given) < 0 else "Only put the HP back"
