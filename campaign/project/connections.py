"""The database's own driver, by way of Django, so that a site on SQLite needs no psycopg."""

from typing import TYPE_CHECKING, Any

from django.db import connection

if TYPE_CHECKING:
    import psycopg


def direct() -> "psycopg.Connection":
    """To Postgres, outside the pool."""
    own: psycopg.Connection = _driver().connect(
        **{"connect_timeout": 10, **connection.get_connection_params()}, autocommit=True
    )
    return own


def driver_error() -> type[Exception]:
    error: type[Exception] = _driver().Error
    return error


def _driver() -> Any:
    return connection.Database  # type: ignore[attr-defined]
