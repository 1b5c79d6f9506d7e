"""Tables pasted from a PDF or a blog: numbered lines that may wrap, or a whole table on one line."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from material.rules.drafts import Draft, Entry, draft
from material.rules.files import Source
from material.rules.layouts import Text as Text
from material.rules.layouts import rearranged
from material.rules.limits import LONGEST_RESULT, MOST_TABLES, at_line, at_most
from material.rules.plain_lists import read_plain_lists
from material.rules.spans import DASH, Span, follows, read_span
from material.rules.titles import bare, is_die_line, is_title, read_title

_NUMBERS = (
    rf"[≤≥<>]?[0-9]{{1,5}}(?: ?(?:{DASH}{{1,3}}|to) ?[0-9]{{1,5}}(?![0-9dD])|\+| \+(?= [^0-9])|{DASH}(?= )"
    r"| or (?:less|lower|more|higher))?"
)
_ROW = re.compile(rf"(?:[-*•] )?\(?([-−]?{_NUMBERS})(?:( ?[.):=|](?![0-9])| {DASH}(?= )) ?| |$)(.*)")
_SPACED = re.compile(rf"([0-9]{{1,5}}) {DASH} (.*)")
_INSIDE = re.compile(rf"(?<!\S)\(?({_NUMBERS})([.):]?) ")
FULL_LINE = 0.8  # of the longest


class _Row(NamedTuple):
    span: Span
    mark: str
    words: str


@dataclass
class _Found:
    above: list[Text]
    rows: list[tuple[Span, Entry]] = field(default_factory=list)


def read_prose(source: Source, lines: list[Text]) -> list[Draft]:
    lines = rearranged(source, [(number, bare(line)) for number, line in lines])
    alone = sum(bool(_row(line)) for _, line in lines) < 2
    lines = [(number, part) for number, line in lines for part in _unfolded(line, alone)]
    rows = _rows([line for _, line in lines])
    in_order = any(follows(b.span, a.span) or follows(a.span, b.span) for a, b in pairwise(rows.values()))
    if not (in_order or any(row.mark or row.span.high > row.span.low for row in rows.values())):
        return read_plain_lists(source, lines)
    tables = _tables(source, lines, rows)
    at_most(len(tables), MOST_TABLES, "tables")
    return [table for found in tables for table in source.attempt(partial(_drafted, source, found))]


def _drafted(source: Source, found: _Found) -> list[Draft]:
    title = read_title([line for _, line in found.above])
    return [draft(source, title.name, title.dice, _side_by_side(found.rows), title.hinted)]


def _row(line: str) -> _Row | None:
    found = _ROW.fullmatch(line)
    span = found and read_span(found[1])
    return _Row(span, re.sub(DASH, "-", (found[2] or "").strip()), found[3]) if found and span else None


def _unfolded(line: str, unmarked_too: bool) -> list[str]:
    """A line that counts upward is a whole table."""
    found = [(each, span) for each in _INSIDE.finditer(line) if (span := read_span(each[1]))]
    best: list[re.Match[str]] = []
    for start, (first, span) in enumerate(found[:4]):
        chain, last = [first], span
        for each, span in found[start + 1 :]:
            if each[2] == first[2] and follows(span, last) and each.start() > chain[-1].end():
                chain.append(each)
                last = span
        best = chain if len(chain) > len(best) and (first[2] or unmarked_too) else best
    if len(best) < (2 if unmarked_too and best and (best[0][2] or "-" in best[0][1]) else 3):
        return [line]
    cuts = [0, *(each.start() for each in best), len(line)]
    return [part for start, end in pairwise(cuts) if (part := line[start:end].strip(" ,;"))]


def _rows(lines: list[str]) -> dict[int, _Row]:
    """By place. A wrapped line may begin with a number too, but then it does not belong in the count."""
    rows = {place: row for place, line in enumerate(lines) if (row := _row(line))}
    counting_up = any(follows(b.span, a.span) for a, b in pairwise(rows.values()) if b.span.low >= 0 > a.span.low)
    if not counting_up:  # "-1 to hit" is a result
        rows = {place: row for place, row in rows.items() if row.span.low >= 0}
    dashed = [
        place for place, row in rows.items() if row.span.open == "below" and re.match(f"[0-9]+{DASH}", lines[place])
    ]
    if len(dashed) * 2 > len(rows) > 1:  # `1- Pirates`
        rows |= {place: _Row(rows[place].span._replace(open=""), "-", rows[place].words) for place in dashed}
    usual = Counter(row.mark for row in rows.values()).most_common(1)
    if usual and usual[0][0] == "-":  # `1 - 3 goats` among `2 - a wolf`
        spaced = {
            place: found for place, row in rows.items() if not row.mark and (found := _SPACED.match(lines[place]))
        }
        rows |= {place: _Row(Span(int(found[1]), int(found[1])), "-", found[2]) for place, found in spaced.items()}
    kept: dict[int, _Row] = {}
    last, places = None, list(rows)
    for place, next_place in zip(places, [*places[1:], -1], strict=False):
        row, after = rows[place], rows.get(next_place)
        if not _intrudes(row, last, after):
            kept[place] = last = row
    return kept if kept else rows


def _intrudes(row: _Row, last: _Row | None, after: _Row | None) -> bool:
    leads = bool(after and (follows(after.span, row.span) or follows(row.span, after.span)))
    if row.mark and (not last or last.mark):
        return False
    if not last:
        return bool(after and not leads and after.span.low <= row.span.low and row.span.low == row.span.high)
    if after and follows(after.span, last.span):
        return not leads or row.span.low == row.span.high
    if follows(row.span, last.span) or (leads and after and after.mark == row.mark):
        return False
    skips = row.mark == last.mark and (row.span.high > row.span.low or row.span.low == last.span.high + 2)
    return not (skips or (row.mark == last.mark and follows(last.span, row.span) and last.words and not after))


def _tables(source: Source, lines: list[Text], rows: dict[int, _Row]) -> list[_Found]:
    tables, between = list[_Found](), list[Text]()
    for place, (number, line) in enumerate(lines):
        if not (row := rows.get(place)):
            between.append((number, line))
            continue
        sofar = tables[-1].rows if tables else []
        falling = bool(sofar) and follows(sofar[-1][0], row.span) and sofar[-1][0] <= sofar[0][0]
        goes_on = bool(sofar) and (follows(row.span, sofar[-1][0]) or (falling and not any(w for _, w in between)))
        if not goes_on and (not sofar or row.span.low <= sofar[0][0].low + any(is_die_line(w) for _, w in between)):
            wrapped = _wrapped(between, True) if sofar else []
            _add(source, sofar, wrapped)
            tables.append(_Found(between[len(wrapped) :]))
        else:
            _add(source, sofar, between)
        tables[-1].rows.append((row.span, Entry(number, row.span, row.words)))
        between = []
    wrapped = _before_the_next_paragraph(lines, tables[-1].rows[0][1].line, _wrapped(between, False)) or between[:2] * (
        not tables[-1].rows[-1][1].result
    )
    _add(source, tables[-1].rows, wrapped)
    if left := [number for number, line in between[len(wrapped) :] if line]:
        source.warn(f"From line {left[0]} on, the text is not part of a table, and was left out.")
    return tables


def _wrapped(between: list[Text], another: bool) -> list[Text]:
    """The lines after a table's last number that are still its result."""
    words = [line for _, line in between]
    if "" in words or not another:
        return between[: [*words, ""].index("")]
    end = len(words) - bool(words and is_die_line(words[-1]))
    return between[: end - bool(end and is_title(words[end - 1]))]


