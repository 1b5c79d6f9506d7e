"""Rumour tables, whose rows end or begin with a mark such as "(T)" that the players must not see."""

import re
from collections.abc import Sequence

TRUTHS = {"true": "True", "partly": "Partly true", "false": "False"}

_VERDICT = (
    r"(?P<partly>P|PT|T ?/ ?F|(?i:part(?:ly|ially)?(?: true)?|half[- ]true|mostly (?:true|false)))"
    r"|(?P<true>T|(?i:true))"
    r"|(?P<false>F|(?i:false|untrue|a lie|lie))"
)
_MARKS = (
    re.compile(rf"[*_]*[(\[] ?(?:{_VERDICT})\.?(?: ?[,:;.–—-] ?[^)\]]*| but [^)\]]*)? ?[)\]][*_]*"),
    re.compile(rf"^(?:{_VERDICT}) ?(?::|[–—-] )"),
    re.compile(rf"(?:;| [–—-]|(?<=[.!?”])) (?:{_VERDICT})\.?$"),  # after the stop, or from a column of its own
    re.compile(rf"^(?:{_VERDICT});"),
)
_NAME = re.compile(r"rumou?r|gossip|hearsay", re.I)


def read_rumour(row: str) -> tuple[str, str, str]:
    """Its words, whether it is true, and the mark as it was written. The last two are blank if it has none."""
    for place, mark in enumerate(_MARKS):
        if found := mark.search(row):
            truth = next(key for key in TRUTHS if found[key])
            before, after = row[: found.start()].strip(), row[found.end() :].strip()
            # What follows a mark in the middle of a row is the referee's gloss on it.
            is_glossed = place == 0 and before and after.strip(".")
            return before if is_glossed else f"{before}{after}", truth, row[found.start() :] if is_glossed else found[0]
    return row, "", ""


def is_of_rumours(name: str, rows: Sequence[str]) -> bool:
    """By its name, or by marks on most of its rows. One "(F)" alone may be a kind of treasure."""
    return bool(_NAME.search(name)) or 2 * sum(bool(read_rumour(row)[1]) for row in rows) > len(rows)
