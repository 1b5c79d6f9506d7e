"""Lists of named things, such as prices and foes: one record to a row, found by the header's words."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from characters.rules.money import Coinage, read_amount
from material.rules.files import Source
from material.rules.grids import heading, only_sheet, sheets_of
from material.rules.limits import LONGEST_LINE, MOST_ROWS, at_line, at_most
from material.rules.spans import undated
from material.rules.titles import bare
from material.rules.workbooks import Cells

ALIASES = {
    "name": "item|item name|items|good|goods|thing|article|product|equipment|"
    "foe|creature|monster|vessel|ship|hireling|mercenary|troop",
    "price": "cost|value|worth|amount",
    "wage": "wages|pay|cost|price",
    "value": "cost|price|worth|ransom",
    "kind": "type|category",
    "note": "notes|description|remarks|comment|comments|special",
    "hd": "hit dice",
    "most_hands": "crew|max crew",
    "fewest_hands": "min crew",
}
# The starts of words that head a part of a price list, and the kind of what follows.
_PARTS = "armo goods gear equipment food animal livestock service tools misc ammunition supplies"
SECTIONS = {"weapon": "weapon", "shield": "shield"} | dict.fromkeys(_PARTS.split(), "")
_MORE_ROWS = 100  # titles, headers and notes


@dataclass(frozen=True)
class Record:
    line: int
    cells: dict[str, str]  # only the columns that the file has
    amount: int | None = None


@dataclass(frozen=True)
class Shape:
    """What a list holds."""

    labels: Mapping[str, str]  # of each field
    coinage: Coinage
    money: str = ""  # the field that is an amount
    unit: int | None = None  # of a bare number there

    def fields_in(self, header: list[str]) -> list[str]:
        names = [heading(re.sub(r"[(\[].*| in \w+.*", "", cell)) for cell in header]
        found = [
            next((f for f, label in self.labels.items() if name in (heading(f), heading(label))), "") for name in names
        ]
        for place, name in enumerate(names):
            plain = " ".join(word for word in name.split() if word not in (*self.coinage.units, "talents", "unit"))
            words = {
                f: ALIASES.get(f, "").split("|") + [f] + [""] * (f == self.money) for f in self.labels if f not in found
            }
            if name and not found[place]:
                found[place] = next((f for f, aliases in words.items() if plain in aliases), "")
        if "name" not in found and "kind" in found:
            found[found.index("kind")] = "name"
        return found

    def is_header(self, cells: list[str]) -> bool:
        found = set(self.fields_in(cells)) - {""}
        return len(found) > 1 and "name" in found and not any(self.reads(cell) for cell in cells)

    def reads(self, cell: str) -> bool:
        with suppress(RefusalError):
            return bool(self.money and cell) and read_amount(cell, self.unit, self.coinage) >= 0
        return False

    def fit(self, rows: list[Cells]) -> int:
        if any(self.is_header(cells) for _, cells in rows[:20]):
            return 1000
        priced = sum(
            len(cells) > 1 and any(map(self.reads, cells[:3])) and not re.search(r"[ :][0-9]+$", cells[0])
            for _, cells in rows
        )
        return priced * (priced * 2 > len(rows) - 2)


def read_list(source: Source, shape: Shape) -> list[Record]:
    wanted = f"there is no header with “name” and another of its columns: {listed([*shape.labels][1:6], 'or')}."
    sheets = sheets_of(source, MOST_ROWS + _MORE_ROWS, shape.fit)
    rows = only_sheet(source, sheets, shape.fit, wanted) if sheets or not shape.money else list(_lines(source, shape))
    records: dict[str, Record] = {}
    for record in _records(source, rows, shape):
        first = records.setdefault(folded(record.cells["name"]), record)
        if first is not record and (first.amount, first.cells) != (record.amount, record.cells):
            raise at_line(record.line, f"“{record.cells['name']}” is also on line {first.line}, and they differ.")
    if not records:
        raise RefusalError(
            "Line 1: there are no rows here. Give a name and its price on each line, or a header and rows."
        )
    at_most(len(records), MOST_ROWS, "rows")
    return list(records.values())


def _records(source: Source, rows: list[Cells], shape: Shape) -> Iterator[Record]:
    start = next((place for place, (_, cells) in enumerate(rows[:20]) if shape.is_header(cells)), None)
    header = [] if start is None else rows[start][1]
    fields = shape.fields_in(header) if header else _implied(rows, shape)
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
        for w in re.findall("[a-z]+", cell.lower())
    ]
    unit = next((shape.coinage.units[word][0] for word in units if word in shape.coinage.units), shape.unit)
    section = ""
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
            section = next((kind for word, kind in SECTIONS.items() if word in words.lower()), "")
            source.warn(f"Line {line} was taken for a heading or a note: “{words[:60]}”.")
            continue
        if len(cells) > len(fields) or (not header and given.get("note", "").isdecimal()):
            raise at_line(
                line, f"this has {len(cells)} cells, which is too many. Put quotation marks round a cell with a comma."
            )
        if not given["name"]:
            raise at_line(line, "this row has no name.")
        if section and "kind" in shape.labels and shape.money:
            given.setdefault("kind", section)
        yield Record(line, given, _amount(source, line, given, shape, unit) if shape.money in given else None)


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
