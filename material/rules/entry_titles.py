"""Which of a key's lines begin its entries. Prose has numbers too, so a bare line must look like the other titles."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from voyages.rules.hexes import Hex
from voyages.rules.numbering import read_number
from voyages.rules.rooms import room_number

LONGEST_NAME = 80
_NUMBER = r"(?P<number>[0-9]{2}\.?[0-9]{2}|[0-9]{3}\.[0-9]{3})(?!\w|-[0-9]{2}\b)"  # and no date
_LETTERED = r"(?P<number>(?!(?:AC|HD|HP|MV|XP)[0-9])[A-Z]{1,2}[0-9]{1,2})"
_TITLES = (
    re.compile(rf"(?:(?i:hex) )?{_NUMBER}[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"{_LETTERED}(?= ?[:.–—-]\s)[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"(?i:hex) {_LETTERED}(?!\w)[\s:.–—-]*(?P<name>.*)"),
    re.compile(rf"(?P<name>.{{1,{LONGEST_NAME}}}?) \((?:(?i:hex) )?{_NUMBER}\)[:.]?"),
)
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,}) *")
_LEADERS = re.compile(r"(?:\. ?){4}\s*[0-9]+$")
_ENDS_IN_A_PAGE = re.compile(r"\s[0-9]+$")
_BOLD_LEAD = re.compile(r"(\*\*|__)(.+?)\1(.*)")
_RUNS_ON = re.compile(r"(?:,|\b(?:of|at|to|in|see|the|an?|and|or|from|near|by|hex|towards?))$")
_SMALL_WORDS = {"of", "the", "and", "a", "an", "on", "by", "with", "under"}
_PARTS_OF_AN_ENTRY = re.compile(r"treasure|rooms|encounters|notes|hooks|secrets?|inhabitants|npcs|description", re.I)


@dataclass(frozen=True)
class Title:
    place: int  # among the lines
    level: int  # of a Markdown heading, or else 0
    hex: Hex | None
    name: str
    rest: str = ""  # the text that follows on its line
    lettered: bool = False
    is_bare: bool = False  # it is neither a heading nor in bold
    is_unsure: bool = False  # its number may be a sum or a year, or its line a mention of the hex


def titles_in(lines: list[str]) -> list[Title]:
    titles = [title for place in range(len(lines)) if (title := title_at(lines, place))]
    return _that_begin_entries(lines, _of_one_numbering(_that_are_sure(_without_contents(lines, titles))))


def with_marked_headings(lines: list[str]) -> list[str]:
    """A heading may be underlined instead."""
    for place, line in enumerate(lines[1:], 1):
        above = lines[place - 1].strip()
        stands_alone = place == 1 or not lines[place - 2].strip()
        if _UNDERLINE.fullmatch(line) and stands_alone and _is_a_name(above) and above[0].isalnum():
            lines[place - 1], lines[place] = f"{'#' if line[0] == '=' else '##'} {above}", ""
    return lines


def _without_contents(lines: list[str], titles: list[Title]) -> list[Title]:
    """A table of contents or an index is a run of titles with nothing between, which the book has again elsewhere."""
    listed = set()
    for title, following in pairwise(title for title in titles if title.hex):
        if not (title.rest or any(map(str.strip, lines[title.place + 1 : following.place]))):
            listed.add(title)
            if not title.level and _ENDS_IN_A_PAGE.search(following.name):
                listed.add(following)
    keyed = {title.hex for title in titles if title not in listed}
    return [title for title in titles if title not in listed or title.level or title.hex not in keyed]


def _of_one_numbering(titles: list[Title]) -> list[Title]:
    """In a book that numbers its hexes, "B3: Cells" is a room."""
    lettered, numbered = ([each for each in titles if each.hex and each.lettered == way] for way in (True, False))
    has_numbers = any(title.level for title in numbered) or len(numbered) * 4 > len(lettered)
    others = set(lettered if has_numbers else numbered)
    return [title for title in titles if title not in others]


def title_at(lines: list[str], place: int) -> Title | None:
    line, level, rest = lines[place].strip(), 0, ""
    if heading := _HEADING.fullmatch(line[: 3 * LONGEST_NAME]):
        level, line = len(heading[1]), heading[2]
    elif bold := _BOLD_LEAD.fullmatch(line):
        line, rest = bold[2], bold[3].lstrip(" :.–—-")
    is_bare = not level and line == lines[place].strip()
    line = line.replace("*", "").strip()
    if _LEADERS.search(line):
        return None
    for found in filter(None, (pattern.fullmatch(line) for pattern in _TITLES)):
        name, number = found["name"], found["number"]
        may_be_a_sum, is_named_first = (
            bool(re.match("[1-9][0-9]{3}\\b", line)),
            found.start("number") > found.start("name"),
        )
        if not level and (name[:1].islower() or (may_be_a_sum and not name and rest[:1].islower())):
            continue
        if is_bare and not _stands_apart(lines, place, name, may_be_a_sum, is_named_first):
            continue
        if is_bare:
            name, rest = _name_and_text(name)
        elif not name and _is_a_name(rest):
            name, rest = rest, ""
        is_unsure = not level and (may_be_a_sum or is_named_first)
        name = name.strip(" .:")[:LONGEST_NAME]
        return Title(place, level, read_number(number), name, rest, number[0].isalpha(), is_bare, is_unsure)
    return Title(place, level, None, line[:LONGEST_NAME]) if level and not room_number(lines[place]) else None


def _stands_apart(lines: list[str], place: int, name: str, may_be_a_sum: bool, is_named_first: bool) -> bool:
    """Whether a bare line is a title, and not wrapped prose that happens to begin or end with a number."""
    before = lines[place - 1].strip() if place else ""
    is_long = len(before) > LONGEST_NAME // 2
    if is_long and (_RUNS_ON.search(before) or (before[-1].isalpha() and not _is_a_name(name))):
        return False
    if is_named_first:
        return _is_capitalised(name) and name[0].isalnum() and ":" not in name
    return not (may_be_a_sum and name) or bool(_name_and_text(name)[0])


def _name_and_text(words: str) -> tuple[str, str]:
    """An entry may be all on one line: its name, a stop, and then its text."""
    name, *text = re.split(r"(?<!\bSt)(?<!\bMt)[.:] | [–—-] ", words, maxsplit=1)
    return (name, "".join(text)) if _is_a_name(name) else ("", words)


def _is_a_name(words: str) -> bool:
    is_short = len(words.split()) <= 6 or (len(words) <= LONGEST_NAME and _is_capitalised(words))
    return bool(words.split()) and is_short and not words.endswith((".", ","))


def _is_capitalised(words: str) -> bool:
    return all(word in _SMALL_WORDS or not word[0].islower() for word in words.split())


def _that_are_sure(titles: list[Title]) -> list[Title]:
    """In a book that sets its titles off, a line that is not so set and may be prose is prose."""
    sure = [title for title in titles if title.hex and not title.is_unsure]
    if not sure:
        return titles
    styles = {(bool(title.level), title.is_bare) for title in sure}
    return [title for title in titles if not title.is_unsure or (False, title.is_bare) in styles]


def _that_begin_entries(lines: list[str], titles: list[Title]) -> list[Title]:
    """A heading that is deeper than its entry's own is part of the text."""
    keyed = [title.level for title in titles if title.hex]
    levels = [title.level for title in titles]
    if keyed:
        deepest = max(keyed) or 6
    else:
        has_one_title = levels.count(min(levels, default=0)) == 1 and len(levels) > 2
        deepest = sorted(levels)[has_one_title] if levels else 0
    titles = [title for title in titles if title.hex or title.level <= deepest]
    met, beginning = Counter(title.name.lower() for title in titles if not title.hex), list[Title]()
    last_hex = max((title.place for title in titles if title.hex), default=0)
    for title, following in pairwise([*titles, Title(len(lines), 0, None, "")]):
        if beginning and beginning[-1].hex and not title.hex:
            is_usual = met[title.name.lower()] > 1 or (
                title.place < last_hex and _PARTS_OF_AN_ENTRY.fullmatch(title.name)
            )
            has_rooms = any(
                line.startswith(("**", "Room")) and room_number(line) for line in lines[title.place : following.place]
            )
            if is_usual or (has_rooms and not beginning[-1].level):
                continue
        beginning.append(title)
    return beginning
