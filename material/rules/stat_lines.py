"""Foes as a book prints them: a name, and then a line such as `2 HD, armour as leather, pincers (d6)`."""

import re
from collections.abc import Container, Iterator

from characters.rules.money import COUNTING
from material.rules.files import Source
from material.rules.titles import bare
from material.rules.workbooks import Cells

HEADER = ["name", "kind", "hd", "hp_bonus", "natural", "note"]
LONGEST_NAME = 50
MOST_WORDS = 5  # of a name

# "AC 7 HD 3" has both forms in it, and means the first.
_HD_FIRST = re.compile(r"\b(?:HD|Hit Dice):? ?(?P<hd>½|1/2|[0-9]{1,2})(?:d8|d6)?(?: ?\+ ?(?P<more>[0-9]{1,2}))?")
_HD_LAST = re.compile(r"(?:^|(?<=[,;:.(–—] )|(?<=\())(?P<hd>½|1/2|[0-9]{1,2})(?:\+(?P<more>[0-9]{1,2}))? ?HD\b")
_STAT = re.compile(r"(?:AC|HP|MV|No|Armou?r|Move(?:ment)?|Morale|Damage|Att(?:acks?)?|Saves?)\b.*[0-9]", re.I)
_LEAD = re.compile(r"([^\W\d][^:.(–—,]*?)(?: \([^()]*\))? ?(?:[:.–—(,]| - |$)")
_WEAPON = re.compile(r"(?:^|[,;/] ?)(?:[0-9]+ )?([a-z][a-z ]{1,30}?) \([0-9]*d[0-9]+", re.I)
_BARE_WEAPON = re.compile(r"(?:[,;/]|attacks?:) ?(?:[0-9]+ )?(?!(?:damage|dmg|no|hp|hd)\b)([a-z]+) [0-9]*d[0-9]+", re.I)
_ANOTHER_STAT = re.compile(r"\b(?:AC|HP|armou?r(?:ed)?|unarmou?red|damage|dmg|morale|[0-9]*d[0-9]+)\b", re.I)
_BOLD_NAME = re.compile(r"(?<=\w)(\*\*|__)(?= [0-9½/+]{1,5} ?HD\b)")
_ARMOUR_LIKE = re.compile(r"\b(?:armou?r(?:ed)?|AC):? (?:as |like )?([a-z]+(?:-[a-z]+)?)", re.I)
_OTHER_WORDS = {
    "chain": "mail",
    "chainmail": "mail",
    "linen": "linothorax",
    "furs": "fur",
    "byrnie": "mail",
    "gambeson": "cloth",
}
_NO_NAMES = {*COUNTING, "a", "an", "stats", "statistics", "each", "all", "they", "he", "she", "it", "otherwise"}


def stat_lines(source: Source) -> Iterator[Cells]:
    """Each as a row under `HEADER`. Another game's armour and damage are not Naus's, so they stay in its note."""
    above = ""
    for number, raw in enumerate(source.text.split("\n"), 1):
        line = _plain(raw)
        found = _HD_FIRST.search(line) or _HD_LAST.search(line)
        if not found:
            above = line.strip(" :") if _is_a_name(line) else above
            continue
        lead = None if _STAT.match(line) else _LEAD.match(line[: found.start()].rstrip())
        name, stats = (lead[1], line[lead.end() :]) if lead and _is_a_name(lead[1]) else (above, line)
        above = ""
        if not name:
            source.warn(f"Line {number} has HD and no name above it, and was left out.")
            continue
        yield number, _cells(name, found, stats)


def foes_in(title: str, text: str) -> Iterator[dict[str, str]]:
    """In a key, where prose speaks of HD too: a stat line has another number, and its name is on it or just above."""
    above = title
    for line in _with_blocks_joined(text) if "HD" in text or "Hit Dice" in text else ():
        found = _HD_FIRST.search(line) or _HD_LAST.search(line)
        if found and _ANOTHER_STAT.search(line):
            before = line[: found.start()].rstrip()
            lead = None if _STAT.match(line) else _LEAD.fullmatch(before)
            name, stats = (lead[1], line[found.start() :]) if lead else (above, line)
            if _is_a_name(name) and _is_a_kind(name) and (lead or not before or _STAT.match(line)):
                yield dict(zip(HEADER, _cells(name, found, stats), strict=True))
        if found:
            above = ""
        elif line and _is_a_name(line):
            above = line.strip(" :")
        elif line and above != title:  # a section's title names its first stat line, however much is said first
            above = ""


def armour_in(stats: str, materials: Container[str]) -> str:
    """Which of the game's materials `armour as leather` names, or blank."""
    words = (word.lower() for word in _ARMOUR_LIKE.findall(stats))
    named = (name for word in words for name in (word, _OTHER_WORDS.get(word, word)))
    return next((name for name in named if name in materials), "")


def _plain(raw: str) -> str:
    """Where only bold type parts a name from its numbers, a colon does instead."""
    return bare(_BOLD_NAME.sub(r"\1:", raw[:1000])).lstrip("#>-* ")


def _with_blocks_joined(text: str) -> list[str]:
    """A stat block may have a line for each number."""
    lines: list[str] = []
    in_a_block = False
    for raw in text.split("\n"):
        line = _plain(raw)
        is_a_stat = len(line) < LONGEST_NAME and bool(_STAT.match(line) or _HD_FIRST.match(line))
        if in_a_block and is_a_stat:
            lines[-1] += f", {line}"
        else:
            lines.append(line)
        in_a_block = is_a_stat
    return lines


def _cells(name: str, found: re.Match[str], stats: str) -> list[str]:
    weapon = _WEAPON.search(stats) or _BARE_WEAPON.search(stats)
    hd = found["hd"] if found["hd"].isdecimal() else "1"  # Naus has no half
    natural = weapon[1].capitalize() if weapon else ""
    return [name, "monster", hd, found["more"] or "0", natural, stats.strip(" :,")]


def _is_a_kind(name: str) -> bool:
    """Not "Five chicks", "A griffon nests here" or "Stats"."""
    return name[0].isupper() and name.split()[0].lower() not in _NO_NAMES


def _is_a_name(line: str) -> bool:
    is_short = 0 < len(line.split()) <= MOST_WORDS and len(line) <= LONGEST_NAME
    return is_short and not (line.endswith(".") or re.search("[0-9]|: ", line))
