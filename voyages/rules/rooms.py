"""A site's numbered paragraphs are its rooms, and the numbers and names in each are its exits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from campaign.rules.finders import Names
from campaign.rules.prose import unbracketed
from campaign.rules.spans import Target, word_after
from campaign.rules.written_tables import with_tables_ruled

LONGEST_NAME = 80
LONGEST_NUMBER = 4
# The most words in a name: one that is plain, and one in bold or in a heading.
MOST_PLAIN_WORDS, MOST_WORDS = 4, 8

_ROOM = re.compile(
    r"(?:[-*] )?(?P<set_off>#+ |\*\*|__)?[*_]*(?P<called>(?:room|area) )?"
    r"(?P<number>[0-9]{1,3}[a-z]?|(?-i:[A-Z])[0-9]{1,3})(?P<range>[-–][0-9]{1,3}(?=[.:)]))?"
    r"(?:(?P<alone>[.:)*_]*$)|(?P<stop>[.:)]| [–—-])?[*_]*[.:]? (?P<first>\S))",
    re.I,
)
_HEADING = re.compile(r"(#{1,6}) ")
_END_OF_A_NAME = re.compile(r"(?<!\bSt)(?<!\bMt)\. |: | [–—-] | (?=\()")
# What a numbered list may stand under, and be no list of rooms.
_OTHER_LISTS = re.compile(r"\b(?:rumou?r|note|hook|encounter|clue|secret|faction|treasure|npc|event)s?\W*$", re.I)
_OF_ROOMS = re.compile(r"room|area|key|chamber|level|floor|cave|inside|within|below|location|secret:", re.I)
_NUMBER = r"(?:[0-9]{1,3}[a-z]?|[a-z][0-9]{1,3})(?![\w%'′]|[.,:/–-][0-9])"
_CALLED = r"(?:(?:rooms?|areas?) |#)"
_EXITS = re.compile(
    rf"(?:(?<![0-9] )\b(?:to|into|onto|see|from|towards?|exits?:?|joins)\s+{_CALLED}?"
    r"|\b(?:rooms?|areas?) |#|(?:→|->) ?)"
    rf"(?P<listed>{_NUMBER}(?:(?:,? and |,? or |, ?){_CALLED}?{_NUMBER})*)"
    rf"|(?:(?<![^su]s )|(?<=stairs )|(?<=steps )|(?<=doors ))\((?P<bracketed>{_NUMBER})\)",  # not "skeletons (5)"
    re.I,
)
# What may follow the number of a room. Any other word means that it was counting something.
_AFTER_AN_EXIT = {
    *("", "and", "or", "but", "is", "are", "by", "via", "through", "in", "on", "at", "if", "when", "which", "where"),
    *("lies", "with", "for", "beyond", "below", "above", "after", "behind", "unless", "only", "once", "to", "the"),
    *("north", "south", "east", "west", "up", "down", "left", "right", "ahead"),
}


@dataclass(frozen=True)
class Room:
    """With no number it is a stretch of the key that lies outside any room."""

    number: str
    name: str = ""
    text: str = ""  # without its number and name
    exits: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.label}. {self.name}" if self.name else f"Room {self.label}"

    @property
    def label(self) -> str:
        return label_of(self.number)

    @property
    def exit_labels(self) -> list[str]:
        return [label_of(number) for number in self.exits]


def label_of(number: str) -> str:
    return number.capitalize()


def room_number(line: str) -> str:
    """A bare number must stand alone, since "3 wolves sleep here" begins with one too."""
    found = _ROOM.match(line.strip())
    if not found:
        return ""
    number = found["number"].lower()
    is_named = (found["set_off"] or not number.isdecimal()) and (found["first"] or "").isupper()
    return number if found["called"] or found["stop"] or found["alone"] is not None or is_named else ""


def rooms_in(text: str) -> list[Room]:
    return [part for part in parts_of(text) if part.number]


@lru_cache(maxsize=64)
def parts_of(text: str) -> tuple[Room, ...]:
    """The whole key in order: its rooms, and what lies before, between and after them."""
    reader = _Reader()
    for line in with_tables_ruled(text.replace("\r\n", "\n")).split("\n"):  # the rows of a roll table are not rooms
        reader.read(line)
    parts = [_part(number, lines) for number, lines in reader.stretches]
    return tuple(_with_exits([part for part in parts if part.number or part.text]))


class _Reader:
    """Sorts a key's lines into rooms, and the stretches between them."""

    def __init__(self) -> None:
        self.stretches: list[tuple[str, list[str]]] = [("", [])]
        self.used: set[str] = set()
        self.level = ""  # a letter for the rooms of a later level, whose numbers begin again
        self.depth = 0  # of the present room's heading, if it has one
        self.indent = 0  # of its number
        self.listed = 0  # the last number of a list that is not of rooms
        self.before = ""  # the last line with anything on it
        self.gap = False  # whether a blank line has come since

    def read(self, line: str) -> None:
        heading = _HEADING.match(line)
        depth = len(heading[1]) if heading else 0
        if number := self._room_begun_by(line):
            self.used.add(number)
            self.depth, self.indent, self.listed = depth, _indent(line), 0
            self.stretches.append((number, []))
        elif depth and self.room and not 0 < self.depth < depth:
            self.stretches.append(("", []))
        self.stretches[-1][1].append(line)
        self.before, self.gap = line.strip() or self.before, not line.strip()

    @property
    def room(self) -> str:
        return self.stretches[-1][0]

    def _room_begun_by(self, line: str) -> str:
        number, found = room_number(line), _ROOM.match(line.strip())
        if not (number and found) or (found["range"] and not self.room):
            return ""
        is_plain = number.isdecimal() and not (found["set_off"] or found["called"])
        if is_plain and self._is_listed(int(number), line):
            self.listed = int(number)
            return ""
        if number[0].isalpha():
            return "" if number in self.used else number
        if self.level + number in self.used and not self.room and self.level != "z":
            self.level = chr(ord(self.level or "a") + 1)
        number = self.level + number
        return "" if number in self.used or len(number) > LONGEST_NUMBER else number

    def _is_listed(self, number: int, line: str) -> bool:
        """Whether it is an item of some other list: of jars in a room, say, or of things to remember."""
        if self.listed and number == self.listed + 1 and not (self.gap and self.room):
            return True
        if self.room:
            return _indent(line) > self.indent + 1 or f"{self.level}{number}" in self.used
        label = self.before.strip("#*_ ")
        is_a_label = label.endswith(":") and len(label.split()) <= MOST_PLAIN_WORDS
        if is_a_label:
            return not _OF_ROOMS.search(label)
        return len(label.split()) <= MOST_PLAIN_WORDS and not label.endswith(".") and bool(_OTHER_LISTS.search(label))


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _part(number: str, lines: list[str]) -> Room:
    if not number:
        return Room("", text="\n".join(lines).strip())
    name, rest = _name_and_rest(lines[0].strip())
    return Room(number, unbracketed(name).strip(" .:*_#"), "\n".join([rest, *lines[1:]]).strip())


