"""Prep that rules, table rows and play refer to by name, and that the referee may still rename."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import models

from campaign.rules.words import folded


class Named(models.Model):
    name: Any
    names = models.JSONField(default=list, editable=False)  # all that it has had, oldest first

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.remember_name()
        super().save(*args, **kwargs)

    def remember_name(self) -> None:
        if self.name not in self.names:
            self.names = [*self.names, self.name]


N = TypeVar("N", bound=Named)


def by_name(rows: Iterable[N]) -> dict[str, N]:
    """Each under every name that it has had. A name that has been taken again means its present bearer."""
    rows = list(rows)
    former = {name: row for row in rows for name in row.names}
    present = {folded(row.name): row for row in rows}
    free = {name: row for name, row in former.items() if folded(name) not in present}
    return free | {row.name: row for row in rows}


def called(rows: Iterable[N], name: str) -> N | None:
    """Whichever has this name, or else once had it."""
    known = by_name(rows)
    return known.get(name) or next((row for each, row in known.items() if folded(each) == folded(name)), None)


def first_called(rows: Iterable[N], name: str) -> N | None:
    """For a rule that means one shipped row: that row, even if another has taken its name since."""
    rows = list(rows)
    renamed = (row for row in rows if row.names[:1] == [name] and row.name != name)
    return next(renamed, None) or called(rows, name)
