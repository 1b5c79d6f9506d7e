"""Rumour tables, whose rows end or begin with a mark such as "(T)" that the players must not see."""

import re
from collections.abc import Sequence

from campaign.rules.written_tables import OF_RUMOURS

TRUTHS = {"true": "True", "partly": "Partly true", "false": "False"}

_SPELLINGS = {
    "partly": r"p|pt|t ?/ ?f|part(?:ly|ially)?(?: true| false)?|half[- ](?:true|truth)|mostly (?:true|false)",
    "true": r"t|true|truth",
    "false": r"f|false|untrue|not true|a lie|lie",
}
_ANSWERS = {"true": "y|yes", "false": "n|no"}  # which mean nothing but in a column of their own
_WORD = "|".join(_SPELLINGS.values())
_CELL = "|".join([_WORD, *_ANSWERS.values()])
# A mark that comes first has the rumour after it.
_LEADING = re.compile(
    rf"[*_]*(?:[(\[] ?(?P<a>{_WORD})[.!?]? ?[)\]]|(?P<b>{_CELL});|(?P<c>{_WORD})[*_]* ?(?:[:.]|[–—-] )"
    r"|(?P<d>(?-i:[TF]))[*_]*(?= (?-i:[A-Z“\"])))[*_]* ?",
    re.I,
)
# Any other has the referee's own words after it.
_FOLLOWING = re.compile(
    rf"[*_]*[(\[] ?(?P<a>{_WORD})(?:[.!?]? ?[)\]]| ?[,:;.–—-]| but )"
    rf"| \[[^\]:]{{1,40}}: (?:(?P<b>{_CELL})\b(?=[\].,;:]| [–—-]))?"  # a column, as live text gives it
    rf"|; (?P<c>{_CELL})(?=[;.]|$)"
    rf"|(?:;| [–-]| ?—|(?<=[.!?”])) ?[*_]*(?P<d>{_WORD})[*_]*(?=[.,;:!]| [–—-]|$)",
    re.I,
)


def read_rumour(row: str) -> tuple[str, str, str]:
    """Its words; whether it is true; and its mark, with whatever else only the referee may read."""
    leading = _LEADING.match(row)
    words = row[leading.end() :] if leading else row
    following = _FOLLOWING.search(words)
    cut = following.start() if following else len(words)
    if leading and leading["b"] and "; " in words[:cut]:  # the columns after the rumour's own
        cut = words.index("; ")
    verdicts = (each for found in (leading, following) if found for each in found.groups() if each)
    rest = words[cut:].strip(" ;")
    stop = "." if re.fullmatch(r"[^)\]]*[)\]]\.", rest) else ""
    return words[:cut].strip() + stop, _truth(next(verdicts, "")), rest


def _truth(verdict: str) -> str:
    spellings = (*_SPELLINGS.items(), *_ANSWERS.items())
    return next((truth for truth, spelt in spellings if re.fullmatch(spelt, verdict, re.I)), "")


def is_of_rumours(name: str, rows: Sequence[str]) -> bool:
    """By its name, or by marks on most of its rows. One "(F)" alone may be a kind of treasure."""
    return bool(OF_RUMOURS.search(name)) or 2 * sum(bool(read_rumour(row)[1]) for row in rows) > len(rows)
