"""From a book's printed lines back to its headings and paragraphs, without what stands in its margins."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from campaign.rules.words import printable

MARGIN = 0.13  # of a page's height, at its head and its foot
EDGE = 0.1  # where a lone number or a line in small type is not the text's, even on one page alone
NEARBY = 4  # pages, within which a running head comes again
LARGER = 1.12  # times the text's size, for a heading
LONGEST_HEADING = 100

_OTHER_PAGES = [by for by in range(-NEARBY, NEARBY + 1) if by]
_ROW = re.compile(r"([0-9]{1,3})(?:[-–]([0-9]{1,3}))?[.:)]? ")
_BEGINS_SOMETHING = re.compile(
    r"(?:[0-9]{1,3}[a-z]?[.:)]|[0-9]{1,3}[-–][0-9]{1,3}[.:)]?|(?:Hex )?[0-9]{2}\.?[0-9]{2}[.:]?|[A-Z][0-9]{1,2}:|"
    r"Room [0-9]+[.:]?|[•▪●◦■\uf0b7])(?: |$)|[0-9]{1,3}[a-z]?$|HD [0-9]|[0-9]{1,2} HD,|.{1,60} \([0-9]{2}\.[0-9]{2}\)$"
)
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”’)]*$")


@dataclass(frozen=True)
class Line:
    """Its measures are in points."""

    text: str
    page: int
    left: float
    right: float
    down: float  # from the top of the page
    page_height: float
    size: float
    bold: int  # how many of its first letters are

    @property
    def is_bold(self) -> bool:
        return self.bold >= len(self.text)


def as_markdown(pages: Sequence[Sequence[Line]]) -> str:
    furniture = _furniture(pages)
    lines = [line for page in pages for line in page if line not in furniture]
    text = "".join(_Setter(lines).pieces()) if lines else ""
    text = re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return re.sub(r"(?m)^[•▪●◦■\uf0b7] *", "- ", printable(text)).strip()


def _furniture(pages: Sequence[Sequence[Line]]) -> set[Line]:
    """Page numbers and running heads: whatever stands at a height where most lines are one or the other."""
    heights = defaultdict(list)
    for page in pages:
        for line in _outermost(page):
            heights[round(line.down / 4)].append(line)
    outer = [line for lines in heights.values() for line in lines]
    offsets = Counter(number - line.page for line in outer for number in set(_end_numbers(line)))
    offset = max(offsets, key=offsets.__getitem__, default=0)
    usual = _usual_size([line for page in pages for line in page])

    def is_numbered(line: Line) -> bool:
        is_small = line.size <= usual or line.text.isdecimal()
        return is_small and line.page + offset in _end_numbers(line)

    found = {line for line in outer if _is_a_lone_number(line)}
    if len(pages) == 1:  # there is nothing to compare it with
        found.update(line for line in outer if line.size < usual and line.down < line.page_height * EDGE)
    for lines in heights.values():
        said = {(line.text, line.page) for line in lines}
        again = (line for line in lines if any((line.text, line.page + by) in said for by in _OTHER_PAGES))
        marked = {*again, *filter(is_numbered, lines)}
        if len({line.page for line in marked}) > 1 and len(marked) >= 0.6 * len(lines):
            found.update(line for line in lines if line in marked or line.size <= usual)
    return found


def _outermost(page: Sequence[Line]) -> Iterator[Line]:
    """The lines in a margin that stand apart from the rest of the page."""
    for from_the_edge in (_from_the_top, _from_the_foot):
        lines = sorted(page, key=from_the_edge)
        within = [line for line in lines if from_the_edge(line) < MARGIN * line.page_height]
        pairs = enumerate(pairwise(lines[: len(within) + 1]), 1)
        gaps = [place for place, (a, b) in pairs if from_the_edge(b) - from_the_edge(a) > 1.6 * a.size]
        yield from within[: max(gaps, default=0)] if len(within) < len(lines) else within


def _from_the_top(line: Line) -> float:
    return line.down


def _from_the_foot(line: Line) -> float:
    return line.page_height - line.down


def _end_numbers(line: Line) -> list[int]:
    words = re.sub(r" (?:of|/) [0-9]+$", "", line.text).strip("-–—[]()| ").split() or [""]
    return [int(word) for word in (words[0], words[-1]) if re.fullmatch("[1-9][0-9]{0,3}", word)]


def _is_a_lone_number(line: Line) -> bool:
    is_at_the_foot = line.down > line.page_height * (1 - EDGE)
    return is_at_the_foot and bool(re.fullmatch(r"\W*(?:[Pp]age )?[0-9]+(?: (?:of|/) [0-9]+)?\W*", line.text))


def _usual_size(lines: Sequence[Line]) -> float:
    letters = Counter[float]()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


class _Setter:
    """Decides what stands between each line and the next: a space, a new line or a new paragraph."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.size = _usual_size(lines)
        larger = {line.size for line in lines if line.size > LARGER * self.size}
        self.levels = {size: min(level, 6) for level, size in enumerate(sorted(larger, reverse=True), 1)}
        steps = Counter(round(b.down - a.down) for a, b in pairwise(lines) if a.size == b.size == self.size)
        close = [step for step in steps if 0.8 * self.size < step < 1.8 * self.size]
        common = max((steps[step] for step in close), default=0)
        self.leading = min((step for step in close if steps[step] * 4 >= common), default=1.2 * self.size)
        self.words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))

    def pieces(self) -> Iterator[str]:
        first, text = self.lines[0], self.lines[0].text
        for place, line in enumerate(self.lines[1:], 1):
            if self._runs_on(place, first):
                text = self._joined(text, line.text)
                continue
            yield self._dressed(first, text)
            yield "\n\n" if self._is_set_apart(self.lines[place - 1], line) else "\n"
            first, text = line, line.text
        yield self._dressed(first, text)

    def _dressed(self, first: Line, text: str) -> str:
        if first.size in self.levels and len(text) <= LONGEST_HEADING:
            return f"{'#' * self.levels[first.size]} {_closed_up(text)}"
        bold = len(text) if first.is_bold and text != first.text and len(text) <= LONGEST_HEADING else first.bold
        if bold and not (first.is_bold and len(text) > LONGEST_HEADING) and re.search(r"\w", text[:bold]):
            return f"**{text[:bold]}**{text[bold:]}"
        return text

    def _runs_on(self, place: int, first: Line) -> bool:
        """`first` is the line that began the paragraph."""
        before, line = self.lines[place - 1], self.lines[place]
        if before.size in self.levels or line.size in self.levels:
            is_near = before.page == line.page and 0 < line.down - before.down < 1.5 * line.size
            return before.size == line.size and is_near and not _BEGINS_SOMETHING.match(line.text)
        has_ended = bool(_ENDS_A_SENTENCE.search(before.text))
        if self._has_a_gap(before, line) or (before.is_bold and not line.bold):
            return False
        if re.match(r"(?!d[0-9])[^\W\d]", line.text) and line.text[0].islower() and not has_ended:
            return True
        if _is_the_next_row(first.text, line.text) and not re.search(r"\b(?:to|and|or|room|see)$", before.text):
            return False
        begins = line.bold or _BEGINS_SOMETHING.match(line.text) or self._is_indented(before, line, first)
        return self._is_full(place - 1) and not (begins and (has_ended or line.is_bold))

    def _is_full(self, place: int) -> bool:
        """Whether the next line's first word would not have fitted on this one."""
        line, after = self.lines[place], self.lines[place + 1]
        about = self.lines[max(place - 8, 0) : place + 9]
        edge = max(each.right for each in about if abs(each.left - line.left) < 3 * self.size or each is line)
        word = len(after.text.split()[0]) + 3
        return len(line.text) > 24 and edge - line.right < word * (line.right - line.left) / len(line.text)

    def _has_a_gap(self, before: Line, line: Line) -> bool:
        return before.page == line.page and line.down - before.down > 1.2 * self.leading

    def _is_indented(self, before: Line, line: Line, first: Line) -> bool:
        """As a new paragraph is, and not as a list's second line."""
        return 0.5 * self.size < line.left - before.left < 4 * self.size and not _BEGINS_SOMETHING.match(first.text)

    def _is_set_apart(self, before: Line, line: Line) -> bool:
        is_a_heading = before.size in self.levels or line.size in self.levels
        has_moved = before.page != line.page or line.down < before.down
        return is_a_heading or has_moved or self._has_a_gap(before, line) or self._is_indented(before, line, before)

    def _joined(self, text: str, more: str) -> str:
        """A hyphen at the end of a line stays only if the book writes the word so elsewhere, or it joins a number."""
        broken = re.search(r"([\w-]+)-$", text[-40:])
        if not broken:
            return f"{text} {more}"
        rest = re.match(r"[\w-]*", more)[0]  # type: ignore[index]
        is_its_own = f"{broken[0]}{rest}".lower() in self.words or not (broken[1].isalpha() and rest[:1].islower())
        return f"{text}{more}" if is_its_own else f"{text[:-1]}{more}"


def _is_the_next_row(row: str, line: str) -> bool:
    this, following = _ROW.match(row), _ROW.match(line)
    return bool(this and following and int(following[1]) == int(this[2] or this[1]) + 1)


def _closed_up(heading: str) -> str:
    """One whose letters are set wide comes with a space after each."""
    pieces = heading.split()
    if len(pieces) < 6 or sum(len(piece) == 1 for piece in pieces) < 0.7 * len(pieces):
        return heading
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", "".join(pieces))
