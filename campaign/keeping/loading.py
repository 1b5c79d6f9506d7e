"""Writing a file's rows into the database, past the journal."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from campaign.keeping import schema
from campaign.keeping.archive import BATCH as BATCH
from campaign.keeping.archive import Archive, Row, open_archive, rows_at_once
from campaign.rules.refusal import RefusalError


def checked(archive: Archive, models: Iterable[Any]) -> Iterator[tuple[int, Any, Row]]:
    """Its rows, each with the model whose very fields it has."""
    known = {model._meta.label_lower: (model, {f.attname for f in model._meta.concrete_fields}) for model in models}
    for number, label, row in archive.rows():
        if label not in known or row.keys() != known[label][1]:
            raise RefusalError(f"Line {number} has a kind of row that does not belong in the file: {label[:60]}.")
        yield number, known[label][0], row


def insert(rows: Iterable[tuple[Any, Row]]) -> None:
    """In any order, since the database checks references only as the transaction ends."""
    for model, run in groupby(rows, lambda each: each[0]):
        while batch := [model(**row) for _, row in islice(run, rows_at_once(model))]:
            model._base_manager.bulk_create(batch)


def fresh_ids(model: Any, count: int) -> list[int]:
    """In rising order. Nothing else will be given them."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)", [table, count]
            )
            return sorted(each for (each,) in cursor.fetchall())
        cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0] or 0
    continue_ids_after(model, last + count)
    return list(range(last + 1, last + count + 1))


def continue_ids_after(model: Any, last: int) -> None:
    """It never goes back, since Postgres would not undo that along with a failed transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(s, GREATEST(%s, nextval(s))) FROM pg_get_serial_sequence(%s, 'id') s", [last, table]
            )
            return
        cursor.execute("UPDATE sqlite_sequence SET seq = MAX(seq, %s) WHERE name = %s", [last, table])
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


@contextmanager
def up_to_date(archive: Archive) -> Iterator[Archive]:
    """An older file goes through the very migrations that its database would have, in a scratch site."""
    if schema.is_current(archive.migrations):
        yield archive
        return
    for _ in archive.rows():  # it is whole, and within its limits
        pass
    with tempfile.TemporaryDirectory() as folder:
        newer = Path(folder) / "newer"
        done = run_naus(["manage", "upgrade_file", archive.kind, str(archive.path.resolve()), str(newer)], folder)
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise RefusalError(f"That file could not be brought up to date. {cause[:200]}")
        yield open_archive(newer, archive.kind, archive.largest)


def run_naus(arguments: list[str], scratch: str = "") -> subprocess.CompletedProcess[str]:
    """In a process of its own, on this site or on a scratch one."""
    site = {"NAUS_DATA_DIR": scratch, "DATABASE_URL": ""} if scratch else {"NAUS_DATA_DIR": str(settings.DATA_DIR)}
    top = str(Path(__file__).resolve().parents[2])
    environment = {**os.environ, **site, "PYTHONPATH": top, "DJANGO_SETTINGS_MODULE": "campaign.project.settings"}
    command = [sys.executable, "-P", "-m", "campaign.project.cli", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
