"""Play rows, which record every change made to them so that it can be undone.

Signals miss queryset updates and bulk writes, so the recording is in the base model and its queryset. For the same
reason play rows refer to each other with RESTRICT: a cascade or a set-null would go unrecorded.
"""

import marshal
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Self, TypeVar

from django.apps import apps
from django.db import models

from campaign.models.base import UID_LENGTH, new_uid

Values = dict[str, Any]
T = TypeVar("T")
M = TypeVar("M", bound="PlayModel")


class JournalError(RuntimeError):
    """A write to play that the journal could not have recorded truly."""


class Journal:
    def __init__(self) -> None:
        # For each (model, pk): before and after. None is "no such row".
        self.rows: dict[tuple[str, int], tuple[Values | None, Values | None]] = {}
        # The least that each of a row's tallies came down to on the way.
        self.lowest: dict[tuple[str, int], dict[str, int]] = {}
        self.loaded: dict[str, Any] = {}

    def record(self, row: "PlayModel", before: Values | None, after: Values | None) -> None:
        key = row._meta.label_lower, row.pk
        for name in row.TALLIES:
            if (count := (after or {}).get(name)) is not None:
                lowest = self.lowest.setdefault(key, {})
                lowest[name] = min(count, lowest.setdefault(name, count))
        if key in self.rows:
            first, latest = self.rows[key]
            if before and latest and any(latest.get(name, value) != value for name, value in before.items()):
                raise JournalError(f"{key} was written through two copies, and one was out of date.")
            before = None if first is None else {**(before or {}), **first}
            after = None if after is None else {**(latest or {}), **after}
        self.rows[key] = before, after

    def changes(self) -> Iterator[tuple[str, int, Values | None, Values | None]]:
        for (model, pk), (before, after) in self.rows.items():
            if before and after:
                for start, end in pairwise(self._path((model, pk), before, after)):
                    stage = apps.get_model(model).STAGE or ["uid"]
                    moved = [name for name in end if start[name] != end[name] or name in stage]
                    if moved:
                        yield model, pk, {name: start[name] for name in moved}, {name: end[name] for name in moved}
            elif before or after:
                yield model, pk, before, after

    def _path(self, key: tuple[str, int], before: Values, after: Values) -> list[Values]:
        """Paying out 5 and being handed 2 needs 5 in the purse, so a tally that dips is two changes."""
        lowest = self.lowest.get(key, {}).items()
        dips = {name: low for name, low in lowest if low < min(before.get(name) or 0, after.get(name) or 0)}
        return [before, before | dips, after] if dips else [before, after]


_journal: ContextVar[Journal | None] = ContextVar("journal", default=None)


@contextmanager
def recording() -> Iterator[Journal]:
    journal = Journal()
    token = _journal.set(journal)
    try:
        yield journal
    finally:
        _journal.reset(token)


def loaded_for_the_action(key: str, load: Callable[[], T]) -> T | None:
    """For a model that needs rows which the whole of an action must share. None outside one."""
    journal = _journal.get()
    if journal and key not in journal.loaded:
        journal.loaded[key] = load()
    return journal.loaded[key] if journal else None


def has_touched(*kinds: type[models.Model]) -> bool:
    """Whether the action that is running has written to, or relied on, a row of any of these."""
    labels = {kind._meta.label_lower for kind in kinds}
    return any(label in labels for label, _ in _open_journal().rows)


def _open_journal() -> Journal:
    journal = _journal.get()
    if journal is None:
        raise JournalError("Play is changed only by an action.")
    return journal


class PlayQuerySet(models.QuerySet[M]):
    def update(self, **fields: Any) -> int:
        journal = _open_journal()
        rows = list(self.all())
        count = super().update(**fields)
        updated = self.model._base_manager.in_bulk([row.pk for row in rows])
        for row in rows:
            journal.record(row, row.values(), updated[row.pk].values())
        return count

    def delete(self) -> tuple[int, dict[str, int]]:
        journal = _open_journal()
        rows = list(self.all())
        deleted = super().delete()
        for row in rows:
            journal.record(row, row.values(), None)
        return deleted

    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        journal = _open_journal()
        if args or kwargs:
            raise JournalError("A bulk insert of play rows takes no options.")
        rows = super().bulk_create(objs)
        for row in rows:
            row._stored = row.values()
            journal.record(row, None, row._stored)
        return rows


class PlayModel(models.Model):
    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    # Fields that say what stage of its life the row is at. A change can be undone only in the stage it was made in.
    STAGE: ClassVar[tuple[str, ...]] = ()
    # Changing one of these, or the stage, can be undone only along with whatever has touched the row since.
    TURN: ClassVar[tuple[str, ...]] = ()
    # Counts that only ever change by a difference, so that one change to them can be undone alone.
    TALLIES: ClassVar[tuple[str, ...]] = ()
    # Whether the row is so many of one thing, and is there only while its tally is above nought.
    IS_STACK: ClassVar[bool] = False

    objects = PlayQuerySet.as_manager()
    _read: tuple[Collection[str], bytes]

    class Meta:
        abstract = True
        ordering = ("pk",)  # a paused action must meet its rows in the same order when it runs again

    def save(self, **options: Any) -> None:
        """Writes only the fields that changed."""
        journal, now = _open_journal(), self.values()
        if self._state.adding:
            super().save(**options)
            journal.record(self, None, now)
        elif moved := [name for name, value in now.items() if value != self._stored[name]]:
            noted = (*moved, *self.STAGE)
            journal.record(self, {name: self._stored[name] for name in noted}, {name: now[name] for name in noted})
            super().save(update_fields=moved)
        self._stored = now

    def rely_on(self) -> None:
        """Record that the action depends on this row and its stage, though it may not change the row."""
        stage = {name: self._stored[name] for name in self.STAGE or ["uid"]}
        _open_journal().record(self, stage, stage)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        _open_journal().record(self, self._stored, None)
        return super().delete(*args, **kwargs)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self._stored = self.values()

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        row._read = field_names, marshal.dumps(values)  # type: ignore[arg-type]  # a deep copy, and a quick one
        return row

    @cached_property
    def _stored(self) -> Values:
        """Worked out only when needed, since most rows are read and never written."""
        held = dict(zip(self._read[0], marshal.loads(self._read[1]), strict=True))
        return {field.attname: held.get(field.attname) for field in self._meta.concrete_fields if field.name != "id"}

    def values(self) -> Values:
        """The loaded fields, as JSON can hold them."""
        held = ((field.attname, self.__dict__.get(field.attname)) for field in self._meta.concrete_fields)
        return {
            name: deepcopy(value) if isinstance(value, dict | list) else value for name, value in held if name != "id"
        }
