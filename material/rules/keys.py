"""A key as books print it: entries under hex numbers, with numbered rooms inside."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from campaign.rules.refusal import RefusalError
from material.rules.files import Source
from material.rules.limits import LONGEST_LINE, MOST_KEY_LINES, MOST_ROWS, at_line, at_most
from voyages.rules.hexes import Hex
from voyages.rules.numbering import read_number, written
from voyages.rules.rooms import room_number, rooms_in

LONGEST_NAME = 80
_NUMBER = r"(?P<number>[0-9]{2}\.?[0-9]{2}|[0-9]{3}\.[0-9]{3})(?!\w)"
_LETTERED = r"(?P<number>(?!(?:AC|HD|HP|MV|XP)[0-9])[A-Z]{1,2}[0-9]{1,2})"
_TITLES = (
    re.compile(rf"(?:(?i:hex) )?{_NUMBER}[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"{_LETTERED}(?= ?[:.–—-]\s)[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"(?i:hex) {_LETTERED}(?!\w)[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"(?P<name>.{{1,{LONGEST_NAME}}}?) \((?:(?i:hex) )?{_NUMBER}\)[:.]?"),
)
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_SURELY_A_TITLE = re.compile(
    r"(?m)^(?:#+ |\*\*)?(?:[Hh]ex )?(?:[0-9]{2}\.?[0-9]{2}|[A-Z][0-9]+:)[ \xa0:.–—-]+[A-Z]|\([0-9.]{5}\)\W*$"
)
_UNDERLINE = re.compile(r"(?:={3,}|-{3,}) *")
_LEADERS = re.compile(r"(?:\. ?){4}\s*[0-9]+$")
_ENDS_IN_A_PAGE = re.compile(r"\s[0-9]+$")
_BOLD_LEAD = re.compile(r"(\*\*|__)(.+?)\1(.*)")


@dataclass(frozen=True)
class KeyPicture:
    name: str  # its file's
    read: Callable[[], bytes]
    caption: str = ""
    pins: Mapping[str, list[float]] = field(default_factory=dict)


@dataclass
class KeyEntry:
    hex: Hex | None  # as the book numbers it
    name: str
    lines: list[str] = field(default_factory=list)
    lettered: bool = False
    is_aside: bool = False  # it comes before the first entry, or heads a region
    facts: dict[str, Any] = field(default_factory=dict)  # those of its page's other fields that the file gives
    pictures: list[KeyPicture] = field(default_factory=list)
    pieces: list[dict[str, str]] = field(default_factory=list)  # prepared fights and hoards
    needs_a_hex: bool = False
    # If Naus wrote it: its map's name, and the digest of the page as it was then.
    map: str = ""
    saved: str = ""

    @property
    def number(self) -> str:
        return written(self.hex, self.lettered) if self.hex else ""

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    @property
    def rooms(self) -> list[str]:
        """Their numbers. The rows of a roll table are not rooms."""
        return [room.number for room in rooms_in(self.text)]


@dataclass(frozen=True)
class _Title:
    place: int  # among the lines
    level: int  # of a Markdown heading, or else 0
    hex: Hex | None
    name: str
    rest: str = ""  # the text that follows on its line
    lettered: bool = False


def read_key(source: Source) -> list[KeyEntry]:
    entries = [entry for entry in read_sections(source) if not entry.is_aside]
    return entries or [KeyEntry(None, source.name, source.text.split("\n"))]


def read_sections(source: Source) -> list[KeyEntry]:
    """Its entries, and the asides between them, so that none of its text is lost."""
    if source.workbook:
        raise RefusalError("Line 1: this is not plain text or Markdown. Copy its text into a file that is.")
    at_most(source.text.count("\n"), MOST_KEY_LINES, "lines")
    lines = _with_marked_headings(source.text.split("\n"))
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), 0):
        raise at_line(long, f"a line is at most {LONGEST_LINE:,} characters.")
    if not source.text.strip():
        raise RefusalError("Line 1: there is no text here.")
    titles = [title for place in range(len(lines)) if (title := _title(lines, place))]
    titles = _that_begin_entries(_of_one_numbering(_without_contents(lines, titles)))
    at_most(len(titles), MOST_ROWS, "entries")
    entries = [KeyEntry(None, source.name, lines[: titles[0].place] if titles else lines, is_aside=bool(titles))]
    for title, following in pairwise([*titles, _Title(len(lines), 0, None, "")]):
        text = [title.rest, *lines[title.place + 1 : following.place]]
        is_aside = not title.hex and _heads_a_region(title, following)
        entries.append(KeyEntry(title.hex, title.name, text, title.lettered, is_aside))
    return [entry for entry in entries if entry.hex or entry.text]


def keyed_in_prose(source: Source) -> list[KeyEntry]:
    """Its keyed hexes, if they have text under them as no map's or table's rows have. Otherwise none."""
    if source.workbook or source.text.count("\n") > MOST_KEY_LINES or not _SURELY_A_TITLE.search(source.text):
        return []
    try:
        keyed = [entry for entry in read_sections(source) if entry.hex]
    except RefusalError:
        return []
    is_prose = 2 * sum(bool(re.search(r"[a-z]{2} [a-z]+.*[.!?]", entry.text[:2000])) for entry in keyed) >= len(keyed)
    return keyed if is_prose else []


def entry_called(title: str) -> KeyEntry:
    """One with no text yet, from the name of its file."""
    read = _title([f"# {title}"], 0)
    if read and read.hex:
        return KeyEntry(read.hex, read.name, [read.rest], read.lettered)
    return KeyEntry(None, title[:LONGEST_NAME])


def _with_marked_headings(lines: list[str]) -> list[str]:
    """A heading may be underlined instead."""
    for place, line in enumerate(lines[1:], 1):
        above = lines[place - 1].strip()
        stands_alone = place == 1 or not lines[place - 2].strip()
        if _UNDERLINE.fullmatch(line) and stands_alone and _is_a_name(above) and above[0].isalnum():
            lines[place - 1], lines[place] = f"{'#' if line[0] == '=' else '##'} {above}", ""
    return lines


def _without_contents(lines: list[str], titles: list[_Title]) -> list[_Title]:
    """A table of contents or an index is a run of titles with nothing between, which the book has again elsewhere."""
    listed = set()
    for title, following in pairwise(title for title in titles if title.hex):
        if not (title.rest or any(map(str.strip, lines[title.place + 1 : following.place]))):
            listed.add(title)
            if not title.level and _ENDS_IN_A_PAGE.search(following.name):
                listed.add(following)
    keyed = {title.hex for title in titles if title not in listed}
    return [title for title in titles if title not in listed or title.level or title.hex not in keyed]


def _of_one_numbering(titles: list[_Title]) -> list[_Title]:
    """In a book that numbers its hexes, "B3: Cells" is a room."""
    lettered, numbered = ([each for each in titles if each.hex and each.lettered == way] for way in (True, False))
    has_numbers = any(title.level for title in numbered) or len(numbered) * 4 > len(lettered)
    others = set(lettered if has_numbers else numbered)
    return [title for title in titles if title not in others]


def _title(lines: list[str], place: int) -> _Title | None:
    line, level, rest = lines[place].strip(), 0, ""
    if heading := _HEADING.fullmatch(line[: 3 * LONGEST_NAME]):
        level, line = len(heading[1]), heading[2]
    elif bold := _BOLD_LEAD.fullmatch(line):
        line, rest = bold[2], bold[3].lstrip(" :.–—-")
    set_off = bool(level or line != lines[place].strip())
    line = line.replace("*", "").strip()
    if _LEADERS.search(line):
        return None
    for pattern in _TITLES:
        if not (found := pattern.fullmatch(line)):
            continue
        name = found["name"]
        if not set_off:
            if not _stands_apart(lines, place, found):
                continue
            name, rest = _name_and_text(name)
        elif not name and _is_a_name(rest):
            name, rest = rest, ""
        number = found["number"]
        return _Title(place, level, read_number(number), name.strip(" .:")[:LONGEST_NAME], rest, number[0].isalpha())
    return _Title(place, level, None, line[:LONGEST_NAME]) if level and not room_number(lines[place]) else None


def _stands_apart(lines: list[str], place: int, found: re.Match[str]) -> bool:
    """Whether a bare line is a title, and not wrapped prose that happens to begin or end with a number."""
    before, name = lines[place - 1].strip() if place else "", found["name"]
    runs_on = len(before) > LONGEST_NAME // 2 and (before[-1].isalpha() or before[-1] == ",")
    is_surely_a_hex = found.start("name") > 0 and not re.match("[1-9][0-9]{3} ", found[0])
    return not (runs_on or name[:1].islower()) and (is_surely_a_hex or not name or _is_a_name(name))


def _name_and_text(words: str) -> tuple[str, str]:
    """An entry may be all on one line: its name, a stop, and then its text."""
    name, *text = re.split(r"[.:] | [–—-] ", words, maxsplit=1)
    return (name, "".join(text)) if _is_a_name(name) else ("", words)


def _is_a_name(words: str) -> bool:
    return 0 < len(words.split()) <= 6 and not words.endswith((".", ","))


def _that_begin_entries(titles: list[_Title]) -> list[_Title]:
    """A heading that is deeper than its entry's own is part of the text."""
    keyed = [title.level for title in titles if title.hex]
    levels = [title.level for title in titles]
    if keyed:
        deepest = max(keyed) or 6
    else:
        has_one_title = levels.count(min(levels, default=0)) == 1 and len(levels) > 2
        deepest = sorted(levels)[has_one_title] if levels else 0
    return [title for title in titles if title.hex or title.level <= deepest]


def _heads_a_region(title: _Title, following: _Title) -> bool:
    return following.level > title.level or bool(following.hex and not following.level)
