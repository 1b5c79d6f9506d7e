"""A trigram index of the chronicle's words, which each database keeps in its own way."""

import logging
import sqlite3
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL

SHORTEST = 3  # letters that an index of trigrams can look for
SQLITE_HAS_TRIGRAMS = sqlite3.sqlite_version_info >= (3, 34)

_ADD = "INSERT INTO line_words(rowid, plain) VALUES (new.id, new.plain);"
_DROP = "INSERT INTO line_words(line_words, rowid, plain) VALUES ('delete', old.id, old.plain);"
_TRIGGERS = {
    "line_told": f"AFTER INSERT ON campaign_line BEGIN {_ADD} END",
    "line_gone": f"AFTER DELETE ON campaign_line BEGIN {_DROP} END",
    "line_changed": f"AFTER UPDATE OF plain ON campaign_line BEGIN {_DROP} {_ADD} END",
}


def containing(words: str) -> Q:
    """Lines whose `plain` text has these words in it."""
    if connection.vendor != "sqlite" or not SQLITE_HAS_TRIGRAMS or len(words) < SHORTEST:
        return Q(plain__contains=words)
    phrase = '"' + words.replace('"', '""') + '"'
    return Q(pk__in=RawSQL("SELECT rowid FROM line_words WHERE line_words MATCH %s", [phrase]))


def keep_the_index(**signal: Any) -> None:
    """After every migration, and not in one: SQLite drops a table's triggers whenever a migration alters it."""
    with connection.cursor() as cursor:
        if "campaign_line" not in connection.introspection.table_names(cursor):
            return
        if all(
            each.name != "plain" for each in connection.introspection.get_table_description(cursor, "campaign_line")
        ):
            return
        if connection.vendor == "postgresql":
            _on_postgres(cursor)
        elif SQLITE_HAS_TRIGRAMS:
            _on_sqlite(cursor)


def _on_postgres(cursor: Any) -> None:
    try:
        with transaction.atomic():
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            cursor.execute("CREATE INDEX IF NOT EXISTS line_words ON campaign_line USING gin (plain gin_trgm_ops)")
    except Error as error:
        logging.getLogger(__name__).warning("Without the pg_trgm extension, search reads every line: %s", error)


def _on_sqlite(cursor: Any) -> None:
    there = {name for (name,) in cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall()}
    if there >= set(_TRIGGERS):
        return
    with transaction.atomic():
        cursor.execute(
            "CREATE VIRTUAL TABLE IF NOT EXISTS line_words "
            "USING fts5(plain, content=campaign_line, content_rowid=id, tokenize=trigram)"
        )
        for name, body in _TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")
        cursor.execute("INSERT INTO line_words(line_words) VALUES ('rebuild')")
