"""Matching words however they are spelt: in any case, with or without accents, in Greek letters or Latin."""

import re
from itertools import groupby

from campaign.rules.words import folded

LONGEST = 80
MOST_WORDS = 8
# Of a snippet: how many words it has, and how many of them come before the first match.
SNIPPET, LEAD_IN = 36, 10

_GREEK = "a b g d e z e th i k l m n x o p r s s t u ph ch ps o"
_LETTERS = str.maketrans(dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK.split(), strict=True)))
_SPELLINGS = str.maketrans({"c": "k", "y": "u", "’": "'", "ð": "th", "þ": "th", "æ": "ae", "ø": "o"})


def plain(text: str) -> str:
    """Knossos, Cnossos and Κνωσός all come to the same."""
    return re.sub(r"([a-z])\1+", r"\1", folded(text).translate(_LETTERS).translate(_SPELLINGS))


def words_of(query: str) -> list[str]:
    return [word for each in plain(query[:LONGEST]).split() if (word := each.strip('.,;:!?“”"()'))][:MOST_WORDS]


def matches(words: list[str], *texts: str) -> bool:
    whole = plain(" ".join(texts))
    return all(word in whole for word in words)


def snippet(words: list[str], text: str) -> list[tuple[str, bool]]:
    """A stretch of the text about its first match, in pieces, with whether each one matched."""
    tokens = re.sub(r"[*#|>]+|-{3,}", " ", text.replace("**", "")).split()
    matched = [any(word in plain(token) for word in words) for token in tokens]
    start = max(matched.index(True) - LEAD_IN, 0) if any(matched) else 0
    end = start + SNIPPET
    runs = groupby(zip(tokens[start:end], matched[start:end], strict=True), lambda pair: pair[1])
    pieces = [(" ".join(token for token, _ in run), is_match) for is_match, run in runs]
    before = [("…", False)] if start else []
    after = [("…", False)] if end < len(tokens) else []
    return [*before, *pieces, *after]
