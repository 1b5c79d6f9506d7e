"""A campaign has a new edition whenever it changes, and knows which tables each one changed."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

from campaign.models import Campaign

EVERYTHING = "*"

_WRITE = re.compile(r'(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "(\w+)"')
_HARMLESS = ("SELECT", "(SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK", "NOTIFY")
_in_hand: ContextVar[str] = ContextVar("campaign", default="")


def renew(campaign: str) -> None:
    """After a change that could be to anything."""
    if _in_hand.get() != campaign:
        edition = secrets.randbits(62)
        Campaign.objects.filter(pk=campaign).update(edition=edition, written={EVERYTHING: edition})


@contextmanager
def noting_changes(campaign: Campaign) -> Iterator[None]:
    """For whoever holds the campaign's lock."""
    tables: set[str] = set()

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith(_HARMLESS):
            tables.add(found[1] if (found := _WRITE.match(sql)) else EVERYTHING)
        return execute(sql, *rest)

    token = _in_hand.set(campaign.pk)
    try:
        with connection.execute_wrapper(note):
            yield
    finally:
        _in_hand.reset(token)
    if tables and not transaction.get_rollback():
        edition = secrets.randbits(62)
        written = campaign.written | dict.fromkeys(tables, edition)
        Campaign.objects.filter(pk=campaign.pk).update(edition=edition, written=written)


def changed(before: Mapping[str, int], now: Mapping[str, int]) -> set[str] | None:
    """The tables; or None, if it could be any."""
    tables = {table for table in before.keys() | now.keys() if before.get(table) != now.get(table)}
    return None if EVERYTHING in tables or not tables else tables
