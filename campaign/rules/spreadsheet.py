"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Wherever a cell could begin: Excel in much of Europe parts a line at semicolons, whatever was quoted.
_LIVE = r"'*(?:[^\S\n]*\"*[=+\-@]|[\t\r])"
_STARTS = r"(?:^|(?<=[;\n]))"


def write(rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, or Excel takes it for a Western code page. Text is never left able to be a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    return re.sub(rf"{_STARTS}(?={_LIVE})", "'", cell)


def unguarded(cell: str) -> str:
    """What `write` was given."""
    return re.sub(rf"{_STARTS}'(?={_LIVE})", "", cell) if "'" in cell else cell