def _before_the_next_paragraph(lines: list[Text], first: int, wrapped: list[Text]) -> list[Text]:
    """A PDF leaves no blank line after a table. But a row wraps only where it has filled its line."""
    if not wrapped:
        return wrapped
    start = lines.index(wrapped[0])
    table = [line for number, line in lines[: start + len(wrapped)] if number >= first and line]
    width = max(map(len, table))
    breaks = [
        place
        for place, (before, line) in enumerate(pairwise(table), 1 - len(table) + len(wrapped))
        if _has_words(before) and not _row(line) and line[0].isupper()
        if len(before) + len(line.split()[0]) < FULL_LINE * width
    ]
    # If earlier rows break so too, each has a description under it.
    return wrapped[: breaks[0]] if breaks and breaks[0] >= 0 else wrapped


def _has_words(line: str) -> bool:
    row = _row(line)
    return not row or bool(row.words)


def _add(source: Source, rows: list[tuple[Span, Entry]], wrapped: list[Text]) -> None:
    for number, line in wrapped:
        entry = rows[-1][1]
        if len(entry.result) > 3 * LONGEST_RESULT:  # more than even two side by side could hold
            raise at_line(entry.line, f"a result is at most {LONGEST_RESULT:,} characters.")
        if re.fullmatch(r"(?:page )?[0-9]+(?: of [0-9]+)?", line, re.I) and entry.result:
            source.warn(f"Line {number}: “{line}” was taken for a page number, and left out.")
        elif line:
            broken = re.search("[a-z]-$", entry.result[-2:]) and line[0].islower()
            entry.result = entry.result[:-1] + line if broken else f"{entry.result} {line}".strip()


def _side_by_side(rows: list[tuple[Span, Entry]]) -> list[Entry]:
    """A page may set the second half of a table beside the first."""
    left, right, last = [], [], rows[-1][0]
    for _, entry in rows:
        found = next((f for f in _INSIDE.finditer(entry.result) if (s := read_span(f[1])) and follows(s, last)), None)
        if not found or not found.start() or len(rows) < 3:
            return [entry for _, entry in rows]
        last = read_span(found[1]) or last
        left.append(Entry(entry.line, entry.numbers, entry.result[: found.start()].strip()))
        right.append(Entry(entry.line, last, entry.result[found.end() :]))
    return left + right
