"""A key as books print it: entries under hex numbers, with numbered rooms inside."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from campaign.rules.refusal import RefusalError
from material.rules.entry_titles import LONGEST_NAME as LONGEST_NAME
from material.rules.entry_titles import Title, title_at, titles_in, with_marked_headings
from material.rules.files import Source
from material.rules.limits import LONGEST_LINE, MOST_KEY_LINES, MOST_ROWS, at_line, at_most
from voyages.rules.hexes import Hex
from voyages.rules.numbering import written
from voyages.rules.rooms import rooms_in

_SURELY_A_TITLE = re.compile(
    r"(?m)^(?:#+ |\*\*)?(?:[Hh]ex )?(?:[0-9]{2}\.?[0-9]{2}|[A-Z][0-9]+:)[ \xa0:.–—-]+[A-Z]|\([0-9.]{5}\)\W*$"
)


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


def read_sections(source: Source) -> list[KeyEntry]:
    """Its entries, and the asides between them, so that none of its text is lost."""
    if source.workbook:
        raise RefusalError("Line 1: this is not plain text or Markdown. Copy its text into a file that is.")
    at_most(source.text.count("\n"), MOST_KEY_LINES, "lines")
    lines = with_marked_headings(source.text.split("\n"))
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), 0):
        raise at_line(long, f"a line is at most {LONGEST_LINE:,} characters.")
    if not source.text.strip():
        raise RefusalError("Line 1: there is no text here.")
    titles = titles_in(lines)
    at_most(len(titles), MOST_ROWS, "entries")
    entries = [KeyEntry(None, source.name, lines[: titles[0].place] if titles else lines, is_aside=bool(titles))]
    for title, following in pairwise([*titles, Title(len(lines), 0, None, "")]):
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
    read = title_at([f"# {title}"], 0)
    if read and read.hex:
        return KeyEntry(read.hex, read.name, [read.rest], read.lettered)
    return KeyEntry(None, title[:LONGEST_NAME])


def _heads_a_region(title: Title, following: Title) -> bool:
    return following.level > title.level or bool(following.hex and not following.level)
