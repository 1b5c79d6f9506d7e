"""Keeping two sets of changes to one thing: the referee's, and a newer file's."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

MOST_COMPARED = 100
LONG_TEXTS = ("secret", "about", "public", "text")

_Edit = tuple[int, int, tuple[str, ...]]  # the paragraphs from and up to which, and what stands there instead


def merged_fields(
    base: Mapping[str, Any], ours: Mapping[str, Any], theirs: Mapping[str, Any], theirs_win: bool = False
) -> tuple[dict[str, Any], list[str]]:
    """What to change in ours; and the fields in which both changed the same thing."""
    changes, clashes = {}, []
    for name, new in theirs.items():
        if new == ours[name] or (name in base and new == base[name]):
            continue
        if name in base and ours[name] == base[name]:
            value, clashed = new, False
        elif name in base and name in LONG_TEXTS:
            value, clashed = merged(base[name], ours[name], new, theirs_win)
        else:
            value, clashed = new if theirs_win else ours[name], True
        if value != ours[name]:
            changes[name] = value
        if clashed:
            clashes.append(name)
    return changes, clashes


def merged(base: str, ours: str, theirs: str, theirs_win: bool = False) -> tuple[str, bool]:
    """The text with both sets of edits, and whether any paragraph was changed by both."""
    paragraphs = _paragraphs(base)
    own, other = _edits(paragraphs, ours), _edits(paragraphs, theirs)
    first, second = (other, own) if theirs_win else (own, other)
    touched = {place for start, end, _ in first for place in range(start, end)}
    second = [edit for edit in second if edit not in first]
    fitting = [edit for edit in second if touched.isdisjoint(range(*edit[:2]))]
    kept, place = list[str](), 0
    for start, end, instead in sorted([*first, *fitting], key=lambda edit: edit[:2]):
        kept += [*paragraphs[place:start], *instead]
        place = max(place, end)
    return "".join([*kept, *paragraphs[place:]]).strip(), len(fitting) < len(second)


def _paragraphs(text: str) -> list[str]:
    return re.findall(r"[^\n]+\n+", f"{text.strip()}\n\n")


def _edits(base: list[str], text: str) -> list[_Edit]:
    """Each changes one paragraph or adds some, so that each may clash by itself."""
    now = _paragraphs(text)
    edits: list[_Edit] = []
    for kind, start, end, first, last in SequenceMatcher(None, base, now).get_opcodes():
        if kind == "equal":
            continue
        for place in range(start, end):
            # Its rewording is the likest of those that leave one for each paragraph after it.
            choices = range(first, min(max(last - (end - place - 1), first + 1), last, first + MOST_COMPARED))
            match = max(choices, key=lambda each: (_likeness(base[place], now[each]), each), default=None)
            edits += [(place, place, tuple(now[first:match]))] if match and match > first else []
            edits.append((place, place + 1, () if match is None else (now[match],)))
            first = first if match is None else match + 1
        edits += [(end, end, tuple(now[first:last]))] if first < last else []
    return edits


def _likeness(one: str, other: str) -> float:
    words, others = set(one.split()), set(other.split())
    return len(words & others) / (len(words | others) or 1)
