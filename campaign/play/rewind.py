"""Putting rows back as entries found them, or as they left them. These are the only unjournalled writes to play.

The steps are run on copies in memory, and each row is then written once, so the queries do not grow with the entries.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Model, Q, QuerySet, UniqueConstraint

from campaign.models import Change, Entry, PrepModel
from campaign.models.journal import PlayModel, Values
from campaign.play.history import History
from campaign.play.steps import Key, Step, model_of, references, steps_in
from campaign.rules.refusal import RefusalError

BATCH = 900  # ids in one query

Rows = dict[Key, Values | None]


class Spot(NamedTuple):
    """Some fields of a row; all of them if `fields` is empty."""

    model: str
    row: int
    fields: frozenset[str] = frozenset()


class BlockedError(Exception):
    def __init__(self, entry: Entry, spots: Iterable[Spot]) -> None:
        self.entry, self.spots = entry, list(spots)

    def entries(self) -> list[Entry]:
        """The other entries that wrote to the spots in the way, oldest first."""
        found = set()
        for spot in self.spots:
            for step in steps_in(Change.objects.filter(model=spot.model, row=spot.row)):
                if not spot.fields or spot.fields & {*step.written(), *step.differences()}:
                    found.add(step.entry)
        return entries_numbered(found - {self.entry.pk})


def take_back(entries: Sequence[Entry]) -> None:
    _apply(entries, [step.reversed() for step in reversed(steps_of(entries))])


def put_back(entries: Sequence[Entry]) -> None:
    _apply(entries, steps_of(entries))


def in_the_way(entry: Entry) -> list[Entry]:
    """The later entries that would have to be undone with this one, oldest first."""
    return entries_numbered(History(entry).in_the_way())


def steps_of(entries: Iterable[Entry]) -> list[Step]:
    batches = among(Change.objects.all(), "entry", (entry.pk for entry in entries))
    return [step for changes in batches for step in steps_in(changes)]


def entries_numbered(pks: Iterable[int]) -> list[Entry]:
    """Oldest first, without their forms and dice, which are most of their weight."""
    return [entry for batch in among(Entry.objects.defer("data", "tape"), "pk", pks) for entry in batch]


def among(rows: QuerySet[Any], field: str, values: Iterable[Any]) -> Iterator[QuerySet[Any]]:
    """The rows whose field has one of the values, a batch at a time, since a query takes only so many."""
    wanted = sorted(values)
    for start in range(0, len(wanted), BATCH):
        yield rows.filter(**{f"{field}__in": wanted[start : start + BATCH]})


def _apply(entries: Sequence[Entry], steps: list[Step]) -> None:
    oldest = min(entries, key=lambda entry: entry.pk)
    stored = _load({step.key for step in steps})
    rows = dict(stored)
    for step in steps:
        rows[step.key] = _stepped(oldest, rows[step.key], step)
    rows = {key: _counted_out(oldest, key, row) for key, row in rows.items()}
    rows = {key: row for key, row in rows.items() if row != stored[key]}
    with transaction.atomic():
        # Out and in again, since the database checks references only at the end, and two helmets may change places.
        for label, pks in _by_model(rows).items():
            for batch in among(model_of(label)._base_manager.all(), "pk", pks):
                batch._raw_delete(batch.db)
        kept = {key: row for key, row in rows.items() if row}
        if spots := [*_insert(kept), *_left_dangling(rows.keys() - kept.keys()), *_missing(kept)]:
            raise BlockedError(oldest, spots)


def _by_model(keys: Iterable[Key]) -> dict[str, list[int]]:
    pks = defaultdict(list)
    for label, pk in keys:
        pks[label].append(pk)
    return pks


def _load(keys: set[Key]) -> Rows:
    rows: Rows = dict.fromkeys(sorted(keys))
    for label, pks in _by_model(keys).items():
        for batch in among(model_of(label)._base_manager.all(), "pk", pks):
            rows |= {(label, row.pop("id")): row for row in batch.values()}
    return rows


def _stepped(entry: Entry, row: Values | None, step: Step) -> Values | None:
    """The row after a step, which must find it as it was when the step was first made, but for its tallies."""
    model, differences = model_of(step.model), step.differences()
    if model.IS_STACK:
        row = row or _empty_stack(step)
    elif row is None and step.before is None:
        return step.after
    if row is None or (step.before is None and not model.IS_STACK):
        raise BlockedError(entry, [Spot(*step.key)])
    expected = {name: value for name, value in (step.before or {}).items() if name not in differences}
    moved = {name for name, value in expected.items() if row.get(name, value) != value}
    if moved := moved | {name for name in differences if row[name] is None}:
        raise BlockedError(entry, [Spot(*step.key, frozenset(moved))])
    if step.after is None and not model.IS_STACK:
        return None
    counts = {name: row[name] + difference for name, difference in differences.items()}
    return {**row, **(step.after or {}), **counts}


def _empty_stack(step: Step) -> Values:
    """A stack that has run out has no row, so what it was made of is read from the journal."""
    values: Values = {}
    if step.before is not None:
        changes = Change.objects.filter(Q(entry__undone_by=None) | Q(before__isnull=True), model=step.model)
        for earlier in steps_in(changes.filter(row=step.row)):
            values |= earlier.after or earlier.before or {}
    return values | dict.fromkeys(model_of(step.model).TALLIES, 0)


def _counted_out(entry: Entry, key: Key, row: Values | None) -> Values | None:
    """None for a stack with nothing left in it."""
    model = model_of(key[0])
    counts = [(row or {}).get(name) or 0 for name in model.TALLIES]
    if any(count < 0 for count in counts):
        raise BlockedError(entry, [Spot(*key, frozenset(model.TALLIES))])
    return None if model.IS_STACK and not any(counts) else row


def _insert(rows: dict[Key, Values]) -> Iterator[Spot]:
    """Write the rows, and give whatever stopped any of them."""
    for label, pks in _by_model(rows).items():
        model = model_of(label)
        made = [model(**{"pk": pk, **rows[label, pk]}) for pk in pks]
        if not _fit(model, made):
            for row in made:
                if not _fit(model, [row]):
                    yield from _spots(_rivals(row)) or [Spot(label, row.pk)]


def _fit(model: type[PlayModel], rows: list[PlayModel]) -> bool:
    try:
        with transaction.atomic():
            model._base_manager.bulk_create(rows)
    except IntegrityError:
        return False
    return True


def _spots(rows: Iterable[Model]) -> list[Spot]:
    return [Spot(row._meta.label_lower, row.pk) for row in rows]


def _rivals(row: PlayModel) -> Iterator[Model]:
    """The rows that now hold what only one row may."""
    for constraint in row._meta.constraints:
        if isinstance(constraint, UniqueConstraint):
            names = (field.attname for field in row._meta.concrete_fields if field.name in constraint.fields)
            same = {name: getattr(row, name) for name in names}
            yield from type(row)._base_manager.filter(constraint.condition or Q(), **same)


def _left_dangling(gone: Iterable[Key]) -> Iterator[Spot]:
    """The rows that still refer to one that has gone."""
    for label, pks in _by_model(gone).items():
        links: list[Any] = [each for each in model_of(label)._meta.get_fields(include_hidden=True) if not each.concrete]
        for link in links:
            if issubclass(link.related_model, PlayModel):  # prep may wait for a row that is redone
                for batch in among(link.related_model._base_manager.all(), link.field.name, pks):
                    yield from _spots(batch)


def _missing(rows: dict[Key, Values]) -> Iterator[Spot]:
    """What the rows refer to, and is not there."""
    wanted = defaultdict(set)
    for (label, _), row in rows.items():
        for name, target in references(label).items():
            if row.get(name) and issubclass(target, PlayModel | PrepModel):
                wanted[target].add(row[name])
    for target, pks in wanted.items():
        batches = among(target._base_manager.values_list("pk", flat=True), "pk", pks)
        there = {pk for batch in batches for pk in batch}
        if pks - there and issubclass(target, PrepModel):  # which no entry can bring back
            raise RefusalError("That needs something which has since been deleted for good.")
        yield from (Spot(target._meta.label_lower, pk) for pk in pks - there)
