"""Putting HP back without undoing the entry that moved it.

HP is clamped and has consequences, so it is no tally. But one misplaced blow should not cost all that came after it.
"""

from typing import Any, NamedTuple

from campaign.forms.action import Data
from campaign.models import Entry, Game
from campaign.play.steps import Step, model_of, steps_in

# For each model that has `hp`: the action that changes it by a `way` and an `amount`, and its field for the row.
HP_ACTIONS: dict[str, tuple[str, str]] = {}


class Amend(NamedTuple):
    hp: int  # to be given back; negative if it is to be taken
    action: str
    data: Data


def amends_for(entry: Entry) -> list[Amend]:
    """None for an entry that moved the clock, or whose HP has been put back already."""
    steps = steps_in(entry.changes.all())
    if any(step.model == Game._meta.label_lower for step in steps) or _is_amended(entry):
        return []
    return [amend for step in steps if (amend := _amend(step))]


def _amend(step: Step) -> Amend | None:
    if step.model not in HP_ACTIONS or not (step.before and step.after):
        return None
    written = step.written()
    row: Any = model_of(step.model)._base_manager.filter(pk=step.row).first()
    if not row or "hp" not in written or not written.isdisjoint(("max_hp", "state")):
        return None
    lost = step.before["hp"] - step.after["hp"]
    hp = min(lost, row.max_hp - row.hp) if lost > 0 else max(lost, -max(row.hp, 0))
    action, field = HP_ACTIONS[step.model]
    data = {field: [row.uid], "way": ["regain" if hp > 0 else "lose"], "amount": [str(abs(hp))]}
    return Amend(hp, action, data) if hp else None


def _is_amended(entry: Entry) -> bool:
    """An entry that another called for has that one's id at the start of its key."""
    since = Entry.objects.filter(campaign=entry.campaign_id, pk__gt=entry.pk)
    undos = since.filter(action="undo", data__entry=[entry.uid]).values_list("uid", flat=True)
    return any(since.filter(key__startswith=f"{uid}-", undone_by=None).exists() for uid in undos)


def in_words(amends: list[Amend]) -> str:
    given = [amend.hp for amend in amends]
    total = sum(map(abs, given))
    these = "this 1 HP" if total == 1 else f"these {total} HP"
    if min(given) > 0:
        return f"Only give back {these}"
    return f"Only take back {these}" if max(given) < 0 else "Only put the HP back"
