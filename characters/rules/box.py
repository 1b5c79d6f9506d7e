"""Reading "mel -3" and "theano dodge": which words are a hero's name, and what the rest ask for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign.rules.words import folded
from characters.rules.saves import MOST_MODIFIER

SHORTEST = 2  # letters of a name
LITTLE_WORDS = ("the", "an", "all", "to", "of", "in", "on", "at", "it", "he", "we", "me")  # "the" is not Theano


@dataclass(frozen=True)
class HpChange:
    way: str
    amount: str  # a number, or dice
    reason: str


@dataclass(frozen=True)
class Trial:
    name: str  # of a save or a stat
    number: int | None  # a save's modifier, or a test's dice
    against: str


def without_the_name(name: str, typed: str) -> Iterator[str]:
    """What is left, for each way that the words begin or end with the start of this name."""
    words = re.sub(r"(?<=[^\W\d_])(?=[-+−–][0-9d])", " ", typed).split()
    for cut in range(len(words) - 1, 0, -1):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        if _begins(name, head):
            yield tail
        if _begins(name, tail):
            yield re.sub(r" (?:to|for|from)$", "", head)


def _begins(name: str, typed: str) -> bool:
    is_a_word = typed.lower() in LITTLE_WORDS
    return len(typed) >= SHORTEST and not is_a_word and folded(name).startswith(folded(typed).rstrip(":,"))


def read_hp_change(typed: str) -> HpChange | None:
    found = re.fullmatch(
        r"([-+−–]) ?([0-9]{1,3}|[0-9]{0,2}d[0-9]{1,3}(?:[-+][0-9]{1,2})?)(?: ?hp)?(?: (.+))?", typed, re.I
    )
    if not found or not found[2].strip("0"):
        return None
    return HpChange("regain" if found[1] == "+" else "lose", found[2].lower(), (found[3] or "").removeprefix("from "))


def read_trial(typed: str, names: Iterable[str]) -> Trial | None:
    """A name may be cut to three letters, or end as "dodge" does."""
    found = re.fullmatch(
        r"(?:(?:save|test) (?:vs\.? |versus |of )?)?([a-z]{3,})(?: (?:save|test))?"
        r"(?: ([-+−–]?[0-9]{1,2})(?:d6)?)?(?: (?:vs\.?|against|for) (.+))?",
        typed,
        re.I,
    )
    if not found:
        return None
    word = found[1].lower().removesuffix("e")
    name = next((each for each in names if len(word) > 2 and each.startswith(word)), "")
    number = int(re.sub("[−–]", "-", found[2])) if found[2] else None
    return Trial(name, number, found[3] or "") if name and abs(number or 0) <= MOST_MODIFIER else None
