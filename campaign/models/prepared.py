"""Queries that are compiled once. For the few that every request makes, building the SQL costs more than running it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import Model, QuerySet

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
Parameters = list[tuple[int | None, Any]]  # for each: which argument it is, or else its own value

_TRIALS = (1_000_003, 2_000_000_011)  # unlike any number that a query has of its own


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Each positional argument is a string or a whole number that `build` hands, unchanged, to a filter.

    Whatever changes the query's shape, such as a flag or a limit, is passed by keyword. Anything else is a `TypeError`,
    since it would otherwise match no rows and say nothing.
    """

    def trial(kinds: tuple[type, ...], base: int, shape: dict[str, Any]) -> tuple[Any, Any, str, Parameters]:
        numbers = [base + place * 1009 for place in range(len(kinds))]
        marks = [f" \x01Mark{number}" if kind is str else number for number, kind in zip(numbers, kinds, strict=True)]
        rows = build(*marks, **shape)  # type: ignore[arg-type]
        compiler = rows.query.get_compiler(rows.db)
        sql, params = compiler.as_sql()
        return rows, compiler, sql, [(marks.index(each), None) if each in marks else (None, each) for each in params]

    @cache
    def compiled(kinds: tuple[type, ...], **shape: Any) -> tuple[Any, Any, str, Parameters]:
        if not set(kinds) <= {str, int}:
            raise TypeError(f"{build.__name__} is prepared, so it takes only strings and whole numbers, not {kinds}.")
        # Built with two sets of marks, it differs in nothing but those marks if they went through unchanged.
        one, other = (trial(kinds, base, shape) for base in _TRIALS)
        if one[2:] != other[2:]:
            raise TypeError(f"{build.__name__} cannot be prepared, because it changes an argument before using it.")
        return one

    @wraps(build)
    def fetch(*values: Any, **shape: Any) -> list[M]:
        kinds: Any = tuple(str if isinstance(value, str) else type(value) for value in values)
        pattern, compiler, sql, params = compiled(kinds, **shape)
        rows, own = pattern.all(), copy(compiler)
        own.connection = connections[rows.db]  # each thread has its own
        own.as_sql = lambda: (sql, tuple(param if place is None else values[place] for place, param in params))
        rows.query.get_compiler = lambda using: own
        return list(rows)

    return fetch


def first(rows: list[M]) -> M | None:
    return rows[0] if rows else None
