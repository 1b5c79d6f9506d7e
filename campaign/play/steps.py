"""What an entry did to one row, in the form in which undo and redo reason about it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import QuerySet

from campaign.models import Change
from campaign.models.journal import PlayModel, Values

Key = tuple[str, int]  # a row, by its model's label and its number


@cache
def model_of(label: str) -> type[PlayModel]:
    return apps.get_model(label)


@cache
def references(label: str) -> dict[str, Any]:
    """A model's fields that point at other rows, each with the model that it points at."""
    fields = model_of(label)._meta.concrete_fields
    return {field.attname: field.related_model for field in fields if field.is_relation and field.name != "campaign"}


class Step(NamedTuple):
    """A `Change`, without the cost of a model: a long rewind reads tens of thousands. None is "no such row"."""

    entry: int
    model: str
    row: int
    before: Values | None
    after: Values | None

    @property
    def key(self) -> Key:
        return self.model, self.row

    def reversed(self) -> "Step":
        return self._replace(before=self.after, after=self.before)

    def differences(self) -> dict[str, int]:
        """How far it moved each of the row's tallies."""
        model = model_of(self.model)
        nothing = dict.fromkeys(model.TALLIES, 0) if model.IS_STACK else {}
        before, after = self.before or nothing, self.after or nothing
        counted = (name for name in model.TALLIES if None not in (before.get(name), after.get(name)))
        return {name: after[name] - before[name] for name in counted}

    def written(self) -> set[str]:
        """The fields that it set outright, which is all that it changed but its tallies."""
        if self.before is None or self.after is None:
            return set() if model_of(self.model).IS_STACK else set(self.before or self.after or ())
        changed = {name for name, value in self.after.items() if value != self.before.get(name)}
        return changed - self.differences().keys()

    def points_at(self) -> Iterator[Key]:
        """The rows that it made this one refer to."""
        for name, target in references(self.model).items():
            if pk := (self.after or {}).get(name):
                yield target._meta.label_lower, pk


def steps_in(changes: QuerySet[Change]) -> list[Step]:
    """In the order in which they were made."""
    return [Step(*each) for each in changes.order_by("pk").values_list("entry", "model", "row", "before", "after")]
