"""The numbers of a table's row, however they are spelt, and even after a spreadsheet has made a date of them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from campaign.rules.words import folded

DASH = "[-‐‑‒–—−]"
_N = "[-−]?[0-9]{1,6}"
_CLOSED = re.compile(rf"({_N})(?:[.,]0+)?(?:\s*(?:{DASH}{{1,2}}?|to|\.\.\.?|…|~)\s*({_N}))?")
_UP_TO = re.compile(
    rf"({_N})\s*(?:{DASH}|(?:or|and) (?:less|lower|below|under|fewer))|(?:≤|<=|up to)\s*({_N})|<\s*({_N})"
)
_FROM = re.compile(rf"({_N})\s*(?:\+|(?:or|and) (?:more|higher|above|over|up|greater))|(?:≥|>=)\s*({_N})|>\s*({_N})")
_THOUSANDS = re.compile(r"(?<![0-9,])[0-9]{1,2},[0-9]{3}(?![0-9,])")
_MONTHS = (
    "jan ian ene gen ιαν",
    "feb fev φεβ",
    "mar mrz μαρ",
    "apr avr abr απρ",
    "may mai mag μαι",
    "jun juin giu ιουν",
    "jul juil lug ιουλ",
    "aug aou ago αυγ",
    "sep set σεπ",
    "oct okt ott οκτ",
    "nov νοε",
    "dec dez dic δεκ",
)


class Span(NamedTuple):
    low: int
    high: int
    open: str = ""  # "below" for `2-`, "above" for `12+`


def read_span(text: str) -> Span | None:
    if len(text) > 30:
        return None
    text = text.strip(" *_`'()[]#").rstrip(".:)").lower()
    text = re.sub(r"(?<![0-9,])([0-9]{1,3}),(?=[0-9]{3}(?![0-9,]))", r"\1", text) if _THOUSANDS.search(text) else text
    text = re.sub(r"^([0-9]+) ?-{2,3} ?", r"\1-", text)  # how a dash is typed, and no minus
    if found := _CLOSED.fullmatch(text):
        low, high = _number(found[1]), _number(found[2] or found[1])
        return Span(low, 10 ** len(str(low)) if high == 0 < low else high)  # 96-00
    for pattern, way, step in ((_UP_TO, "below", -1), (_FROM, "above", 1)):
        if found := pattern.fullmatch(text):
            end = _number(found[3]) + step if found[3] else _number(found[1] or found[2])
            return Span(end, end, way)
    if re.fullmatch(r"[0-9]+(?:(?:, ?| or | & )[0-9]+)+", text):
        faces = [int(face) for face in re.findall("[0-9]+", text)]
        if faces[-1] - faces[0] == len(faces) - 1:
            return Span(faces[0], faces[-1])
    return None


def undated(text: str) -> set[tuple[int, int]]:
    """The pairs of numbers, smaller first, that a spreadsheet could have turned into this date."""
    text = re.sub(r"[ t][0-9]{1,2}:00(:00)?( am)?$", "", folded(text[:40]))
    if re.fullmatch("[345][0-9]{4}", text):
        text = f"{date(1899, 12, 30) + timedelta(int(text))}"
    if not re.fullmatch(r"\w{1,9}(?:[-./, ]{1,2}\w{1,9}){1,2}\.?", text):
        return set()
    parts = [int(part) if part.isascii() and part.isdigit() else _month(part) for part in re.findall(r"\w+", text)]
    if not all(parts) or (len(parts) == 2 and re.fullmatch("[0-9]+[-., ]+[0-9]+", text)):
        return set()
    one, other, *years = parts[1:] + parts[:1] if parts[0] > 1900 else parts
    pairs = [(one % 100, other % 100)]
    if years and 1 in (one, other):  # 11-20 is taken for the first of November 2020
        pairs.append((one * other, years[0] % 100))
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1] and min(pair) <= 12}


def follows(span: Span, before: Span) -> bool:
    """On a d66, 21 follows 16. On a d10 or d100, 0 follows 9 or 99."""
    after = before.high + 1
    on_d66 = before.high in (16, 26, 36, 46, 56) and span.low == before.high + 5
    on_d666 = _are_d666_faces(before.high, span.low) and _place(span.low) == _place(before.high) + 1
    return span.low == after or on_d66 or on_d666 or (span.high == 0 and after in (10, 100, 1000))


def are_d666_faces(spans: Iterable[Span]) -> bool:
    return all(_are_d666_faces(span.low, span.high) for span in spans)


def _are_d666_faces(*numbers: int) -> bool:
    return all(re.fullmatch("[1-6]{3}", str(number)) for number in numbers)


def _place(face: int) -> int:
    """Among a d666's faces."""
    return int(str(face - 111), 6)


def _number(text: str) -> int:
    return int(text.replace("−", "-"))


def _month(word: str) -> int:
    if len(word) > 4 and not re.search("(ary|arch|pril|gust|ber)$", word):
        return 0
    return next((number for number, names in enumerate(_MONTHS, 1) if word.startswith(tuple(names.split()))), 0)
