"""Which later entries depend on an earlier one. This only reads, so it needs no lock.

It goes by what each entry wrote, never by the values that are left: "lose 1, heal 1, lose 1" leaves what "lose 1" did.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db.models import Max

from campaign.models import Change, Entry, Game, Line, Mention, PlayModel
from campaign.play.catalogue import ACTIONS
from campaign.play.steps import Key, Step, model_of, steps_in
from campaign.rules.calendar import day_of
from campaign.rules.refusal import RefusalError

FURTHEST = 10_000  # entries back

Balances = dict[tuple[Key, str], int]


class History:
    """All that has been done since an entry, and still stands."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.latest = self._latest()  # first, so that whatever is written while the rest is read outdates it
        since = Entry.objects.filter(campaign=entry.campaign_id, pk__gte=entry.pk)
        if since[FURTHEST:].exists():
            raise RefusalError(
                f"Naus undoes and redoes only the last {FURTHEST:,} entries. Correct the numbers by hand, or restore "
                "a backup from that time."
            )
        standing = since.filter(undone_by=None)
        self.steps = steps_in(Change.objects.filter(entry__in=standing))
        self.recounts = set(standing.filter(action__in=_recounting()).values_list("pk", flat=True))
        self.times = dict(standing.values_list("pk", "time"))
        self.reveals = _reveals(standing)
        self.opening = _balances(entry.campaign_id)
        for step in self.steps:
            _count(self.opening, step, -1)
        self._found: dict[frozenset[int], list[int]] = {}

    def is_current(self) -> bool:
        return self.latest == self._latest()

    def in_the_way(self, besides: Collection[int] = ()) -> list[int]:
        """The entries that must be undone with this one, oldest first. `besides` are some that are known to be."""
        known = frozenset({self.entry.pk, *besides})
        if known not in self._found:
            self._found[known] = sorted(self._going_with(known) - {self.entry.pk})
        return self._found[known]

    def stranded(self, later: Collection[int]) -> list[int]:
        """The entries that would be left standing on days that had not come, were these undone."""
        going, clock = {self.entry.pk, *later}, Game._meta.label_lower
        ticks = (step for step in self.steps if step.model == clock and step.entry in going)
        back_to = next((step.before["time"] for step in ticks if step.before and "time" in step.before), None)
        if back_to is None:
            return []
        others = {step.entry for step in self.steps} - going
        return sorted(entry for entry in others if day_of(self.times.get(entry, 0)) > day_of(back_to))

    def against(self, returning: Iterable[Step]) -> list[int]:
        """The entries that stop these steps from being put back. A returning one is named if it would overdraw."""
        returning = list(returning)
        redone = {step.entry for step in returning}
        claims, balances = _Claims(self.recounts), dict(self.opening)
        found = []
        for entry, steps in _by_entry([*self.steps, *returning]).items():
            if _overdraws(balances, steps) or (entry not in redone and claims.are_met_by(steps)):
                found.append(entry)
                continue
            for step in steps:
                _count(balances, step)
                if entry in redone:
                    claims.add(step)
        return found

    def _going_with(self, known: Collection[int]) -> set[int]:
        """One pass is enough, since an entry depends only on earlier ones."""
        going, claims, balances = set(known), _Claims(self.recounts), dict(self.opening)
        by_entry = _by_entry(self.steps)
        for entry in sorted({*by_entry, *self.reveals}):
            steps = by_entry.get(entry, [])
            reveals_one = self.reveals.get(entry) in going
            if entry in going or reveals_one or claims.are_met_by(steps) or _overdraws(balances, steps):
                going.add(entry)
                for step in steps:
                    claims.add(step)
            else:
                for step in steps:
                    _count(balances, step)
        return going

    def _latest(self) -> int:
        return int(Entry.objects.filter(campaign=self.entry.campaign_id).aggregate(latest=Max("pk"))["latest"])


class _Claims:
    """What some entries wrote, and so what a later one cannot have touched if it is to stand without them."""

    def __init__(self, recounts: Collection[int]) -> None:
        self.recounts = recounts
        self.written: dict[Key, set[str]] = defaultdict(set)
        self.counted: dict[Key, set[str]] = defaultdict(set)
        self.founded: set[Key] = set()  # made, or moved to a new stage or turn: all that follows is built on that
        self.made: set[Key] = set()

    def add(self, step: Step) -> None:
        model, written = model_of(step.model), step.written()
        self.written[step.key] |= written
        self.counted[step.key] |= step.differences().keys()
        if step.before is None:
            self.made.add(step.key)
            # A new row relies on the stage of those that it refers to, whether or not its action said so.
            for label, pk in step.points_at():
                if getattr(model_of(label), "STAGE", ()):
                    self.written.setdefault((label, pk), set())
        if written and (step.before is None or model.IS_STACK or not written.isdisjoint((*model.STAGE, *model.TURN))):
            self.founded.add(step.key)

    def are_met_by(self, steps: Iterable[Step]) -> bool:
        return any(self._is_met_by(step) for step in steps)

    def _is_met_by(self, step: Step) -> bool:
        if step.key in self.founded or not self.made.isdisjoint(step.points_at()):
            return True
        if step.key not in self.written:
            return False
        model, written, counted = model_of(step.model), step.written(), step.differences().keys()
        if written and (step.after is None or model.IS_STACK or not written.isdisjoint(model.STAGE)):
            return True
        if step.entry in self.recounts:
            written |= counted
        return bool(self.written[step.key] & (written | counted) or self.counted[step.key] & written)


def _by_entry(steps: list[Step]) -> dict[int, list[Step]]:
    in_order = sorted(steps, key=lambda step: step.entry)
    return {entry: list(run) for entry, run in groupby(in_order, lambda step: step.entry)}


def _recounting() -> list[str]:
    return [name for name, action in ACTIONS.items() if action.recounts]


def _reveals(entries: Any) -> dict[int, int]:
    """Each entry that told a secret line to everyone, with the entry whose line it was.

    One query would do, but Postgres takes seconds over it when it has no statistics yet, as after an import.
    """
    reveals = list(entries.filter(action="reveal-line").values_list("pk", flat=True))
    told = list(Mention.objects.filter(line__entry__in=reveals).values_list("line__entry", "subject"))
    owners = dict(Line.objects.filter(uid__in=[line for _, line in told]).values_list("uid", "entry"))
    return {entry: owners[line] for entry, line in told if line in owners}


def _balances(campaign: str) -> Balances:
    """Every tally as it stands."""
    balances = {}
    for model in apps.get_models():
        if issubclass(model, PlayModel) and model.TALLIES:
            for pk, *counts in model._base_manager.filter(campaign=campaign).values_list("pk", *model.TALLIES):
                for name, count in zip(model.TALLIES, counts, strict=True):
                    balances[(model._meta.label_lower, pk), name] = count or 0
    return balances


def _count(balances: Balances, step: Step, sign: int = 1) -> None:
    """Move the balances by a step, or back by it. One that is set outright moves by a difference too."""
    before, after = step.before or {}, step.after or {}
    for name in model_of(step.model).TALLIES:
        difference = (after.get(name) or 0) - (before.get(name) or 0)
        balances[step.key, name] = balances.get((step.key, name), 0) + sign * difference


def _overdraws(balances: Balances, steps: list[Step]) -> bool:
    """Whether an entry takes more of something than there would have been."""
    moved: Balances = defaultdict(int)
    for step in steps:
        _count(moved, step)
        for name, difference in step.differences().items():
            if difference < 0 and balances.get((step.key, name), 0) + moved[step.key, name] < 0:
                return True
    return False
