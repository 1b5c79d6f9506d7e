"""What a telling is made of."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from campaign.rules.deeds import Deed


@dataclass(frozen=True)
class Fact:
    """A deed, and the line of the chronicle that vouches for it."""

    deed: Deed
    line: str
    day: int
    order: int


@dataclass(frozen=True)
class Sentence:
    text: str
    facts: tuple[Fact, ...]
    order: int  # where it stands in the story
    opens: bool = False  # a paragraph
    as_written: bool = False  # someone's own Markdown, which stands apart

    @property
    def length(self) -> int:
        return len(self.text.split())

    def at(self, fact: Fact) -> "Sentence":
        return replace(self, order=fact.order)

    def opening(self, opens: bool = True) -> "Sentence":
        return replace(self, opens=opens)


@dataclass
class Episode:
    """Told whole or not at all, though its sentences may stand apart, as a boast and its verdict do."""

    weight: float
    sentences: list[Sentence]
    lead: Sentence | None = None  # for the head of the story, if it is the greatest
    if_it_leads: list[Sentence] | None = None  # in place of its sentences, so that nothing is quoted twice
    kept: bool = False  # whatever the length
    heroes: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.heroes = {fact.deed.hero for fact in self.facts}

    @property
    def facts(self) -> list[Fact]:
        return [fact for sentence in self.sentences for fact in sentence.facts]

    @property
    def order(self) -> int:
        return max(sentence.order for sentence in self.sentences)


def of_kind(facts: Iterable[Fact], *kinds: str) -> list[Fact]:
    return [fact for fact in facts if fact.deed.kind in kinds]
