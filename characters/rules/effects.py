"""What an effect does to the dice. Every roll gathers its share from a `Burden`, so an effect needs no code there."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign.rules.dice import UNSEEN, UNTOLD, Cause, Modifier
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_data
from campaign.rules.words import folded, listed, signed
from characters.rules.states import BANES, STATES

TO_HIT, DAMAGE, ARMOUR, INITIATIVE = "to hit", "damage", "armour", "initiative"
SAVES, TESTS, MORALE, REACTION = "saves", "tests", "morale", "reaction"
HP_A_ROUND, HP_A_DAY = "hp a round", "hp a day"
TO_BE_HIT, HEALING = "to be hit", "magical healing"
# Besides these, each of a game's saves and stats is a key.
WORDS = {
    TO_HIT: "to hit",
    DAMAGE: "damage",
    ARMOUR: "armour",
    INITIATIVE: "initiative",
    SAVES: "saves",
    TESTS: "tests",
    MORALE: "Morale",
    REACTION: "Reaction",
    HP_A_ROUND: "HP a round",
    HP_A_DAY: "HP a day",
    TO_BE_HIT: "to be hit",
    HEALING: "magical healing",
}
GREATEST = 99
MOST_CHANGES = 12

# How much the players learn of it.
OPEN, BY_NUMBER, BY_OUTCOME = "open", "number", "outcome"
SECRECY = {OPEN: "Everything", BY_NUMBER: "“Something unseen”, and the number", BY_OUTCOME: "Only how a roll turns out"}

_ALSO_WRITTEN = {
    "hit": TO_HIT,
    "to-hit": TO_HIT,
    "attack": TO_HIT,
    "attacks": TO_HIT,
    "armor": ARMOUR,
    "save": SAVES,
    "saving throws": SAVES,
    "test": TESTS,
    "dodge": "dodging",
}
_NUMBER = re.compile(r"(?<!\w)([-+]?) ?([0-9]{1,3})(?:(?=hp)|\b)")


class Change(NamedTuple):
    key: str
    by: int
    against: str = ""  # for a save, or for being hit: the only kind of peril that it counts against

    def __str__(self) -> str:
        if self.key in STATES:
            return self.key
        words = f"{signed(self.by)} {WORDS.get(self.key, self.key.capitalize())}"
        return f"{words} against {self.against}" if self.against else words

    def counts_against(self, peril: str) -> bool:
        """A change against poison counts against "the poisoned cup", and one against gazes against "a gaze"."""
        return not self.against or bool(re.search(rf"\b{re.escape(self.against.removesuffix('s'))}", folded(peril)))


@dataclass(frozen=True)
class Influence:
    """One effect, as the dice feel it."""

    name: str
    changes: tuple[Change, ...]
    secrecy: str = OPEN
    uid: str = ""
    once: bool = False  # it is spent by the first roll that it changes
    rounds: int | None = None  # left, for whatever looks ahead in a fight
    maker: str = ""  # the id of the spell, ward or relic that it comes from

    @property
    def cause(self) -> Cause:
        shown = {OPEN: self.name, BY_NUMBER: UNSEEN, BY_OUTCOME: UNTOLD}[self.secrecy]
        return Cause(shown, self.name, self.uid)


class Burden(tuple[Influence, ...]):
    """All that lies on one hero, foe, band or ship."""

    @classmethod
    def of(cls, influences: Iterable[Influence]) -> "Burden":
        """The same effect twice does not stack. If one of the two is hidden, it is the open one that counts."""
        by_name: dict[object, Influence] = {}
        for each in sorted(influences, key=lambda influence: influence.secrecy != OPEN):
            by_name.setdefault((each.maker, each.secrecy) if each.maker else folded(each.name), each)
        return cls(by_name.values())

    def modifiers(self, *keys: str, against: str = "") -> tuple[Modifier, ...]:
        def share(influence: Influence) -> int:
            """A peril may be of two of the kinds that it names, and then it counts once."""
            counting = [each for each in influence.changes if each.key in keys and each.counts_against(against)]
            particular = [0, *(each.by for each in counting if each.against)]
            return sum(each.by for each in counting if not each.against) + max(particular) + min(particular)

        return tuple(Modifier(influence.cause, share(influence)) for influence in self if share(influence))

    @property
    def states(self) -> frozenset[str]:
        return frozenset(each.key for influence in self for each in influence.changes if each.key in STATES)

    def net(self, key: str) -> int:
        return sum(modifier.value for modifier in self.modifiers(key))

    def on_save(self, save: str, against: str = "") -> tuple[Modifier, ...]:
        return self.modifiers(SAVES, save, against=against)

    def on_test(self) -> tuple[Modifier, ...]:
        """A test is rolled under, so a penalty adds to its total."""
        return tuple(Modifier(name, -value) for name, value in self.modifiers(TESTS))

    def on_scores(self, scores: dict[str, int]) -> dict[str, int]:
        return {stat: max(score + self.net(stat), 1) for stat, score in scores.items()} if self else scores


UNBURDENED = Burden()


def shipped_effects(rules: str) -> list[dict[str, str]]:
    files = (read_data("characters", folder, "effects.csv") for folder in ("common", rules))
    return [row for text in files for row in csv.DictReader(text.splitlines())]


def in_words(changes: Iterable[Change]) -> str:
    return ", ".join(map(str, changes))


def read_changes(text: str, saves: Iterable[str], stats: Iterable[str], tests: bool = True) -> tuple[Change, ...]:
    """As people write them: "−1 to hit and Morale; Warding +4 against fear; −1 HP a day"."""
    saves = (SAVES, *saves)
    known = [key for key in (*WORDS, *saves[1:], *stats) if tests or key != TESTS]
    changes = tuple(_changes(re.sub("[−–—]", "-", folded(text)), known, saves))
    if len(changes) > MOST_CHANGES:
        raise RefusalError(f"An effect has at most {MOST_CHANGES} modifiers.")
    return changes


def _changes(text: str, known: list[str], saves: tuple[str, ...]) -> Iterator[Change]:
    last: Change | None = None
    by = 0  # a number holds until there is another
    for part in filter(None, (each.strip(" .") for each in re.split(r"[,;&]|\band\b", text))):
        if part in STATES:
            yield Change(part, -1 if part in BANES else 1)
            continue
        if re.search(r"(?<![a-z])d[0-9]", part):
            raise RefusalError(f"“{part}”: a modifier is a fixed number, and not dice.")
        number = _NUMBER.search(part)
        if not (number or last):
            raise RefusalError(f"“{part}” needs a number, as in “−1 to hit”, unless it is {listed(STATES, 'or')}.")
        what, *peril = re.split(r"\s*\b(?:against|versus|vs\b\.?)\s*", _NUMBER.sub(" ", part, 1), maxsplit=1)
        key = _key(" ".join(what.split()), known)
        if not key and not number and last and last.against:  # "against disease and poison"
            yield last._replace(against=part)
            continue
        if not key:
            choices = listed((WORDS.get(each, each.capitalize()) for each in known), "or")
            raise RefusalError(f"Can't read “{part}”. An effect can change {choices}.")
        if peril and key not in (*saves, TO_BE_HIT):
            raise RefusalError(f"“{part}”: only a save can be against something, or being hit.")
        if number:
            by = int(number[1] + number[2])
        if not 0 < abs(by) <= GREATEST:
            raise RefusalError(f"“{part}”: a modifier is from 1 to {GREATEST}, either way.")
        last = Change(key, by, " ".join("".join(peril).split()))
        yield last


def _key(words: str, known: list[str]) -> str:
    words = re.sub(r"^hp ?(?:/|a|an|per|each|every) ?(round|day)$", r"hp a \1", words)
    bare = re.sub(r"^(?:to |on )?(?:all )?|(?<=\w) (?:saves?|rolls?|tests?)$", "", words)
    keys = (_ALSO_WRITTEN.get(each, each) for each in (words, bare))
    return next((key for key in keys if key in known), "")
