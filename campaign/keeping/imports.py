"""Making a new campaign from an export, which may have been written by anyone.

Every id in the file is replaced, and every reference must be to a row of the file, so it can reach nothing else.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils import timezone

from campaign.actions.beginning import copy_tables
from campaign.keeping.archive import MB, Archive, Row, open_archive
from campaign.keeping.exports import BLANKED, exported_models
from campaign.keeping.loading import checked, fresh_ids, insert, up_to_date
from campaign.models import Campaign, Change, Entry, Member, Mention, Pause, PlayModel, Role
from campaign.models.base import new_uid
from campaign.play.catalogue import ACTIONS
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS

LARGEST, UNPACKED = 64 * MB, 512 * MB
MOST_ROWS = 2_000_000
_UID = re.compile(r"\b[a-z2-9]{12}\b")
_TYPES = (
    (models.BooleanField, bool),
    (models.IntegerField, int),
    (models.CharField | models.TextField | models.DateTimeField, str),
)


def import_campaign(path: Path, try_out: Callable[[Member], None]) -> Member:
    """Gives its first referee's seat, which has no account yet. `try_out` may refuse what has been made."""
    if path.stat().st_size > LARGEST:
        raise RefusalError(f"That is larger than {LARGEST // MB} MB, which is the limit.")
    with up_to_date(open_archive(path, "campaign", UNPACKED)) as archive:
        ids = _Ids(archive)
        try:
            with transaction.atomic():
                insert(ids.renumbered())
                referee = (
                    Member.objects.filter(campaign=ids.campaign, role=Role.REFEREE).order_by("-seated", "pk").first()
                )
                if not referee:
                    raise RefusalError("That campaign has no referee.")
                copy_tables(referee.campaign)
                try_out(referee)
                return referee
        except (IntegrityError, DataError) as error:
            raise RefusalError(f"The file's rows do not fit together: {str(error).splitlines()[0][:200]}") from None


class _Ids:
    """Reads the file once to learn its ids, and again to replace them."""

    def __init__(self, archive: Archive) -> None:
        self.archive, self.models = archive, exported_models()
        self.play = {m._meta.label_lower: m for m in self.models if issubclass(m, PlayModel)}
        self.uids: dict[str, str] = defaultdict(new_uid)
        self.present: dict[Any, set[Any]] = defaultdict(set)
        self.numbers: dict[Any, set[int]] = defaultdict(set)  # with those of rows that undo and redo may bring back
        for count, (line, model, row) in enumerate(checked(archive, self.models)):
            if count == MOST_ROWS:
                raise RefusalError(f"That has more than {MOST_ROWS:,} rows, which is the limit.")
            with _at(line):
                self._learn(model, row)
        if len(self.present[Campaign]) != 1:
            raise RefusalError("An export holds exactly one campaign.")
        self.campaign = self.uids[min(self.present[Campaign])]

    def renumbered(self) -> Iterator[tuple[Any, Row]]:
        self.fresh = {m: dict(zip(sorted(old), fresh_ids(m, len(old)), strict=True)) for m, old in self.numbers.items()}
        for line, model, row in checked(self.archive, self.models):
            with _at(line):
                new = self._values(model, row | BLANKED.get(model._meta.label_lower, {}), True)
                if model is Change:
                    changed = self.play[row["model"]]
                    new["row"] = self.fresh[changed][row["row"]]
                    new |= {side: row[side] and self._values(changed, row[side], False) for side in ("before", "after")}
            yield model, new

    def _learn(self, model: Any, row: Row, past: bool = False) -> None:
        fields = _fields(model)
        for name, value in row.items():
            _check(fields[name], value)
            target = model if name == "id" else fields[name].related_model
            if name == "uid" or (model, name) == (Mention, "subject") or (target and isinstance(value, str)):
                self.uids[_UID.fullmatch(value)[0]]  # type: ignore[index]
            elif target and value is not None:
                self.numbers[target].add(value)
        if not past:
            self.present[model].add(row[model._meta.pk.attname])
        if model is Change:
            changed = self.play[row["model"]]
            self.numbers[changed].add(row["row"])
            for side in (row["before"], row["after"]):
                self._learn(changed, {} if side is None else side, past=True)
        if (model in (Entry, Pause) and row["action"] not in ACTIONS) or (
            model is Campaign and row["rules"] not in RULESETS
        ):
            raise ValidationError("this Naus has no such action or game.")

    def _values(self, model: Any, row: Row, standing: bool) -> Row:
        fields, new = _fields(model), {}
        for name, value in row.items():
            target = model if name == "id" else fields[name].related_model
            if (
                target
                and value is not None
                and value not in self.present[target]
                and (standing or target in (Campaign, Member))
            ):
                raise ValidationError(f"its {fields[name].name} is not in the file.")
            new[name] = self.fresh[target][value] if target and isinstance(value, int) else self._replaced(value)
        return new

    def _replaced(self, value: Any) -> Any:
        if isinstance(value, str):
            if "\x00" in value:
                raise ValidationError("it has a null character.")
            return _UID.sub(lambda found: self.uids.get(found[0], found[0]), value.encode().decode())
        if isinstance(value, dict):
            return {self._replaced(key): self._replaced(each) for key, each in value.items()}
        return [self._replaced(each) for each in value] if isinstance(value, list) else value


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise RefusalError(f"Line {line} cannot be taken: {error.messages[0]}") from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise RefusalError(f"Line {line} is not as Naus writes it.") from None


@cache
def _fields(model: Any) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _check(field: Any, value: Any) -> None:
    """As strictly as Postgres would, whichever database this is."""
    if value is None and field.null:
        return
    held = field.target_field if field.is_relation else field
    usual = held.default if held.default in (list, dict) else list | dict
    wanted: Any = next((kind for fields, kind in _TYPES if isinstance(held, fields)), usual)
    fits = isinstance(value, wanted) and (wanted is bool or not isinstance(value, bool))
    if fits and wanted is int:
        least, most = BaseDatabaseOperations.integer_field_ranges[held.get_internal_type()]
        fits = least <= value <= most
    elif fits and isinstance(held, models.DateTimeField):
        fits = timezone.is_aware(held.to_python(value))
    elif fits and isinstance(held, models.CharField):
        fits = len(value) <= (held.max_length or 0) and (
            not held.choices or value == "" or value in dict(held.flatchoices)
        )
    if not fits:
        raise ValidationError(f"its {field.name} is not one that Naus could have stored.")
