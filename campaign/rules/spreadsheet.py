"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_LIVE = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def write(rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, or Excel takes it for a Western code page. Text is never left able to be a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([f"'{c}" if isinstance(c, str) and _LIVE.match(c) else c for c in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """What `write` was given."""
    return cell[1:] if cell.startswith("'") and _LIVE.match(cell) else cell
