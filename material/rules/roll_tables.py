"""Every table in a file, whichever way it is written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from campaign.rules.refusal import RefusalError
from campaign.rules.tables import BLANK
from campaign.rules.words import folded
from material.rules import columns
from material.rules.drafts import Draft, draft, weighted
from material.rules.files import Source
from material.rules.foundry import read_foundry
from material.rules.grids import sheets_of
from material.rules.limits import LONGEST_LINE, LONGEST_RESULT, MOST_COLUMNS, MOST_LINES, MOST_TABLES, at_line, at_most
from material.rules.prose import Text, read_prose
from material.rules.titles import bare, is_die_line
from material.rules.workbooks import Cells

_RULE = re.compile(r"^[ |]*:?-+:? *\|[-:| ]*$|^ *\| *:?-+:? *$", re.M)
_COMMAND = re.compile(
    r"\[(same|here|nearby|other|later|global|store|save|append|with|and|named|quote|redirect|capitalize|titlecase) "
)


def read_tables(source: Source) -> list[Draft]:
    tables = _read(source)
    if source.failures and not tables:
        raise source.failures[0]
    for failure in source.failures:
        source.warn(f"A table was left out. {failure}")
    if not tables:
        raise RefusalError("Line 1: there is no table here. It needs a column of numbers, such as 1 or 2-4.")
    at_most(len(tables), MOST_TABLES, "tables")
    met = Counter[str]()
    for place, table in enumerate(tables):
        met[folded(table.name)] += 1
        if (count := met[folded(table.name)]) > 1:
            tables[place] = replace(table, name=f"{table.name[:75]} {count}")
    return tables


def as_rows(tables: Iterable[Draft]) -> Iterator[list[object]]:
    """For a spreadsheet. The two ends have a column each, so that it cannot make a date of them."""
    yield ["Table", "Dice", "From", "To", "Result", "Traits"]
    for table in tables:
        yield from ([table.name, table.dice, row.low, row.high, row.result, row.traits or ""] for row in table.rows)


def _read(source: Source) -> list[Draft]:
    text = source.text
    if re.match(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*[\["\]]', text):
        return read_foundry(source)
    at_most(text.count("\n"), MOST_LINES, "lines")
    if re.search(r"^results:\s*$", text, re.M):
        raise RefusalError("Line 1: this is YAML from a Foundry compendium. In Foundry, use Export Data for JSON.")
    if re.match(r"\s*<[?!a-zA-Z]", text) and not _RULE.search(text):
        raise RefusalError("Line 1: this is HTML or XML. Open it, copy the table, and paste that.")
    lines = list(enumerate(text.split("\n"), 1))
    if long := next((number for number, line in lines if len(line) > LONGEST_LINE), 0):
        raise at_line(long, f"a line is at most {LONGEST_LINE:,} characters.")
    if re.search(r"^;[^;\n]+\n(?:[ \t]*(?:#.*)?\n){0,20}[0-9]+,", text, re.M):
        return _hex_describe(source, lines)
    if _RULE.search(text):
        return _markdown(source, lines)
    sheets = sheets_of(source, MOST_LINES, columns.fit)
    if sheets or source.workbook:
        each_sheet = (partial(_sheet, source, name, rows) for name, rows in sheets.items())
        return [table for read in each_sheet for table in source.attempt(read)]
    return read_prose(source, [(number, _unquoted(line)) for number, line in lines])


def _sheet(source: Source, name: str, rows: list[Cells]) -> list[Draft]:
    above = [] if re.fullmatch(r"|(sheet|tabelle|feuil|hoja|φύλλο) ?[0-9]*", name.lower()) else [name]
    if all(len(cells) == 1 for _, cells in rows):
        return read_prose(source, [(0, f"# {each}") for each in above] + [(line, cells[0]) for line, cells in rows])
    found = columns.read_columns(source, rows, above)
    if not found and name:
        source.warn(f"The sheet “{name}” has no column of numbers, and was left out.")
    return found


def _unquoted(line: str) -> str:
    """A spreadsheet with one column quotes the cells that have commas."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line.strip())
    return quoted[1].replace('""', '"') if quoted and re.search('[,;"]', quoted[1]) else line


def _markdown(source: Source, lines: list[Text]) -> list[Draft]:
    """Its pipe tables, and the lists whose heading names a die. Other lists are only steps and asides."""
    tables, above = list[Draft](), list[Text]()

    def close_section() -> None:
        if (
            len(above) > 2
            and is_die_line(bare(above[0][1]).lstrip("# "))
            and sum(bool(re.match(r"[0-9]|[-*] ", line)) for _, line in above) > 1
        ):
            tables.extend(source.attempt(partial(read_prose, source, above)))

    for piped, group in groupby(lines, lambda line: "|" in line[1]):
        run = list(group)
        if piped and any(_RULE.match(line) for _, line in run[:3]):
            cells = [(n, _piped(n, line)) for n, line in run]
            rows = [(number, row) for number, row in cells if any(cell.strip(":-") for cell in row)]
            heading = [line for _, line in above[:1] if line.startswith("#")]
            words = [line for _, line in above if line.strip() and not (heading and not is_die_line(bare(line)))]
            if columns.fit(rows[:300]):
                tables += source.attempt(partial(columns.read_columns, source, rows, heading + words[-3:], " | "))
            else:
                source.warn(f"Line {run[0][0]}: this table has no column of numbers, and was left out.")
            above = above[:1] if heading else []
            continue
        for number, line in run:
            if line.startswith("#"):
                close_section()
                above = []
            above.append((number, line))
    close_section()
    return tables


def _piped(number: int, line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().strip("|"))
    if len(cells) > MOST_COLUMNS:
        raise at_line(number, f"this has more than {MOST_COLUMNS} columns, which is the limit.")
    if any(len(cell.strip()) > 5 * LONGEST_RESULT for cell in cells):  # with room for links and other marks
        raise at_line(number, f"a result is at most {LONGEST_RESULT:,} characters.")
    return [bare(cell) for cell in cells]


def _hex_describe(source: Source, lines: list[Text]) -> list[Draft]:
    tables: dict[str, list[tuple[int, int, str]]] = {}
    name = ""
    for number, raw in lines:
        line = " ".join(re.sub(r"(?:^|\s)#.*", "", raw).split())
        if line.startswith(";"):
            name = line[1:].strip()
            tables[name] = []
        elif name in tables and (found := re.fullmatch(r"([0-9]{1,5}) ?, ?(.*)", line)):
            if not int(found[1]):
                source.warn(f"Line {number}: an entry that is to come up only once may come up again in Naus.")
            tables[name].append((number, int(found[1]) or 1, found[2] or BLANK))
            _check_commands(source, number, found[2])
        elif line:
            source.warn(f"Line {number} does not start with a weight, and was left out.")
    at_most(len(tables), MOST_TABLES, "tables")
    return [draft(source, name, "", weighted(rows)) for name, rows in tables.items() if rows]


def _check_commands(source: Source, number: int, entry: str) -> None:
    if command := _COMMAND.search(entry):
        source.warn(f"Line {number}: Naus does not run Hex Describe's “{command[1]}”, and will show it as written.")
