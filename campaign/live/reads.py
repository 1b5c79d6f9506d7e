"""What drawing something read from the database. While every answer is the same, so is the drawing."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from itertools import compress, islice
from typing import Any, ParamSpec, TypeVar, cast

from django.db import connection

# Columns that change with every entry, and would spoil every drawing. Only a part `of_news` may use one.
COUNTERS = frozenset({"edition", "written", "counter", "unread"})

P = ParamSpec("P")
T = TypeVar("T")
# What the drawing in hand has found, and how many transactions were open when it began.
_found: ContextVar[tuple[dict[object, Any] | None, int]] = ContextVar("found", default=(None, 0))


@dataclass
class Reads:
    # For each query and its parameters in words, since some are lists: those parameters, and a digest of the answer.
    answers: dict[tuple[str, str], tuple[Any, int]] = field(default_factory=dict)
    wrote: bool = False

    def still_hold(self, changed: Collection[str] | None) -> bool:
        """Asks again whatever names a table that has `changed`. That costs little, since no model or HTML is built."""
        with connection.cursor() as cursor:
            for (sql, _), (params, answer) in self.answers.items():
                if changed is not None and _tables_in(sql).isdisjoint(changed):
                    continue
                cursor.execute(sql, params)
                if _digest(cursor, cursor.fetchall()) != answer:
                    return False
        return True


@contextmanager
def watched() -> Iterator[Reads]:
    reads = Reads()
    found: dict[object, Any] = {}

    def note(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
        result = execute(sql, params, many, context)
        if not sql.lstrip("(").startswith("SELECT"):
            reads.wrote = True
            found.clear()
            return result
        wrapper = context["cursor"]
        rows = wrapper.cursor.fetchall()
        wrapper.cursor = _Fetched(wrapper.cursor, rows)
        answer = _digest(wrapper.cursor, rows)
        if reads.answers.setdefault((sql, repr(params)), (params, answer))[1] != answer:
            reads.wrote = True  # someone else did, between two askings
        return result

    token = _found.set((found, len(connection.atomic_blocks)))
    try:
        with connection.execute_wrapper(note):
            yield reads
    finally:
        _found.reset(token)


def once_a_drawing(find: Callable[P, T]) -> Callable[P, T]:
    """For what many parts of a page ask for. An action, which may change what it is given, always gets its own."""

    @wraps(find)
    def finding(*args: P.args, **kwargs: P.kwargs) -> T:
        found, depth = _found.get()
        if found is None or len(connection.atomic_blocks) > depth:
            return find(*args, **kwargs)
        key = find, args, tuple(kwargs.items())
        if key not in found:
            found[key] = find(*args, **kwargs)
        return cast(T, found[key])

    return finding


@lru_cache(maxsize=2000)
def _tables_in(sql: str) -> frozenset[str]:
    return frozenset(re.findall(r'(?:FROM|JOIN) "?(\w+)', sql))


def _digest(cursor: Any, rows: list[Any]) -> int:
    names = [column[0] for column in cursor.description] if rows else []
    if not COUNTERS.isdisjoint(names):
        counts = [name not in COUNTERS for name in names]
        rows = [tuple(compress(row, counts)) for row in rows]
    return hash(repr(rows))


class _Fetched:
    """Stands in for a cursor whose rows have been taken."""

    def __init__(self, cursor: Any, rows: list[Any]) -> None:
        self._cursor, self._rows = cursor, iter(rows)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)
