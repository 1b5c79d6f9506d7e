"""Rows and columns, from a workbook or from text with any of the usual separators."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from itertools import islice

from campaign.rules.refusal import RefusalError
from campaign.rules.spreadsheet import unguarded
from campaign.rules.words import folded
from material.rules.files import Source
from material.rules.limits import MOST_CELLS, MOST_COLUMNS, at_line, at_most
from material.rules.workbooks import Cells, read_workbook

SEPARATORS = "\t;|,"
_GRID_RULE = re.compile(r"\+[-=:+]+\+")
_ERRORS = {"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}


def sheets_of(
    source: Source, most_rows: int, fit: Callable[[list[Cells]], int], joint: str = " "
) -> dict[str, list[Cells]]:
    """`fit` says how much sense a way of parting the text makes. If none makes any, there are no sheets.

    `joint` is put between the lines of a cell.
    """
    if source.workbook:
        sheets = {name: _tidy(rows, joint=joint) for name, rows in read_workbook(source.workbook, most_rows).items()}
        return {name: rows for name, rows in sheets.items() if rows}
    text = source.text
    at_most(text.count("\n") // 2, most_rows * 2, "rows or more")
    if told := re.match(r'"?sep=(.)"?\n', text):
        return {"": _parted("\n" + text[told.end() :], told[1], joint=joint)}
    scores = {each: fit(_sample(text, each)) for each in SEPARATORS if each in text}
    best = max(scores, key=scores.__getitem__, default="")
    return {"": _parted(text, best, most_rows, joint)} if best and scores[best] > 0 else {}


def heading(cell: str) -> str:
    """A column's name, however it is spelt."""
    return " ".join(re.sub(r"[-_*:.]", " ", folded(cell[:80])).split())


def _sample(text: str, separator: str) -> list[Cells]:
    """Enough to judge by, and no more, so that a huge or wrong file is refused quickly."""
    rows = _tidy(islice(_rows(text[:100_000], separator, False), 300), False)
    return [(line, cells[: MOST_COLUMNS + 1]) for line, cells in rows]


def _parted(text: str, separator: str, most_rows: int = MOST_CELLS, joint: str = " ") -> list[Cells]:
    at_most(text.count(separator), MOST_CELLS * 2, "cells")
    rows = [row for row in _rows(text, separator, True) if any(row[1])]
    at_most(len(rows), most_rows, "rows")
    return _tidy(rows, joint=joint)


def _rows(text: str, separator: str, careful: bool) -> Iterable[Cells]:
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t"), 1
    try:
        for cells in reader:
            if careful and reader.line_num > line:
                _check_quotes(cells, line, separator)
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        if careful:
            raise at_line(line, "a quotation mark is never closed, or a cell is far too long.") from None


def _check_quotes(cells: list[str], line: int, separator: str) -> None:
    """One stray mark would swallow the rows after it."""
    for cell in cells:
        inner = cell.split("\n")[1:]
        if inner and (cell.endswith("\n") or len(inner) > 1) and all(separator in each for each in inner if each):
            raise at_line(line, "a quotation mark is never closed.")


def _tidy(rows: Iterable[Cells], careful: bool = True, joint: str = " ") -> list[Cells]:
    """Without blank rows, Markdown's rules, empty columns on the left or empty cells on the right."""
    tidy = []
    for line, raw in rows:
        cells = [unguarded(" ".join(cell.strip().replace("\n", joint).split())) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if careful and len(cells) > MOST_COLUMNS:
            raise at_line(line, f"this has more than {MOST_COLUMNS} columns, which is the limit.")
        if careful and not _ERRORS.isdisjoint(cells):
            raise at_line(line, f"the spreadsheet has the error {min(_ERRORS & set(cells))} here.")
        if any(cell.strip("-: ") and not _GRID_RULE.fullmatch(cell) for cell in cells):
            tidy.append((line, cells))
    margins = [
        next(place for place, cell in enumerate(cells) if cell) for _, cells in tidy if sum(map(bool, cells)) > 1
    ]
    margin = min(margins, default=0)
    return [(line, cells[margin:] if not any(cells[:margin]) else cells) for line, cells in tidy] if margin else tidy


def only_sheet(
    source: Source, sheets: dict[str, list[Cells]], fit: Callable[[list[Cells]], int], wanted: str
) -> list[Cells]:
    fitting = [name for name, rows in sheets.items() if fit(rows[:300]) > 0]
    if not fitting:
        raise RefusalError(f"Line 1: {wanted}")
    if len(sheets) > 1:
        source.warn(f"Only the sheet “{fitting[0]}” was read.")
    return sheets[fitting[0]]
