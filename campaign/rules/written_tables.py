"""Roll tables that stand inside prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from campaign.rules.finders import plain_dice
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import Row, Table, faults, span, table_totals

LONGEST_TITLE = 80
OF_RUMOURS = re.compile(r"rumou?r|gossip|hearsay", re.I)
_RANGE = r"([0-9]{1,3})(?: ?[-–—] ?([0-9]{1,3}))?"
_ROW = re.compile(rf"\s*(?:[-*] )?\**{_RANGE}[.:)]?\**[.:)]?\s+(?:[-–—] )?(\S.*)")
_A_TABLES_DICE = r"(?<!\w)[1-4]?d(?:100|[0-9]{1,2}|%)(?:\+[0-9]{1,2})?(?![\w+])"
_DIE = re.compile(_A_TABLES_DICE, re.I)
# First, last or in brackets: "The lair of 1d3 wolves" is no title.
_TITLE = re.compile(rf"\W*(?:roll (?:an? )?)?{_A_TABLES_DICE}|.*{_A_TABLES_DICE}(?:\W*$|[)\]])", re.I)
_NAMES_NO_DIE = ("roll", "die", "dice", "d")


def with_tables_ruled(text: str) -> str:
    """The text, with each numbered list that a die exactly covers rewritten as a Markdown table."""
    return "\n".join(_ruled(text.split("\n")))


def _ruled(lines: list[str]) -> Iterator[str]:
    place = 0
    while place < len(lines):
        title, place = lines[place], place + 1
        dice = _dice_in_a_title(title)
        rows, end = _rows_from(lines, place, table_totals(dice)) if dice else ([], place)
        if len(rows) < 2 or faults_in(dice, rows):
            yield title
            continue
        place = end
        yield from ["", f"| {dice} | {_cell(_name_in(title))} |", "|---|---|"]
        yield from (f"| {span(row.low, row.high)} | {_cell(row.result)} |" for row in rows)
        yield ""


def _dice_in_a_title(line: str) -> str:
    """A title is short, and is no sentence: "2d6 wolves live here." may well come before a list of rooms."""
    if len(line) > LONGEST_TITLE or "|" in line or line.rstrip("*_ ").endswith(".") or not _TITLE.match(line):
        return ""
    if _ROW.fullmatch(line):  # a room, or another table's row
        return ""
    found = _DIE.findall(line)
    dice = plain_dice(found[0]) if len(found) == 1 else ""
    return "" if re.match("[2-4]d66", dice) else dice  # a table takes one d66


def _name_in(title: str) -> str:
    without_dice = re.sub(rf"[(\[]?(?:roll (?:an? )?)?{_DIE.pattern}[)\]]?", "", title, flags=re.I)
    return " ".join(without_dice.replace("*", "").split()).strip("#_:,-–— ") or "Result"


def _rows_from(lines: list[str], place: int, totals: set[int]) -> tuple[list[Row], int]:
    """The rows from here on, and the line after them. Blank lines may part them, and a row may wrap."""
    rows: list[Row] = []
    end = place
    for number in range(place, len(lines)):
        line, is_whole = lines[number].strip(), bool(rows) and rows[-1].high == max(totals)
        if not line and not is_whole:
            continue
        if found := _ROW.fullmatch(line):
            rows.append(_row(*found.groups()))
        elif rows and number == end and line[:1].islower():
            rows[-1] = replace(rows[-1], result=f"{rows[-1].result} {line}")
        else:
            break
        end = number + 1
    return rows, end


def _row(low: str, high: str | None, result: str) -> Row:
    def face(written: str) -> int:
        return 100 if written == "00" else int(written)

    return Row(face(low), face(high or low), result.strip())


def _cell(text: str) -> str:
    return text.replace("|", r"\|")


def table_in(header: Sequence[str], body: Iterable[Sequence[str]]) -> Table | None:
    """The roll table that these cells make, if its first column is headed as a die and holds numbers."""
    rows = []
    for number, *cells in body:
        if not (found := re.fullmatch(rf"{_RANGE}\.?", number.strip())):
            return None
        rows.append(_row(found[1], found[2], _result(header[1:], cells) or "Nothing"))
    if len(rows) < 2 or len(header) < 2:
        return None
    if written := _DIE.search(header[0]):
        dice = plain_dice(written[0])
    else:
        dice = _dice_that_show(rows) if header[0].lower() in _NAMES_NO_DIE else ""
    return Table(header[1][:LONGEST_TITLE] or "Result", dice, tuple(rows)) if dice else None


def _result(headers: Sequence[str], cells: Sequence[str]) -> str:
    """What stands beside a rumour is the referee's, so it is set apart under its heading."""
    if not (headers and OF_RUMOURS.search(headers[0])):
        return "; ".join(filter(None, cells))
    asides = (
        f"[{name[:40].strip(':') or 'Note'}: {cell}]"
        for name, cell in zip(headers[1:], cells[1:], strict=False)
        if cell
    )
    return " ".join([*cells[:1], *asides]).strip()


def _dice_that_show(rows: Sequence[Row]) -> str:
    least, most = min(row.low for row in rows), max(row.high for row in rows)
    if (least, most) == (11, 66):
        return "1d66"
    dice = f"{least}d{most // least}" if least and not most % least else ""
    return plain_dice(dice) if _DIE.fullmatch(dice) else ""


def faults_in(dice: str, rows: Iterable[Row]) -> list[str]:
    """Why these rows cannot be rolled on."""
    try:
        return faults(dice, [(row.low, row.high) for row in rows])
    except RefusalError as refusal:
        return [str(refusal)]


def write_rows(table: Table) -> str:
    """As a form carries them, and `read_rows` takes them back."""
    return "\n".join(f"{row.low}-{row.high}: {row.result}" for row in table.rows)


def read_rows(name: str, dice: str, text: str) -> Table:
    rows = []
    for number, line in enumerate(filter(str.strip, text.split("\n")), 1):
        if not (written := _ROW.fullmatch(line)):
            raise RefusalError(f"Row {number} must be a number or a range, and then its result.")
        rows.append(_row(*written.groups()))
    if found := faults_in(dice, rows):
        raise RefusalError(" ".join(found))
    return Table(name, dice, tuple(sorted(rows, key=lambda row: row.low)))
