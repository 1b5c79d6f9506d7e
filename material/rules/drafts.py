"""A table as a file has it: settling its numbers and its dice, and then making it fit to roll on."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from campaign.rules import tables
from campaign.rules.refusal import RefusalError
from material.rules.files import Source
from material.rules.limits import LONGEST_RESULT, MOST_ROWS, MOST_WORK, LimitError, at_line, at_most
from material.rules.spans import Span, are_d666_faces, follows, read_span, undated

# A die is a к or д in Russian, and before the usual sides a W in German, a k in Polish and a T in Swedish.
_DIE = r"(?:[dDкКдД]|(?:[wWk]|(?<=[0-9])[KT])(?=(?:3|4|6|8|10|12|20|66|100)\b))"
DICE = re.compile(rf"(?<![\w])([0-9]{{0,3}}){_DIE}([0-9]{{1,5}}|%)(?: ?([-+]) ?([0-9]{{1,3}})(?![0-9.):]| \w))?(?!\w)")
D666 = "1d6*100+1d6*10+1d6"
ONE_TO_66 = "1d33*2-1d2+1"  # since a d66 is another thing
_USUAL = [(1, 4), (1, 6), (2, 6), (1, 8), (1, 10), (1, 12), (3, 6), (1, 20), (1, 100)]


@dataclass
class Entry:
    line: int
    numbers: Span | str  # text, until its neighbours have been read
    result: str
    traits: str | None = None  # None if the file has no place for them


@dataclass(frozen=True)
class DraftRow:
    low: int
    high: int
    result: str
    traits: str | None = None
    line: int = 0


@dataclass(frozen=True)
class Draft:
    name: str
    dice: str
    rows: tuple[DraftRow, ...]
    warnings: tuple[str, ...] = field(default=())


def dice_in(text: str) -> str:
    found = DICE.search(text)
    if not found:
        return ""
    sides = {"%": "100", "00": "100"}.get(found[2], found[2])
    if sides == "666" and found[1] in ("", "1"):
        return D666
    count = "" if sides == "66" and found[1] in ("", "1") else found[1] or "1"
    return f"{count}d{sides}{found[3] or ''}{found[4] or ''}"


def weighted(results: Iterable[tuple[int, int, str]]) -> list[Entry]:
    """From the line, weight and result of each."""
    entries, high = [], 0
    for line, weight, result in results:
        entries.append(Entry(line, Span(high + 1, high + weight), result))
        high += weight
    return entries


def draft(source: Source, name: str, dice: str, entries: Sequence[Entry], hinted: str = "") -> Draft:
    """`hinted` dice were only mentioned nearby, and are taken if the rows fit them."""
    at_most(len(entries), MOST_ROWS, "rows in one table")
    spans = _spans(source, entries)
    _charge(source, dice or hinted)
    dice = dice or (hinted if _fits(hinted, spans) else "")
    try:
        spans = _without_noughts(spans, _totals(dice) if dice else set())
        dice = dice or _inferred(spans)
        totals = _totals(dice)
    except RefusalError as refusal:
        raise at_line(entries[0].line, f"the dice “{dice[:40]}” will not do. {refusal}") from None
    least, most, rows = min(totals), max(totals), []
    for entry, span in zip(entries, spans, strict=True):
        if not entry.result:
            raise at_line(entry.line, f"the row for {tables.span(span.low, span.high)} has no result.")
        if len(entry.result) > LONGEST_RESULT:
            raise at_line(entry.line, f"a result is at most {LONGEST_RESULT:,} characters.")
        low = min(least, span.low) if span.open == "below" else span.low
        high = max(most, span.high) if span.open == "above" else span.high
        rows.append(DraftRow(low, high, entry.result, entry.traits, entry.line))
    rows.sort(key=lambda row: row.low)
    faults = tables.faults_among(totals, dice, [(row.low, row.high) for row in rows])
    return Draft((name or source.name or "Pasted table")[:80], dice, tuple(rows), tuple(faults))


def settled(table: Draft) -> Draft:
    """With one row for each number: a gap becomes "Nothing", and rows that overlap are rolled together."""
    if table.dice == "1d1":
        return Draft(table.name, "1d2", (DraftRow(1, 2, "; ".join(row.result for row in table.rows)),))
    if not table.warnings:
        return table
    totals = _totals(table.dice)
    edges = sorted({min(totals), max(totals) + 1, *(end for row in table.rows for end in (row.low, row.high + 1))})
    rows, held, waiting = [], list[DraftRow](), list(reversed(table.rows))
    for low, after in pairwise(edges):
        while waiting and waiting[-1].low <= low:
            held.append(waiting.pop())
        held = [row for row in held if row.high >= low]
        if len(result := "; ".join(row.result for row in held)) > LONGEST_RESULT:
            raise at_line(held[-1].line, f"the rows for {low} come to more than {LONGEST_RESULT:,} characters.")
        if held:
            rows.append(DraftRow(low, after - 1, result, held[0].traits, held[0].line))
        elif shown := [total for total in range(low, after) if total in totals]:
            rows.append(DraftRow(shown[0], shown[-1], "Nothing"))
    return Draft(table.name, table.dice, tuple(rows))


def _charge(source: Source, dice: str) -> None:
    """Adding up fourteen d100 in every way takes a million sums, and a small file can ask for it hundreds of times."""
    pools = [(int(found[1] or 1), int(found[2].replace("%", "100"))) for found in DICE.finditer(dice[:40])]
    highest = sum(count * sides for count, sides in pools)
    work = highest * sum(count * sides for count, sides in pools if count > 1 or len(pools) > 1) // 2
    source.work += min(work, MOST_WORK // 4)  # any one is refused soon enough by its own limit
    if source.work > MOST_WORK:
        raise LimitError("Its tables roll too many dice to work out at once. Bring in fewer at a time.")


def _totals(dice: str) -> set[int]:
    if len(dice) > 40:
        raise RefusalError("A table's dice are at most 40 characters.")
    return {1} if dice == "1d1" else tables.table_totals(dice)


def _fits(dice: str, spans: list[Span]) -> bool:
    with suppress(RefusalError):
        totals = _totals(dice)
        return all(span.open or {span.low, span.high} <= totals for span in _without_noughts(spans, totals))
    return False


def _spans(source: Source, entries: Sequence[Entry]) -> list[Span]:
    readings = [_readings(entry) for entry in entries]
    for place, entry in enumerate(entries):
        if isinstance(entry.numbers, str) and readings[place] != [read_span(entry.numbers)]:
            before, after = readings[max(place - 1, 0) : place], readings[place + 1 : place + 2]
            fitting = [
                span
                for span in readings[place]
                if all(any(follows(span, other) for other in each) for each in before)
                and all(any(follows(other, span) for other in each) for each in after)
            ]
            if len(fitting) != 1:
                cause = f"a spreadsheet has made the date “{entry.numbers}” of a range, and the rows beside it"
                raise at_line(entry.line, f"{cause} do not say which. Format the column as text, and type it again.")
            readings[place] = fitting
            source.warn(f"Line {entry.line}: the date “{entry.numbers}” was read as {tables.span(*fitting[0][:2])}.")
    return [each[0] for each in readings]


def _readings(entry: Entry) -> list[Span]:
    written = entry.numbers
    span = read_span(written) if isinstance(written, str) else written
    if isinstance(written, str) and (not span or span.low > 30_000) and (pairs := undated(written)):
        return [Span(*pair) for pair in sorted(pairs)]
    if not span:
        raise at_line(entry.line, f"“{written[:40]}” is not a number, or a range such as 2-4.")
    if span.low > span.high:
        raise at_line(entry.line, f"a row cannot run from {span.low} down to {span.high}.")
    if max(abs(span.low), abs(span.high)) > 1_000_000:
        raise at_line(entry.line, "a row's numbers are at most 1,000,000.")
    return [span]


def _without_noughts(spans: list[Span], totals: set[int]) -> list[Span]:
    """The 0 on a d10 is 10, and 00 is 100."""
    top = max(totals) if totals else max(span.high for span in spans) + 1
    if 0 in totals or top not in (10, 100, 1000) or any(span.high == top or span.low < 0 for span in spans):
        return spans
    return [Span(top, top) if span == Span(0, 0) else span for span in spans]


def _inferred(spans: list[Span]) -> str:
    first, last = min(spans), max(spans, key=lambda span: span.high)
    low, high = first.low, last.high
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for span in spans for end in span[:2]):
        return "d66"
    if (low, high) == (111, 666) and are_d666_faces(spans):
        return D666
    if first.open or last.open:
        for count, sides in _USUAL:
            below = count <= low if first.open else count == low
            if below and (count * sides >= high if last.open else count * sides == high):
                return f"{count}d{sides}"
    if 1 < low < high and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    faces = high - low + 1 if low != high else high
    at_most(faces, MOST_ROWS, "numbers in one table")
    shift = f"{low - 1:+d}" if low not in (1, high) else ""
    return f"1d33*2-1d2{low:+d}" if faces == 66 else f"1d{faces}{shift}"  # since a d66 is another thing
