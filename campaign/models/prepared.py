"""Queries that are compiled once. For the few that every request makes, building the SQL costs more than running it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import Model, QuerySet

P = ParamSpec("P")
M = TypeVar("M", bound=Model)


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Each positional argument is a string or a number that `build` only hands to a filter.

    Whatever changes the query's shape, such as a flag or a limit, is passed by keyword.
    """

    @cache
    def compiled(kinds: tuple[type, ...], **shape: Any) -> tuple[Any, Any, str, list[tuple[int | None, Any]]]:
        marks = [f"\x01{place}" if kind is str else 2_000_000_000 + place for place, kind in enumerate(kinds)]
        rows = build(*marks, **shape)  # type: ignore[arg-type]
        compiler = rows.query.get_compiler(rows.db)
        sql, params = compiler.as_sql()
        return rows, compiler, sql, [(marks.index(param) if param in marks else None, param) for param in params]

    @wraps(build)
    def fetch(*values: Any, **shape: Any) -> list[M]:
        pattern, compiler, sql, params = compiled(tuple(str if isinstance(v, str) else int for v in values), **shape)
        rows, own = pattern.all(), copy(compiler)
        own.connection = connections[rows.db]  # each thread has its own
        own.as_sql = lambda: (sql, tuple(param if place is None else values[place] for place, param in params))
        rows.query.get_compiler = lambda using: own
        return list(rows)

    return fetch


def first(rows: list[M]) -> M | None:
    return rows[0] if rows else None
