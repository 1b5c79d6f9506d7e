"""A table's name and dice, from the lines above it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from material.rules.drafts import DICE, dice_in
from material.rules.grids import heading

RESULT_WORDS = {
    "",
    "result",
    "results",
    "encounter",
    "text",
    "entry",
    "outcome",
    "description",
    "effect",
    "name",
    "item",
}


class Title(NamedTuple):
    name: str = ""
    dice: str = ""
    hinted: str = ""


def bare(line: str) -> str:
    """Without Markdown's marks."""
    line = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", re.sub(r"<br ?/?>", " ", line))
    line = re.sub(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)(?<=\S)\1(?![\w*])", r"\2", line)
    return " ".join(re.sub(r"\\([|*_.\[\]#-])", r"\1", line).split())


def is_title(line: str) -> bool:
    return len(line) <= 80 and not line.endswith((".", ",", ";")) and not line[:1].islower() and len(line.split()) < 10


def is_die_line(line: str) -> bool:
    found = DICE.search(line) if len(line) <= 120 else None
    if not found:
        return False
    before, after = line[: found.start()].strip(), line[found.end() :].strip()
    return heading(before) in ("", "roll", "roll a", "dice", "die") or (
        after in ("", ")", "]", ":", "):") and is_title(line)
    )


def read_title(lines: Sequence[str]) -> Title:
    lines = [bare(line).lstrip("#> ") for line in lines if line.strip("#>=-| ")]
    place = next((n for n in reversed(range(len(lines))) if is_die_line(lines[n])), None)
    titles = [line for line in lines[:place] if is_title(line) and not _is_header(line)]
    above = next((line for line in reversed(titles) if not line.endswith(":")), titles[-1] if titles else "").rstrip(
        ":"
    )
    if place is not None and not above:  # the die may come first
        above = next((line for line in lines[place + 1 :] if is_title(line) and not _is_header(line)), "").rstrip(":")
    if place is None:
        return Title(above, "", dice_in(lines[-1]) if lines else "")
    line = lines[place]
    own = "" if re.match(r"roll\b", line, re.I) else without_dice(line)
    # Under a title, `d6 Who is there` is the head of a column.
    column = place and lines[place - 1] == above and re.match(r"\S+ \w", line) and DICE.match(line)
    return Title(above if column or heading(own) in RESULT_WORDS else own, dice_in(line))


def without_dice(line: str) -> str:
    rest = re.sub(r"[(\[] *(?:roll *)?[)\]]", "", DICE.sub("", line, count=1), flags=re.I)
    return " ".join(rest.split()).strip(" -–—:|,;")


def _is_header(line: str) -> bool:
    return set(heading(line).split()) <= {*RESULT_WORDS, "roll", "die", "dice", "range", "#"}
