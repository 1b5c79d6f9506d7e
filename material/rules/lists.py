"""Lists of named things, such as prices and foes: one record to a row, found by the header's words."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from characters.rules.money import read_amount
from combat.rules.foes import FOE_KINDS
from material.rules.files import Source
from material.rules.grids import heading, only_sheet, sheets_of
from material.rules.limits import LONGEST_LINE, MOST_ROWS, at_line, at_most
from material.rules.shapes import ALIASES as ALIASES
from material.rules.shapes import Shape as Shape
from material.rules.spans import undated
from material.rules.stat_lines import HEADER as STAT_HEADER
from material.rules.stat_lines import stat_lines
from material.rules.titles import bare
from material.rules.workbooks import Cells

# The starts of words that head a part of a price list, and the kind of what follows.
_PARTS = "armo goods gear equipment food animal livestock service tools misc ammunition supplies"
SECTIONS = {"weapon": "weapon", "shield": "shield"} | dict.fromkeys(_PARTS.split(), "")
_MORE_ROWS = 100  # titles, headers and notes


@dataclass(frozen=True)
class Record:
    line: int
    cells: dict[str, str]  # only the columns that the file has
    amount: int | None = None
    section: str = ""  # the kind that its heading gives a new row


def read_list(source: Source, shape: Shape) -> list[Record]:
    wanted = f"there is no header with “name” and another of its columns: {listed([*shape.labels][1:6], 'or')}."
    sheets = sheets_of(source, MOST_ROWS + _MORE_ROWS, shape.fit)
    if not sheets and "hd" in shape.labels and (foes := list(stat_lines(source))):
        source.warn("Each was read as a monster. Its armour and damage are in its note: give it gear or a hide.")
        sheets = {"": [(0, STAT_HEADER), *foes]}
    rows = only_sheet(source, sheets, shape.fit, wanted) if sheets or not shape.money else list(_lines(source, shape))
    records: dict[str, Record] = {}
    for record in (record for table in _tables(rows, shape) for record in _records(source, table, shape)):
        first = records.setdefault(folded(record.cells["name"]), record)
        if first is not record and (first.amount, first.cells) != (record.amount, record.cells):
            raise at_line(record.line, f"“{record.cells['name']}” is also on line {first.line}, and they differ.")
    if not records:
        raise RefusalError(
            "Line 1: there are no rows here. Give a name and its price on each line, or a header and rows."
        )
    if "hd" in shape.labels and set(records) <= set(FOE_KINDS):
        raise RefusalError("Line 1: there is a column for the kind of each foe, and none for its name.")
    at_most(len(records), MOST_ROWS, "rows")
    return list(records.values())


def _tables(rows: list[Cells], shape: Shape) -> Iterator[list[Cells]]:
    """A file may have several, one under another or side by side, each with a header of its own."""
    starts = [
        place
        for place, (_, cells) in enumerate(rows)
        if len(cells) > 1 and not any(map(str.isdecimal, cells)) and _may_head(cells, shape) and shape.is_header(cells)
    ]
    with_titles = [place - (len(rows[place - 1][1]) == 1) for place in starts[1:]]
    for start, end in pairwise([0, *with_titles, len(rows)]):
        table = rows[start:end]
        header = next((cells for _, cells in table[:20] if shape.is_header(cells)), [])
        firsts = _halves(header, shape)
        if len(firsts) < 2:
            yield table
            continue
        for left, right in pairwise([*firsts, None]):
            yield [(line, cells[left:right]) for line, cells in table if any(cells[left:right])]


def _halves(header: list[str], shape: Shape) -> list[int]:
    """Where each of the tables that stand side by side begins."""
    pairs = (header[at : at + 2] for at in range(0, len(header), 2))
    if len(header) > 2 and all(shape.fields_in(pair) == ["name", shape.money] for pair in pairs):
        return list(range(0, len(header), 2))
    return [at for at, cell in enumerate(header) if heading(cell) == heading(header[0])]


def _may_head(cells: list[str], shape: Shape) -> bool:
    """Quick enough to ask of every row."""
    words = {shape.money, *ALIASES.get(shape.money, "").split("|")} if shape.money else {"name", "hd"}
    return any(cell.lower().partition(" ")[0].strip("*") in words for cell in cells)


def _records(source: Source, rows: list[Cells], shape: Shape) -> Iterator[Record]:
    start = next((place for place, (_, cells) in enumerate(rows[:20]) if shape.is_header(cells)), None)
    header = [] if start is None else rows[start][1]
    fields = shape.fields_in(header) if header else _implied(rows, shape)
    title = " ".join(rows[start - 1][1]) if start and len(rows[start - 1][1]) == 1 else ""
    rows = rows[start + 1 :] if start is not None else _from_first_price(source, rows, shape)
    if twice := next((field for field in fields if field and fields.count(field) > 1), ""):
        raise RefusalError(f"The header has two columns for “{twice}”.")
    if unread := [
        f"“{cell}”"
        for cell, field in zip(header, fields, strict=False)
        if cell and not field and heading(cell) != "origin"
    ]:
        source.warn(f"These columns were left out: {listed(unread)}.")
    units = [
        w
        for cell, f in zip(header, fields, strict=False)
        if f == shape.money
        for w in re.findall("[a-z]+", shape.spelt_out(cell).lower())
    ]
    unit = next((shape.coinage.units[word][0] for word in units if word in shape.coinage.units), shape.unit)
    section = _kind_under(" ".join([*header[:1], title]))
    for line, cells in rows:
        given = {
            field: bare(cell) if "**" in cell else cell
            for field, cell in zip(fields, cells + [""] * len(fields), strict=False)
            if field
        }
        words = " ".join(filter(None, cells))
        if cells == header:
            continue
        if _is_aside(cells, words, shape, line == rows[-1][0]):
            section = _kind_under(words)
            source.warn(f"Line {line} was taken for a heading or a note: “{words[:60]}”.")
            continue
        if len(cells) > len(fields) or (not header and given.get("note", "").isdecimal()):
            raise at_line(
                line, f"this has {len(cells)} cells, which is too many. Put quotation marks round a cell with a comma."
            )
        if not given["name"]:
            raise at_line(line, "this row has no name.")
        if given["name"].isdecimal():
            raise at_line(line, f"“{given['name']}” is a number, and not a name. Head the column of names “name”.")
        if shape.money and given.get(shape.money) in ("-", "–", "—", "n/a", "N/A"):
            source.warn(f"Line {line}: “{given['name'][:40]}” has no {shape.money}, and was left out.")
            continue
        if not (header or given.get("note")):  # a file with no such column must not blank what is held
            given.pop("note", None)
        amount = _amount(source, line, given, shape, unit) if shape.money in given else None
        yield Record(line, given, amount, section if "kind" in shape.labels and shape.money else "")


def _kind_under(words: str) -> str:
    """None if it names more than one, as "Weapons and equipment" does."""
    kinds = {kind for word, kind in SECTIONS.items() if word in words.lower()}
    return min(kinds) if len(kinds) == 1 else ""


def _is_aside(cells: list[str], words: str, shape: Shape, last: bool) -> bool:
    if re.match(r"(?:grand |sub)?totals?\b|# |//", words, re.I):
        return True
    if sum(map(bool, cells)) > 1:
        return False
    sectional = len(words.split()) < 5 and any(word.startswith(tuple(SECTIONS)) for word in words.lower().split()[-1:])
    return (
        sectional
        or words.isupper()
        or words.endswith((":", "."))
        or words.startswith(("#", "*"))
        or (last and len(words.split()) > 3)
    )


def _implied(rows: list[Cells], shape: Shape) -> list[str]:
    counts = [sum(place < len(cells) and shape.reads(cells[place]) for _, cells in rows[:300]) for place in range(3)]
    if counts[0] and counts[0] == max(counts[1:]):
        raise RefusalError("Line 1: two columns could be the price. Add a header, such as “name” and “price”.")
    return [[shape.money, "name", "note"], ["name", shape.money, "note"], ["name", "note", shape.money]][
        counts.index(max(counts))
    ]


def _from_first_price(source: Source, rows: list[Cells], shape: Shape) -> list[Cells]:
    """Above it are a title, and perhaps a header in words that Naus does not know."""
    first = next(
        (
            n
            for n, (_, cells) in enumerate(rows)
            if any(shape.reads(c) or re.search("[0-9]", c) for c in cells) and len(cells) > 1
        ),
        len(rows),
    )
    for line, cells in rows[:first]:
        source.warn(f"Line {line} was taken for a heading or a note: “{' '.join(cells)[:60]}”.")
    return rows[max(first - 1, 0) :] if first and _names_a_section(rows[first - 1][1]) else rows[first:]


def _names_a_section(cells: Collection[str]) -> bool:
    return len(cells) == 1 and any(" ".join(cells).lower().rstrip("s:").endswith(word) for word in SECTIONS)


def _amount(source: Source, line: int, given: dict[str, str], shape: Shape, unit: int | None) -> int:
    written = re.sub(r"(?i) (?:each|apiece)$", "", given[shape.money])
    if not written:
        raise at_line(line, f"“{given['name'][:40]}” has no {shape.money}. Write “free” if it has none.")
    if (spelt := shape.spelt_out(written)) != written:
        source.warn("“gp” was read as gold, and “sp” as silver.")
        written = spelt
    try:
        return read_amount(written, unit, shape.coinage)
    except RefusalError as refusal:
        pairs = undated(written) if not re.fullmatch("[0-9/]{1,5}", written) else set()
        parts = {Fraction(*pair) for pair in pairs if pair[1] in (2, 4, 8)}
        if len(parts) != 1:
            dated = f"a spreadsheet has made the date “{written}” of this {shape.money}. Type it again as text."
            raise at_line(line, dated if pairs else refusal) from None
    source.warn(f"Line {line}: the date “{written}” was read as {min(parts)}.")
    return _amount(source, line, given | {shape.money: str(min(parts))}, shape, unit)


def _lines(source: Source, shape: Shape) -> Iterator[Cells]:
    """As a book sets them: `Spear - 1/4 silver. Fights from a rank`, or `Spear ..... 1/4`."""
    lines = [(number, line) for number, line in enumerate(source.text.split("\n"), 1) if line.strip()]
    at_most(len(lines), MOST_ROWS + _MORE_ROWS, "rows")
    held: Cells | None = None
    for number, raw in lines:
        if len(raw) > LONGEST_LINE // 50:
            raise at_line(number, "this is too long to be a name and a price.")
        cells = _parted(bare(re.sub(r"\.{2,}|…+|\t| {3,}", " - ", raw)).lstrip("-*• "), shape)
        if held and len(held[1]) == 3 and len(cells) == 1 and (cells[0][:1].islower() or cells[0].endswith(".")):
            held[1][2] += f" {cells[0]}"  # a note that wraps
            if len(held[1][2]) > LONGEST_LINE // 50:
                raise at_line(held[0], "this and the lines under it are too long to be a name and a price.")
            continue
        if held:
            yield held
        held = number, cells
    if held:
        yield held


def _parted(line: str, shape: Shape) -> list[str]:
    found = re.fullmatch(r"(.+?)(?: [-–—=] |: |[–—])[- ]*(.+?)(?:(?:\. | [-–—] |; |, (?=[a-z])| (?=\())(.*))?", line)
    if found and (shape.reads(found[2]) or re.match("[0-9¼-¾⅐-⅞]", found[2])):
        return [found[1], found[2].rstrip("."), *filter(None, [found[3]])]
    words = line.split()
    for cut in range(max(len(words) - 6, 1), len(words)):
        if shape.reads(amount := " ".join(words[cut:]).strip("()")) and words[cut].lower() not in ("of", "head"):
            return [" ".join(words[:cut]).rstrip(",;"), amount]
    return [line]
