"""Foes as a book prints them: a name, and then a line such as `2 HD, armour as leather, pincers (d6)`."""

import re
from collections.abc import Iterator

from material.rules.titles import bare
from material.rules.workbooks import Cells

HEADER = ["name", "kind", "hd", "hp_bonus", "natural", "note"]
LONGEST_NAME = 50

_HD = re.compile(
    r"\b(?:HD:? ?(?P<after>[0-9]{1,2})(?:d8|d6)?(?: ?\+ ?(?P<more>[0-9]{1,2}))?"
    r"|(?P<before>[0-9]{1,2})(?:\+(?P<plus>[0-9]{1,2}))? ?HD)\b"
)
_WEAPON = re.compile(r"(?:^|[,;/] ?)(?:[0-9]+ )?([a-z][a-z ]{1,30}?) \([0-9]*d[0-9]+", re.I)


def stat_lines(text: str) -> Iterator[Cells]:
    """Each as a row under `HEADER`. Another game's armour and damage are not Naus's, so they stay in its note."""
    above = ""
    for number, raw in enumerate(text.split("\n"), 1):
        line = bare(raw[:1000]).lstrip("#>-* ")
        found = _HD.search(line)
        if not found:
            above = line if len(line) <= LONGEST_NAME and line and not line.endswith(".") else above
            continue
        lead = re.match(r"([^\W\d][^:.(–—]*?)(?: \([^()]*\))? ?(?:[:.–—(]| - |, |$)", line[: found.start()].rstrip())
        has_a_name = lead and not re.match(r"(?:AC|Armou?r|No)\b", lead[1])
        name, stats = (lead[1], line[lead.end() :]) if lead and has_a_name else (above, line)
        weapon = _WEAPON.search(stats)
        hd, bonus = found["after"] or found["before"], found["more"] or found["plus"] or "0"
        if name:
            natural = weapon[1].capitalize() if weapon else ""
            yield number, [name.strip(" :"), "monster", hd, bonus, natural, stats.strip(" :,")]
        above = ""
