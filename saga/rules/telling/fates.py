"""Heroes who die, leave and come back."""

import re
from collections.abc import Iterator, Sequence

from campaign.rules.words import listed, stopped
from saga.rules.telling.parts import Episode, Fact, Sentence, of_kind
from saga.rules.telling.voice import Voice

WEIGHTS = {"died": 100, "returned": 70, "left": 50}


def without_slips(facts: Sequence[Fact]) -> list[Fact]:
    """A hero who is back on the day that they went never went: the referee has mended a slip."""
    gone: dict[tuple[str, int], Fact] = {}
    slips: set[Fact] = set()
    for fact in of_kind(facts, *WEIGHTS):
        if fact.deed.kind != "returned":
            gone[fact.deed.hero, fact.day] = fact
        elif going := gone.pop((fact.deed.hero, fact.day), None):
            slips |= {going, fact}
    return [fact for fact in facts if fact not in slips]


def episodes(voice: Voice, facts: Sequence[Fact]) -> Iterator[Episode]:
    """A death in a fight is told with the fight."""
    for fact in of_kind(facts, *WEIGHTS):
        if not fact.deed.thread:
            yield Episode(WEIGHTS[fact.deed.kind], [tell(voice, fact)], lead(voice, fact, facts))


def tell(voice: Voice, fact: Fact) -> Sentence:
    return voice.say(fact.deed.kind, [fact], who=fact.deed.who, how=manner(fact.deed.how))


def lead(voice: Voice, fact: Fact, facts: Sequence[Fact]) -> Sentence | None:
    """Of all who are left so at the story's end, if this hero is."""
    last = {each.deed.hero: each for each in of_kind(facts, *WEIGHTS)}
    alike = of_kind(last.values(), fact.deed.kind)
    if fact not in alike:
        return None
    key = f"lead several {fact.deed.kind}" if alike[1:] else f"lead {fact.deed.kind}"
    return voice.say(key, alike, who=listed(each.deed.who for each in alike))


def manner(how: str) -> str:
    """The end of a sentence: " in the surf.", ": a thrown rock." or only the stop."""
    joiner = " " if re.match("(?:in|at|of|by|on|from|under) ", how) else ": "
    return f"{joiner}{stopped(how)}" if how else "."
