"""A key as books print it: entries under hex numbers, with numbered rooms inside."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from campaign.rules.refusal import RefusalError
from material.rules.files import Source
from material.rules.limits import LONGEST_LINE, MOST_LINES, MOST_ROWS, at_line, at_most
from voyages.rules.hexes import Hex
from voyages.rules.rooms import room_number, rooms_in

LONGEST_NAME = 80
_NUMBER = r"(?P<number>[0-9]{2}\.?[0-9]{2}|[0-9]{3}\.[0-9]{3})(?!\w)"
_LETTERED = r"(?P<number>[A-Z][0-9]{1,2})(?= ?[:.–—-]\s)"
_TITLES = (
    re.compile(rf"(?:(?i:hex) )?{_NUMBER}[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"(?:(?i:hex) )?{_LETTERED}[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"(?P<name>.{{1,{LONGEST_NAME}}}?) \((?:(?i:hex) )?{_NUMBER}\)[:.]?"),
)
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_BOLD_LEAD = re.compile(r"(\*\*|__)(.+?)\1(.*)")


@dataclass
class KeyEntry:
    hex: Hex | None
    name: str
    lines: list[str] = field(default_factory=list)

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


def read_key(source: Source) -> list[KeyEntry]:
    if source.workbook:
        raise RefusalError("Line 1: this is not plain text or Markdown. Copy its text into a file that is.")
    lines = source.text.split("\n")
    at_most(len(lines), MOST_LINES, "lines")
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), 0):
        raise at_line(long, f"a line is at most {LONGEST_LINE:,} characters.")
    if not source.text.strip():
        raise RefusalError("Line 1: there is no text here.")
    titles = _that_begin_entries([title for place in range(len(lines)) if (title := _title(lines, place))])
    at_most(len(titles), MOST_ROWS, "entries")
    if not titles:
        return [KeyEntry(None, source.name, lines)]
    entries = []
    for title, following in pairwise([*titles, _Title(len(lines), 0, None, "")]):
        entry = KeyEntry(title.hex, title.name, [title.rest, *lines[title.place + 1 : following.place]])
        if title.hex or (entry.text and not _heads_a_region(title, following)):
            entries.append(entry)
    return entries or [KeyEntry(None, source.name, lines)]


def _title(lines: list[str], place: int) -> _Title | None:
    line, level, rest = lines[place].strip(), 0, ""
    if heading := _HEADING.fullmatch(line[: 3 * LONGEST_NAME]):
        level, line = len(heading[1]), heading[2]
    elif bold := _BOLD_LEAD.fullmatch(line):
        line, rest = bold[2], bold[3].lstrip(" :.–—-")
    set_off = bool(level or line != lines[place].strip())
    line = line.replace("*", "").strip()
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
        return _Title(place, level, _hex(found["number"]), name.strip(" .:")[:LONGEST_NAME], rest)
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


def _hex(number: str) -> Hex:
    if number[0].isalpha():
        return Hex(ord(number[0]) - ord("A") + 1, int(number[1:]))
    digits = number.replace(".", "")
    half = len(digits) // 2
    return Hex(int(digits[:half]), int(digits[half:]))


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
