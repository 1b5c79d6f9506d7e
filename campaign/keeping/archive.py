"""The file that a backup or an export is: gzip around lines of JSON. docs/formats.md describes it."""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.keeping import schema
from campaign.rules.refusal import RefusalError

FORMAT = 1
MB = 1024 * 1024
LONGEST_LINE = 16 * MB
BATCH = 1000
KINDS = {"site": "a backup of a whole site", "campaign": "the export of one campaign"}
Row = dict[str, Any]


@dataclass(frozen=True)
class Archive:
    path: Path
    kind: str
    migrations: frozenset[schema.Migration]
    largest: int | None  # unpacked

    def rows(self) -> Iterator[tuple[int, str, Row]]:
        """The line, the model and the values of each. It ends only if the file is whole."""
        model, fields, count, end = "", list[str](), 0, None
        for number, value in _lines(self.path, self.largest):
            if number == 1:
                continue
            if isinstance(value, list) and len(value) == len(fields) > 0 and not end:
                count += 1
                yield number, model, dict(zip(fields, value, strict=True))
            elif isinstance(value, dict) and _is_heading(value) and not end:
                model, fields = value["model"], value["fields"]
            elif value == {"rows": count}:
                end = value
            else:
                raise RefusalError(f"The file is damaged at line {number}.")
        if not end:
            raise RefusalError("The file is cut short.")


def rows_at_once(model: Any) -> int:
    """To hold in memory. A picture is as large as thousands of other rows."""
    return 10 if model._meta.label_lower == "campaign.picture" else BATCH


def open_archive(path: Path, kind: str, largest: int | None = None) -> Archive:
    head = next(_lines(path, largest), (1, None))[1]
    if not (isinstance(head, dict) and head.get("naus") in list(KINDS) and isinstance(head.get("migrations"), list)):
        raise RefusalError("That is not a file that Naus made.")
    if head["naus"] != kind:
        other = "naus restore" if kind == "campaign" else "naus import"
        raise RefusalError(f"That is {KINDS[head['naus']]}, not {KINDS[kind]}. `{other}` reads it.")
    migrations = frozenset((app, name) for app, _, name in (str(each).partition(".") for each in head["migrations"]))
    if head.get("format") != FORMAT or schema.unknown(migrations):
        raise RefusalError("That file was made by a newer Naus. Upgrade this one to open it.")
    return Archive(path, kind, migrations, largest)


def write_archive(
    out: IO[bytes],
    kind: str,
    migrations: Iterable[schema.Migration],
    tables: Iterable[QuerySet],
    blanked: Mapping[str, Mapping[str, Any]] | None = None,
) -> None:
    with gzip.GzipFile("", "wb", 6, out) as packed, _snapshot():

        def put(value: object) -> None:
            packed.write(json.dumps(value, separators=(",", ":"), default=str).encode() + b"\n")

        put({"naus": kind, "format": FORMAT, "made": timezone.now(), "migrations": sorted(map(".".join, migrations))})
        count = 0
        for rows in tables:
            fields = [field.attname for field in rows.model._meta.concrete_fields]
            put({"model": rows.model._meta.label_lower, "fields": fields})
            blanks = (blanked or {}).get(rows.model._meta.label_lower)
            for row in rows.order_by("pk").values_list(*fields).iterator(rows_at_once(rows.model)):
                put([blanks.get(name, value) for name, value in zip(fields, row, strict=True)] if blanks else row)
                count += 1
        put({"rows": count})


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that has its name only once it is all on the disk."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".naus-")
    try:
        with os.fdopen(handle, "wb") as out:
            yield out
            out.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment of the database, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")


def _is_heading(value: dict[str, Any]) -> bool:
    fields = value.get("fields")
    return isinstance(value.get("model"), str) and isinstance(fields, list) and all(isinstance(f, str) for f in fields)


def _lines(path: Path, largest: int | None) -> Iterator[tuple[int, Any]]:
    number = 0
    try:
        with gzip.open(path) as packed:
            while line := packed.readline(LONGEST_LINE if largest else -1):
                number += 1
                if largest and (packed.tell() > largest or len(line) == LONGEST_LINE):
                    raise RefusalError(f"That unpacks to more than {largest // MB} MB, or 16 MB in one row.")
                yield number, json.loads(line, parse_constant=int)
    except EOFError:
        raise RefusalError("The file is cut short.") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        raise RefusalError(
            f"The file is damaged near line {number}." if number > 1 else "That is not a file that Naus made."
        ) from None