def _name_and_rest(line: str) -> tuple[str, str]:
    """The players are told a room's name, so words are taken for one only if they are few and count nothing."""
    found = _ROOM.match(line)
    if not found or not found["first"]:
        return "", ""
    lead, words = line[: found.start("first")].removeprefix("* "), line[found.start("first") :]
    title, after = _set_off(lead, words)
    name, *rest = _END_OF_A_NAME.split(title or words, maxsplit=1)
    is_a_sentence = not (title or rest) and name.endswith((".", ",", "!"))
    is_short = len(name.split()) <= (MOST_WORDS if title else MOST_PLAIN_WORDS) and len(name) <= LONGEST_NAME
    says_more = re.search(r"[0-9;]" if title else r"[0-9*;,]", name)
    if is_a_sentence or says_more or not is_short:
        return "", f"{title}{after}" if title else words
    return name, f"{''.join(rest)}{after}".lstrip(" .:–—-")


def _set_off(lead: str, words: str) -> tuple[str, str]:
    """The words that are a heading or in bold, and those that follow them."""
    if lead.startswith("#"):
        return words.replace("**", "").rstrip("# "), ""
    for mark in ("**", "__"):
        is_open = lead.count(mark) % 2 or words.startswith(mark)
        title, closed, after = words.removeprefix(mark).partition(mark)
        if is_open and closed:
            return title, after
    return "", ""


def _with_exits(parts: Sequence[Room]) -> Iterator[Room]:
    """A way leads back as well. A room that names none and that none names lies between its neighbours in the key."""
    rooms = [part for part in parts if part.number]
    numbers = [room.number for room in rooms]
    names = Names(Target(room.name, "", room.number) for room in rooms if room.name)
    named = (
        (room.number, _on_the_level_of(room, other, numbers)) for room in rooms for other in _named_by(room, names)
    )
    ways = {way for way in named if way[1] in numbers}
    joined = {number for way in ways if way[0] != way[1] for number in way}
    ways |= {pair for pair in pairwise(numbers) if not joined.issuperset(pair)}
    for part in parts:
        exits = (other for other in numbers if (part.number, other) in ways or (other, part.number) in ways)
        yield replace(part, exits=tuple(other for other in exits if other != part.number))


def _on_the_level_of(room: Room, other: str, numbers: Sequence[str]) -> str:
    """In room B1, "to 2" means B2."""
    level = room.number[0] if room.number[0].isalpha() else ""
    return level + other if level + other in numbers else other


def _named_by(room: Room, names: Names) -> Iterator[str]:
    text = " ".join(re.sub("[*_]", "", unbracketed(room.text)).split())
    for found in _EXITS.finditer(text):
        numbers = re.findall(rf"\b{_NUMBER}", (found["listed"] or found["bracketed"]).lower())
        is_called = re.search(_CALLED, found[0], re.I) and len(numbers) == 1
        counts_something = found["listed"] and not is_called and word_after(text, found.end()) not in _AFTER_AN_EXIT
        yield from numbers[:-1] if counts_something else numbers
    yield from (span.target.uid for span in names(text) if span.target)
