"""Putting rows back as an entry found them, or as it left them. These are the only unjournalled writes to play."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Model, Q, RestrictedError, UniqueConstraint

from campaign.models import Change, Entry, PrepModel
from campaign.models.journal import PlayModel, Values
from campaign.rules.refusal import RefusalError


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
        rows = Q(pk__in=())
        for spot in self.spots:
            rows |= Q(model=spot.model, row=spot.row)
        changes = Change.objects.filter(rows).exclude(entry=self.entry).select_related("entry").order_by("entry")
        return list(dict.fromkeys(change.entry for change in changes if any(_meets(change, s) for s in self.spots)))


def take_back(entries: Sequence[Entry]) -> None:
    for entry in sorted(entries, key=lambda entry: -entry.pk):
        changes = list(entry.changes.order_by("-pk"))
        if built_on := [Spot(change.model, change.row) for change in changes if _built_on(change, entries)]:
            raise BlockedError(entry, built_on)
        _apply(entry, [(change, change.after, change.before) for change in changes])


def put_back(entries: Sequence[Entry]) -> None:
    for entry in sorted(entries, key=lambda entry: entry.pk):
        _apply(entry, [(change, change.before, change.after) for change in entry.changes.all()])


def in_the_way(entry: Entry) -> list[Entry]:
    """The later entries that would have to be undone with this one, oldest first. Found by trying it."""
    revealed = Entry.objects.filter(
        campaign=entry.campaign_id, lines__mentions__subject__in=entry.lines.values("uid"), undone_by=None
    )
    entries = [entry, *revealed.distinct()]
    while True:
        try:
            with transaction.atomic():
                take_back(entries)
                transaction.set_rollback(True)
        except BlockedError as blocked:
            later = (e for e in blocked.entries() if e.pk > blocked.entry.pk and not e.undone_by_id)
            more = [e for e in later if e not in entries]
            if not more:
                raise RefusalError("What that changed has moved on since. Correct the numbers by hand.") from None
            entries += more
        else:
            return sorted(entries[1:], key=lambda entry: entry.pk)


_Step = tuple[Change, Values | None, Values | None]  # a change, what its row must hold, and what it is to hold


def _meets(change: Change, spot: Spot) -> bool:
    before, after = change.before or {}, change.after or {}
    written = {
        name for name in {*before, *after} if name not in before or name not in after or before[name] != after[name]
    }
    return (change.model, change.row) == spot[:2] and bool(not spot.fields or spot.fields & written)


def _built_on(change: Change, going: Sequence[Entry]) -> bool:
    """Whether it began a stage or a turn in which other entries still stand."""
    model, before, after = _model(change), change.before or {}, change.after or {}
    if not any(before[name] != after[name] for name in (*model.STAGE, *model.TURN) if name in before and name in after):
        return False
    since = Change.objects.filter(model=change.model, row=change.row, entry__gt=change.entry_id, entry__undone_by=None)
    return since.exclude(entry__in=going).exists()


def _model(change: Change) -> type[PlayModel]:
    return apps.get_model(change.model)


def _spots(rows: Iterable[Model]) -> list[Spot]:
    return [Spot(row._meta.label_lower, row.pk) for row in rows]


def _apply(entry: Entry, steps: list[_Step]) -> None:
    if moved := [spot for change, expected, _ in steps for spot in _moved(change, expected)]:
        raise BlockedError(entry, moved)
    # One write may need another first, as when two helmets change places, so go round until none gets through.
    waiting = steps
    while waiting:
        blocked = [(step, spots) for step in waiting if (spots := _write(*step))]
        if len(blocked) == len(waiting):
            raise BlockedError(entry, [spot for _, spots in blocked for spot in spots])
        waiting = [step for step, _ in blocked]
    if missing := [spot for change, _, wanted in steps for spot in _missing(change, wanted or {})]:
        if any(isinstance(spot.row, str) for spot in missing):  # prep, which no entry can bring back
            raise RefusalError("That needs something which has since been deleted for good.")
        raise BlockedError(entry, missing)


def _moved(change: Change, expected: Values | None) -> Collection[Spot]:
    row = _model(change)._base_manager.filter(pk=change.row).first()
    if row is None or expected is None:
        return [] if row is None and expected is None else [Spot(change.model, change.row)]
    now = row.values()
    fields = frozenset(name for name, value in expected.items() if now[name] != value)
    return [Spot(change.model, change.row, fields)] if fields else []


def _write(change: Change, expected: Values | None, wanted: Values | None) -> Collection[Spot]:
    """Write one row, or say what stopped it."""
    model = _model(change)
    row = model._base_manager.filter(pk=change.row)
    try:
        with transaction.atomic():
            if wanted is None:
                row.delete()
            elif expected is None:
                model._base_manager.bulk_create([model(**{"id": change.row, **wanted})])
            else:
                row.update(**wanted)
    except RestrictedError as restricted:
        return _spots(restricted.restricted_objects)
    except IntegrityError:
        values = {**(row.values().first() or {}), **(wanted or {})}
        return _spots(_rivals(model, change.row, values)) or [Spot(change.model, change.row)]
    return []


def _rivals(model: type[PlayModel], pk: int, values: Values) -> Iterable[Model]:
    """The rows that now hold what only one row may."""
    for constraint in model._meta.constraints:
        if isinstance(constraint, UniqueConstraint):
            names = (field.attname for field in model._meta.concrete_fields if field.name in constraint.fields)
            same = {name: values[name] for name in names}
            yield from model._base_manager.filter(constraint.condition or Q(), **same).exclude(pk=pk)


def _missing(change: Change, values: Values) -> Iterable[Spot]:
    for field in _model(change)._meta.concrete_fields:
        target: Any = field.related_model
        pk = values.get(field.attname)
        if (
            pk
            and target
            and issubclass(target, PlayModel | PrepModel)
            and not target._base_manager.filter(pk=pk).exists()
        ):
            yield Spot(target._meta.label_lower, pk)
