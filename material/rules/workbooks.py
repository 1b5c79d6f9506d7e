"""The cells of an .xlsx file, as the text that a CSV would hold."""

import io
import re
import warnings
import zipfile
from datetime import date
from functools import reduce
from typing import Any

from campaign.rules.refusal import RefusalError
from material.rules.limits import MB, MOST_CELLS, MOST_COLUMNS, UNPACKED, at_line, at_most

Cells = tuple[int, list[str]]  # a line's number, and what it holds

_MONEY = re.compile(r"\b(?:gold|silver|cattle|cows?|talents?|[gs]p|dr|drachm\w+|min[ae]\w*|obols?)\b", re.I)


def read_workbook(content: bytes, most_rows: int) -> dict[str, list[Cells]]:
    import openpyxl  # it takes a third of a second to load, and most runs never need it

    try:
        _measure(content, most_rows)
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(content)) as packed:
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {}
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs write them wrong
                rows = enumerate(sheet.iter_rows(), 1)
                read = {line: [_shown(cell) for cell in row[: MOST_COLUMNS + 1]] for line, row in rows if row}
                _fill_merged(read, packed.read(sheet._worksheet_path))  # type: ignore[attr-defined]
                sheets[sheet.title] = sorted(read.items())
            return sheets
    except RefusalError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part raises
        raise RefusalError("That is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.") from None


def _measure(content: bytes, most_rows: int) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        if sum(part.file_size for part in packed.infolist()) > UNPACKED:
            raise RefusalError(f"That unpacks to more than {UNPACKED // MB} MB, which is the limit.")
        sheets = [packed.read(name) for name in packed.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    at_most(sum(sheet.count(b"</row>") + sheet.count(b":row>") for sheet in sheets), most_rows, "rows")
    at_most(sum(sheet.count(b"<c ") + sheet.count(b":c ") for sheet in sheets), MOST_CELLS, "cells")
    if any(re.search(rb'row r="[0-9]{8}', sheet) for sheet in sheets):
        raise ValueError
    if unworked := next(
        filter(None, (re.search(rb'r="[A-Z]+([0-9]+)"><f>[^<]*</f><v ?(/>|></v>)', s) for s in sheets)), None
    ):
        raise at_line(int(unworked[1]), "a formula here has no value yet. Open the workbook and save it again.")


def _fill_merged(rows: dict[int, list[str]], sheet: bytes) -> None:
    """A cell merged down a column stands in each of its rows. One merged across is a title, and stands once."""
    for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]{1,2})([0-9]+):[A-Z]+([0-9]+)"', sheet):
        at = reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0) - 1
        merged = rows.get(int(top), [])[at : at + 1]
        for line in range(int(top) + 1, min(int(bottom), max(rows, default=0)) + 1) if merged else ():
            if any(cells := rows.get(line, [])):
                cells += [""] * (at + 1 - len(cells))
                cells[at] = merged[0]


def _shown(cell: Any) -> str:
    """With the unit that its format shows beside a number, as in `0 "gold"`."""
    is_a_number = isinstance(cell.value, int | float)
    written = cell.number_format.partition(";")[0] if is_a_number else ""
    unit = "".join(quoted or escaped for quoted, escaped in re.findall(r'"([^"]*)"|\\(.)', written)).strip()
    return f"{_text(cell.value)} {unit}" if _MONEY.search(unit) else _text(cell.value)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)
