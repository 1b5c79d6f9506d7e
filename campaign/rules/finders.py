"""Finding dice, chances and names in prose. A false span is worse than a missed one."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import groupby

from campaign.rules import notation
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Span, Target, word_after
from campaign.rules.words import folded

LONGEST_KEY = 160
_POOL = r"[0-9]{0,3}d(?:[0-9]{1,4}|%)"
# A spaced minus is more often a dash.
DICE = rf"{_POOL}(?:(?: ?[+x×*] ?|[-−])(?:{_POOL}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,6}})){{0,4}}"
WRITTEN_DICE = re.compile(rf"(?<!\w){DICE}(?!\w)", re.I)
_CHANCE = re.compile(r"(?<![\w.,+−-])([0-9]{1,2})(?: ?%|[-– ]in[-– ](4|6|8|10|12|20|100)(?![0-9]|,[0-9]))", re.I)
# After these it is a share or a rate.
_NO_CHANCE = {
    *("of", "more", "less", "off", "extra", "above", "below", "higher", "lower", "cheaper", "dearer"),
    *("discount", "interest", "tithe", "tax", "toll", "share", "rounds", "turns", "hours", "days"),
}
_WORD = re.compile(r"[^\W_]+")


def plain_dice(written: str) -> str:
    """`D6 × 10` as `1d6x10`, or blank if Naus could not roll it."""
    plain = re.sub("[ ,]", "", written.lower()).replace("×", "x").replace("*", "x").replace("−", "-")
    plain = re.sub(r"(?<![0-9])d", "1d", plain).replace("%", "100")
    try:
        notation.parse(plain)
    except RefusalError:
        return ""
    return plain


def find_dice(text: str) -> Iterator[Span]:
    for found in WRITTEN_DICE.finditer(text):
        if dice := plain_dice(found[0]):
            yield Span(*found.span(), "dice", dice)


def find_chances(text: str) -> Iterator[Span]:
    for found in _CHANCE.finditer(text):
        chances, sides = int(found[1]), int(found[2] or 100)
        if 0 < chances < sides and word_after(text, found.end()) not in _NO_CHANCE:
            yield Span(*found.span(), "chance", f"{chances}-in-{sides}" if found[2] else f"{chances}%")


class Names:
    """A finder of the names of pages. It looks each word up, so more names do not slow it."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self.bearers: dict[tuple[str, ...], list[Target]] = {}  # of each name, in the order that they were given
        self.longest: dict[str, int] = {}  # the most words in a name that begins with this one
        self.allows: Callable[[Target], bool] = lambda target: True
        for target in targets:
            if words := _folded_words(target.name):
                self.bearers.setdefault(words, []).append(target)
                self.longest[words[0]] = max(len(words), self.longest.get(words[0], 0))

    def __call__(self, text: str) -> Iterator[Span]:
        """Where one name begins another, the longer."""
        return (next(spans) for _, spans in groupby(self.all_in(text), lambda span: span.start))

    def all_in(self, text: str) -> Iterator[Span]:
        words = list(_WORD.finditer(text))
        for place, first in enumerate(words):
            for last in reversed(words[place : place + self.longest.get(folded(first[0]), 0)]):
                written = text[first.start() : last.end()]
                if any(_is_written_as_a_name(written, each.name) for each in self.bearing(written)):
                    target = self.bearing(written)[0]
                    yield Span(first.start(), last.end(), "link", target.name, target=target)

    def called(self, name: str) -> Target | None:
        return next(iter(self.bearing(name)), None)

    def only(self, allows: Callable[[Target], bool]) -> "Names":
        """The same finder, blind to all the others. Nothing is copied, so it costs the same however many they are."""
        narrowed = copy(self)
        narrowed.allows = allows
        return narrowed

    def bearing(self, name: str) -> list[Target]:
        return [target for target in self.bearers.get(_folded_words(name), ()) if self.allows(target)]


def name_key(name: str) -> str:
    """What every spelling of a name has in common."""
    return " ".join(_folded_words(name))[:LONGEST_KEY]


def _folded_words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(folded(name)))


def _is_written_as_a_name(written: str, name: str) -> bool:
    """With a capital if the name has one, so that a page called Hope leaves "hope" alone."""
    if not _gaps(written) <= _gaps(name) | {" "}:  # a full stop, say, lies between its words
        return False
    return len(written) > 1 and not written.isdecimal() and not (needs_a_capital(name) and written.islower())


def needs_a_capital(name: str) -> bool:
    return not name.removeprefix("The ").islower()


def _gaps(name: str) -> set[str]:
    return set(_WORD.split(name.replace("’", "'"))[1:-1])
