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
MOST_WORDS_IN_A_PLAIN_NAME = 4

_ROOM = re.compile(
    r"(?P<set_off>#+ |\*\*|__)?[*_]*(?P<called>(?:room|area) )?(?P<number>[0-9]{1,3}[a-z]?)"
    r"(?:(?P<alone>[.:)*_]*$)|(?P<stop>[.:)]| [–—-])?[*_]*[.:]? (?P<first>\S))",
    re.I,
)
_HEADING = re.compile(r"(#{1,6}) ")
_NUMBER = r"[0-9]{1,3}[a-z]?(?![\w%'′]|[.,:/–-][0-9])"
_CALLED = r"(?:(?:rooms?|areas?) |#)"
_EXITS = re.compile(
    rf"(?:(?<![0-9] )\b(?:to|into|onto|see|from|towards?|exits?:?|joins)\s+{_CALLED}?"
    r"|\b(?:rooms?|areas?) |#|(?:→|->) ?)"
    rf"(?P<listed>{_NUMBER}(?:(?:,? and |,? or |, ?){_CALLED}?{_NUMBER})*)"
    rf"|\((?P<bracketed>{_NUMBER})\)",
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
        return f"{self.number}. {self.name}" if self.name else f"Room {self.number}"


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
    parts = [_part(number, lines) for number, lines in _stretches(text)]
    return tuple(_with_exits([part for part in parts if part.number or part.text]))


def _stretches(text: str) -> list[tuple[str, list[str]]]:
    """The rows of a roll table are not rooms, and nor is a list inside a room, whose numbers have been used."""
    stretches: list[tuple[str, list[str]]] = [("", [])]
    used, depth, listing = set[str](), 0, False
    for line in with_tables_ruled(text.replace("\r\n", "\n")).split("\n"):
        number, heading = room_number(line), _HEADING.match(line)
        level = len(heading[1]) if heading else 0
        is_plain = line.lstrip()[:1].isdecimal()
        if number and is_plain and (number in used or (listing and _is_set_off(stretches[-1]))):
            listing, number = True, ""
        if number and number not in used:
            used.add(number)
            depth, listing = level, False
            stretches.append((number, []))
        elif level and stretches[-1][0] and not 0 < depth < level:
            stretches.append(("", []))
        stretches[-1][1].append(line)
    return stretches


def _is_set_off(stretch: tuple[str, list[str]]) -> bool:
    """Whether a room's own number is a heading or in bold, so that a plain one cannot be the next room's."""
    number, lines = stretch
    return bool(number) and not lines[0].lstrip()[:1].isdecimal()


def _part(number: str, lines: list[str]) -> Room:
    if not number:
        return Room("", text="\n".join(lines).strip())
    name, rest = _name_and_rest(lines[0].strip())
    return Room(number, unbracketed(name).strip(" .:*_#")[:LONGEST_NAME], "\n".join([rest, *lines[1:]]).strip())


def _name_and_rest(line: str) -> tuple[str, str]:
    """The players are told a room's name, so plain words are taken for one only if they are few and count nothing."""
    found = _ROOM.match(line)
    if not found or not found["first"]:
        return "", ""
    lead, words = line[: found.start("first")], line[found.start("first") :]
    if lead.startswith("#"):
        return words, ""
    for mark in ("**", "__"):
        inside = words if lead.count(mark) % 2 else words.removeprefix(mark) if words.startswith(mark) else ""
        if mark in inside:
            name, _, rest = inside.partition(mark)
            return name, rest.lstrip(" .:–—-")
    name, *rest_of_it = re.split(r"[.:] | [–—-] ", words, maxsplit=1)
    is_a_title = rest_of_it or not name.endswith((".", ",", "!"))
    if is_a_title and len(name.split()) <= MOST_WORDS_IN_A_PLAIN_NAME and not re.search(r"[0-9*;,]", name):
        return name, "".join(rest_of_it)
    return "", words


def _with_exits(parts: Sequence[Room]) -> Iterator[Room]:
    """A way leads back as well. A room that names none and that none names lies between its neighbours in the key."""
    rooms = [part for part in parts if part.number]
    numbers = [room.number for room in rooms]
    names = Names(Target(room.name, "", room.number) for room in rooms if room.name)
    ways = {(room.number, other) for room in rooms for other in _named_by(room, names) if other in numbers}
    joined = {number for way in ways if way[0] != way[1] for number in way}
    ways |= {pair for pair in pairwise(numbers) if not joined.issuperset(pair)}
    for part in parts:
        exits = (other for other in numbers if (part.number, other) in ways or (other, part.number) in ways)
        yield replace(part, exits=tuple(other for other in exits if other != part.number))


def _named_by(room: Room, names: Names) -> Iterator[str]:
    text = " ".join(re.sub("[*_]", "", unbracketed(room.text)).split())
    for found in _EXITS.finditer(text):
        numbers = re.findall(_NUMBER, (found["listed"] or found["bracketed"]).lower())
        is_called = re.search(_CALLED, found[0], re.I) and len(numbers) == 1
        counts_something = found["listed"] and not is_called and word_after(text, found.end()) not in _AFTER_AN_EXIT
        yield from numbers[:-1] if counts_something else numbers
    yield from (span.target.uid for span in names(text) if span.target)
