"""A key's parts. Each is a paragraph that begins with its label in bold, or for a room with its number."""

import re
from collections.abc import Mapping

SIGHT, KNOWN, PEOPLE, RULER, TROUBLE, GOD = "At first sight", "Known for", "People", "Ruler", "Trouble", "God"
TRADE, MEANS, LAIR, RUMOURS, STORY, WELCOME = "Trade", "A spell's means", "Lair", "Rumours", "Story", "Welcome"
WEIRD, ALSO, CLUE, TREASURE = "Weird", "Also", "Clue", "Treasure"
TIE = "Tie with "
_ORDER = (SIGHT, KNOWN, PEOPLE, STORY, RULER, TROUBLE, WELCOME, WEIRD, ALSO, CLUE, TREASURE, GOD, TRADE, TIE, MEANS)
_LABEL = re.compile(r"\*\*(?:([0-9]+)\. .*?|(.+?)\.?)\*\*")

Parts = dict[str, str]  # each paragraph, by its label


def part(label: str, text: str) -> Parts:
    return {label: f"**{label}.** {text}"} if text else {}


def label_of(paragraph: str) -> str:
    found = _LABEL.match(paragraph)
    return (found[1] or found[2]) if found else ""


def is_a_room(label: str) -> bool:
    return label.isdecimal()


def name_of(label: str) -> str:
    return f"Room {label}" if is_a_room(label) else label


def emptied(paragraph: str) -> str:
    """What stays of a room with nothing in it. Of any other part, nothing does."""
    heading = _LABEL.match(paragraph)
    if not (heading and heading[1]):
        return ""
    return f"{heading[0]} Empty. {''.join(paragraph.partition('Ways:')[1:])}".strip()


def parts_in(text: str) -> Parts:
    """Of two with one label, the first."""
    return {label_of(each): each for each in reversed(_paragraphs(text)) if label_of(each)}


def in_order(labels: Mapping[str, str]) -> list[str]:
    return sorted(labels, key=_place)


def with_part(text: str, label: str, paragraph: str) -> str:
    """In place of the one with that label, or else where it belongs. A blank one is taken out."""
    paragraphs = _paragraphs(text)
    labels = [label_of(each) for each in paragraphs]
    if label in labels:
        paragraphs[labels.index(label)] = paragraph
    else:
        later = (at for at, other in enumerate(labels) if other and _is_ours(other) and _place(other) > _place(label))
        paragraphs.insert(next(later, len(paragraphs)), paragraph)
    return "\n\n".join(filter(None, paragraphs))


def without(text: str, invented: Mapping[str, str]) -> str:
    """What is left of a key once all that still stands as it was invented is taken out."""
    return "\n\n".join(each for each in _paragraphs(text) if each not in invented.values())


def _paragraphs(text: str) -> list[str]:
    return [each for each in re.split(r"\n[ \t]*\n", text.strip("\n")) if each.strip()]


def _is_ours(label: str) -> bool:
    return label in (*_ORDER, LAIR, RUMOURS) or label.startswith(TIE) or is_a_room(label)


def _place(label: str) -> tuple[int, str]:
    order = (*_ORDER, LAIR, RUMOURS)
    if is_a_room(label):
        return len(order), label.zfill(3)
    known = TIE if label.startswith(TIE) else label
    return (order.index(known) if known in order else 0), label
