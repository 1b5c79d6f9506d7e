"""Keeping two sets of changes to one thing: the referee's, and a newer file's."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

LONG_TEXTS = ("secret", "about", "public", "text")

_Edit = tuple[int, int, tuple[str, ...]]  # the paragraphs from and up to which, and what stands there instead


def merged_fields(
    base: Mapping[str, Any], ours: Mapping[str, Any], theirs: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """What to change in ours; and the fields that both changed, which are left as ours."""
    changes, clashes = {}, []
    for name, new in theirs.items():
        if new == ours[name] or (name in base and new == base[name]):
            continue
        if name in base and ours[name] == base[name]:
            changes[name] = new
        elif name in base and name in LONG_TEXTS and (both := merged(base[name], ours[name], new)) is not None:
            changes |= {name: both} if both != ours[name] else {}
        else:
            clashes.append(name)
    return changes, clashes


def merged(base: str, ours: str, theirs: str) -> str | None:
    """None if both changed the same paragraph."""
    paragraphs = _paragraphs(base)
    own = _edits(paragraphs, ours)
    edits = [*own, *(edit for edit in _edits(paragraphs, theirs) if edit not in own)]
    kept, place = list[str](), 0
    for start, end, instead in sorted(edits, key=lambda edit: edit[:2]):
        if start < place:
            return None
        kept += [*paragraphs[place:start], *instead]
        place = end
    return "".join([*kept, *paragraphs[place:]]).strip()


def _paragraphs(text: str) -> list[str]:
    return re.findall(r"[^\n]+\n+", f"{text.strip()}\n\n")


def _edits(base: list[str], text: str) -> list[_Edit]:
    now = _paragraphs(text)
    edits: list[_Edit] = []
    for kind, start, end, first, last in SequenceMatcher(None, base, now).get_opcodes():
        if kind == "replace" and end - start == last - first:  # each was reworded, so each may clash by itself
            edits += [(start + n, start + n + 1, (now[first + n],)) for n in range(end - start)]
        elif kind != "equal":
            edits.append((start, end, tuple(now[first:last])))
    return edits
