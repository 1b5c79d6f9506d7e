"""Tables in rows and columns: a spreadsheet's, or Markdown's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, zip_longest

from material.rules.drafts import DICE, Draft, Entry, dice_in, draft, weighted
from material.rules.files import Source
from material.rules.grids import heading
from material.rules.limits import MOST_LINES, MOST_TABLES, at_line, at_most
from material.rules.spans import follows, read_span, undated
from material.rules.titles import RESULT_WORDS, read_title, without_dice
from material.rules.workbooks import Cells

_ROLES = {
    "numbers": "roll|rolls|range|roll range|die|die roll|dice roll|#|no|number|face|faces|d%",
    "low": "from|low|min|minimum|roll min|min roll|range start|start",
    "high": "to|high|max|maximum|roll max|max roll|range end|end",
    "weight": "weight|weights|frequency",
    "table": "table|table name",
    "dice": "dice|formula",
    "traits": "traits",
    "ignored": "odds|chance|probability|origin|%|id",
    "note": "note|notes|comment|comments|remarks|source|page",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split("|")}
_NUMBERING = {"numbers", "low", "weight"}


@dataclass
class _Block:
    above: list[str]
    header: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)


def fit(rows: list[Cells]) -> int:
    """How many rows are numbered or are headers, if most are."""
    wide = [cells for _, cells in rows if len(cells) > 1]
    # `Coast, d6` is no header if the rows under it are `1. Pirates, in a naus`.
    prose = any(cells[0][:1].isdigit() for _, cells in rows) and not any(
        _is_numbers(c) for _, cells in rows for c in cells
    )
    headed = any(map(_is_header, wide[:5])) and not prose
    numbered = sum(_is_numbers(cells[0]) for cells in wide)
    sideways = any(_runs_sideways(cells) for cells in wide[:5])
    return len(wide) + 1 if headed or sideways else numbered * (numbered * 2 >= len(wide) and numbered * 3 >= len(rows))


def read_columns(source: Source, rows: list[Cells], above: Sequence[str] = (), joint: str = ", ") -> list[Draft]:
    """`joint` stood between cells that were parted only because nobody quoted them."""
    turn = next((place for place, (_, cells) in enumerate(rows[:5]) if _runs_sideways(cells)), None)
    if turn is not None and len(rows) > turn + 1 and not _runs_sideways(rows[turn + 1][1]):
        at_most(len(rows), 100, "rows in a table that runs sideways")
        turned = zip_longest(*(cells for _, cells in rows[turn:]), fillvalue="")
        rows = [*rows[:turn], *((rows[turn][0], list(cells)) for cells in turned)]
    at_most(sum(len(cells) - 1 for _, cells in rows) // 5, MOST_LINES, "rows or more")
    blocks = _blocks(source, rows, list(above))
    at_most(len(blocks), MOST_TABLES, "tables")
    return [table for block in blocks for table in source.attempt(partial(_drafted, source, block, joint))]


def _drafted(source: Source, block: _Block, joint: str) -> list[Draft]:
    return list(_tables(source, block, joint))


def _is_numbers(cell: str) -> bool:
    return bool(read_span(cell) or undated(cell))


def _role(cell: str) -> str:
    name = heading(cell)
    return _ROLE_OF.get(name) or (
        "numbers"
        if DICE.search(cell) and _ROLE_OF.get(heading(without_dice(cell)) or "roll") in ("numbers", "dice")
        else ""
    )


def _is_header(cells: list[str]) -> bool:
    roles = {_role(cell) for cell in cells}
    return len(cells) > 1 and bool(roles & {*_NUMBERING, "dice"}) and not any(map(read_span, cells))


def _runs_sideways(cells: list[str]) -> bool:
    spans = [read_span(cell) for cell in cells[not read_span(cells[0]) :]]
    counting = all(a and b and follows(b, a) for a, b in pairwise(spans))
    return len(spans) > 1 and counting and (len(spans) > 2 or any(span and span.low < span.high for span in spans))


def _blocks(source: Source, rows: list[Cells], above: list[str]) -> list[_Block]:
    """A sheet may hold several tables, one under another."""
    blocks, loose = list[_Block](), list[Cells]()
    header, at = list[str](), 0
    for line, cells in rows:
        if _is_header(cells):
            header, at = cells, _numbering(cells)
        if (
            header is cells
            or sum(map(bool, cells)) < 2 - (at < len(cells) and _is_numbers(cells[at]))
            or at >= len(cells)
            or not _is_numbers(cells[at])
        ):
            loose.append((line, cells))
            continue
        if not blocks or (loose and _begins_again(blocks[-1], header, cells[at])):
            named = [c for _, c in loose if sum(map(bool, c)) > 1][-1:]
            own = (
                header if any(c is header for _, c in loose) else named[0] if named and named[0] is loose[-1][1] else []
            )
            if own and own is not header and own[0][:1].isdigit() and not DICE.match(own[0]):
                raise at_line(loose[-1][0], f"“{own[0][:40]}” is not a number, or a range such as 2-4.")
            headed = next((n for n, c in loose if c is own), line)
            after = [(n, c) for n, c in loose if n > headed and sum(map(bool, c)) > 1]
            _refuse_strays(source, after, [], at)
            blocks.append(_Block([*above, *(" ".join(filter(None, c)) for _, c in loose if c is not own)], own))
        else:
            _refuse_strays(source, loose, blocks[-1].header, at)
        blocks[-1].rows.append((line, cells))
        loose = []
        if header is not blocks[-1].header:
            header, at = blocks[-1].header, _numbering(blocks[-1].header)
    if blocks:
        _refuse_strays(source, loose, blocks[-1].header, _numbering(blocks[-1].header))
    return blocks


def _numbering(header: list[str]) -> int:
    roles = [_role(cell) for cell in header]
    return next((roles.index(role) for role in ("low", "numbers", "weight", "dice") if role in roles), 0)


def _begins_again(block: _Block, header: list[str], cell: str) -> bool:
    span, first = read_span(cell), read_span(block.rows[0][1][_numbering(block.header)])
    last = read_span(block.rows[-1][1][_numbering(block.header)])
    if header != block.header:
        return True
    return bool(span and last and not follows(span, last) and span.low <= (first.low if first else 2) + 1)


def _refuse_strays(source: Source, loose: list[Cells], header: list[str], at: int) -> None:
    for line, cells in loose:
        if cells == header:
            continue
        if sum(map(bool, cells)) > 1 and not heading(cells[0]).startswith(("total", "#", "note", "source")):
            written = cells[at] if at < len(cells) else ""
            raise at_line(line, f"“{written[:40]}” is not a number, or a range such as 2-4.")
        source.warn(f"Line {line} has no number, and was left out: “{' '.join(cells).strip()[:60]}”.")


def _tables(source: Source, block: _Block, joint: str) -> Iterator[Draft]:
    title, header = read_title(block.above), block.header or _in_halves(block.rows) or _implied(block.rows)
    roles = [_role(cell) for cell in header]
    at = _numbering(header)
    roles[at] = roles[at] if roles[at] in _NUMBERING else "numbers"
    results = [place for place, role in enumerate(roles) if not role] or [p for p, r in enumerate(roles) if r == "note"]
    if "low" in roles:
        roles = ["ignored" if role == "numbers" else role for role in roles]
    if not results:
        raise at_line(block.rows[0][0], "no column holds the results.")
    rows = [(line, _evened(line, cells, len(header), results[-1], joint)) for line, cells in block.rows]
    results = [place for place in results if any(cells[place] for _, cells in rows)] or results
    if "note" in roles and roles.index("note") not in results:
        source.warn(f"The column “{header[roles.index('note')]}” was left out.")
    # Tables may also stand side by side, each with its own numbers, or be one table in two halves.
    parts: dict[tuple[str, str, int], list[Entry]] = {}
    for place in results:
        own = next((n for n in range(place, -1, -1) if roles[n] == "numbers"), at)
        first = next(n for n in results if header[n] == header[place]) if own != at else place
        name = ""
        for line, cells in rows:
            given = dict(zip(roles, cells, strict=True)) | {roles[own]: cells[own]}
            name = given.get("table") or name
            if cells[place] or (len(results) == 1 and cells[own]):
                dice = given.get("dice") or dice_in(header[own])
                key = next(
                    (k for k in reversed(parts) if k[::2] == (name, first) and dice in ("", k[1])), (name, dice, first)
                )
                parts.setdefault(key, []).append(_entry(line, given, cells[place]))
                at_most(len(parts), MOST_TABLES, "tables or more")
    several = len({place for *_, place in parts}) > 1
    for (name, dice, place), entries in parts.items():
        column = header[place] if several or (not title.name and heading(header[place]) not in RESULT_WORDS) else ""
        whole = name or ": ".join(dict.fromkeys(filter(None, [title.name, column or f"column {place + 1}" * several])))
        if roles[at] == "weight":
            entries = weighted((each.line, _weight(each), each.result) for each in entries)
        yield draft(source, whole, dice or title.dice, entries, title.hinted)


def _in_halves(rows: list[Cells]) -> list[str]:
    """The header of a table whose numbers go on in a third column, and perhaps a fifth. Otherwise it is empty."""
    width = max(len(cells) for _, cells in rows)
    numbers = [read_span(cells[at]) for at in range(0, width, 2) for _, cells in rows if at < len(cells)]
    counting = all(one and other and follows(other, one) for one, other in pairwise(numbers))
    return ["roll", ""] * (width // 2) if width > 2 and not width % 2 and counting else []


def _implied(rows: list[Cells]) -> list[str]:
    """The header that a table without one would have."""
    widths = {len(cells) for _, cells in rows}
    if min(widths) > 2 and all(re.fullmatch("-?[0-9]*", cells[1]) for _, cells in rows):
        return ["from", "to", ""]
    return (
        ["roll", *[""] * (max(widths) - 1 if len(widths) == 1 and len(rows) > 2 else 1)]
        if max(widths) > 1
        else ["roll", ""]
    )


def _evened(line: int, cells: list[str], width: int, last_result: int, joint: str) -> list[str]:
    if len(cells) > width and last_result != width - 1:
        raise at_line(line, f"this has {len(cells)} cells, and the header has {width}.")
    return (
        [*cells[: width - 1], joint.join(filter(None, cells[width - 1 :]))]
        if len(cells) >= width
        else cells + [""] * (width - len(cells))
    )


def _entry(line: int, given: dict[str, str], result: str) -> Entry:
    numbers = given.get("low") or given.get("numbers") or given.get("weight", "")
    if given.get("low") and given.get("high"):
        low, high = read_span(given["low"]), read_span(given["high"])
        numbers = f"{low.low} to {high.high}" if low and high else f"{given['low']} to {given['high']}"
    return Entry(line, numbers, result, given.get("traits"))


def _weight(entry: Entry) -> int:
    span = read_span(str(entry.numbers))
    if not span or span.low != span.high or span.low < 1:
        raise at_line(entry.line, f"a weight is a whole number above 0, not “{entry.numbers}”.")
    return span.low
