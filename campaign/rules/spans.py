"""What live text marks in plain prose. Each app has finders, and this settles between them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

# Each kind of span, and the card that a tap on it opens. One with no card is a link.
CARDS = {
    "dice": "dice",
    "chance": "chance",
    "save": "call",
    "test": "call",
    "wealth": "treasure",
    "goods": "treasure",
    "foes": "foes",
    "unwritten": "unwritten",
    "hex": "",
    "link": "",
}
# What may stand between two spans that one tap takes together.
_BETWEEN = {
    "treasure": re.compile(r",? (?:and |& |plus )?"),
    "foes": re.compile(r",? (?:and |& |with |led by )?"),
}


@dataclass(frozen=True)
class Target:
    """A page that a name leads to."""

    name: str
    page: str  # a route's name
    uid: str = ""  # its argument, if it takes one
    query: str = ""  # what follows the address
    subject: str = ""  # the id of the row that it shows, if that has other names
    secret: bool = False  # only the referee knows it by this name


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: str
    value: str  # what it comes to, as `naus preview key` prints it
    facts: Mapping[str, str] = field(default_factory=dict)  # what its card fills in
    target: Target | None = None
    nth: int = 0  # how many earlier spans of its text come to the same

    @property
    def card(self) -> str:
        return CARDS[self.kind]


Finder = Callable[[str], Iterable[Span]]


def spans_in(text: str, finders: Iterable[Finder]) -> list[Span]:
    """In reading order. Of two that overlap the earlier stays, then the longer, then the first finder's."""
    found = sorted((span for find in finders for span in find(text)), key=lambda span: (span.start, -span.end))
    kept: list[Span] = []
    for span in found:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def taps(text: str, spans: Sequence[Span]) -> list[list[Span]]:
    """The spans, with a list such as "12 gold and a spear" gathered into one tap."""
    gathered: list[list[Span]] = []
    for span in spans:
        if gathered and _follows_on(text, gathered[-1][-1], span):
            gathered[-1].append(span)
        else:
            gathered.append([span])
    return gathered


def _follows_on(text: str, last: Span, span: Span) -> bool:
    between = _BETWEEN.get(span.card)
    return bool(between and last.card == span.card and between.fullmatch(text, last.end, span.start))


def word_after(text: str, place: int) -> str:
    """The next word, if only a space comes before it."""
    found = re.match(r" ([^\W\d_]+)", text[place : place + 40])
    return found[1].lower() if found else ""


def word_before(text: str, place: int) -> str:
    found = re.search(r"([^\W\d_]+) $", text[max(place - 40, 0) : place])
    return found[1].lower() if found else ""
