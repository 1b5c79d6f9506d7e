"""Searching only ever looks through what a seat may read, so that not even a count tells of a secret."""

from dataclasses import dataclass, replace

from campaign import registry
from campaign.models.words import containing
from campaign.registry import Found
from campaign.rules import search
from campaign.rules.finders import name_key
from campaign.rules.prose import unbracketed
from campaign.seen import chronicle
from campaign.seen.seat import Seat

SHOWN = 40


@dataclass(frozen=True)
class Findings:
    things: list[Found]
    lines: list[chronicle.SeenLine]
    more: bool
    words: tuple[str, ...] = ()

    @property
    def snippets(self) -> list[tuple[Found, list[tuple[str, bool]]]]:
        return [(each, search.snippet(list(self.words), each.text)) for each in self.things]


def look_for(seat: Seat, query: str) -> Findings | None:
    if not (words := search.words_of(query)):
        return None
    known = (replace(each, text=unbracketed(each.text)) for source in registry.searchable for each in source(seat))
    things = [each for each in known if search.matches(words, each.title, each.text, *each.tags) or _is_at(words, each)]
    things.sort(key=lambda each: not (search.matches(words, each.title) or _is_at(words, each)))
    lines = chronicle.story(seat).order_by("-pk")
    for word in words:
        lines = lines.filter(containing(word))
    found = [chronicle.see_line(seat, line) for line in lines[: SHOWN + 1]]
    return Findings(things[:SHOWN], found[:SHOWN], max(len(things), len(found)) > SHOWN, tuple(words))


def _is_at(words: list[str], thing: Found) -> bool:
    """Whether the whole search is the number of its hex."""
    return " ".join(words).removeprefix("hex ") in map(search.plain, thing.numbers)


@dataclass(frozen=True)
class Preparation:
    things: list[Found]
    kinds: list[str]
    tags: list[str]


def all_prepared(seat: Seat, kind: str = "", tag: str = "") -> Preparation:
    """For a referee. The kinds and tags are of everything, whichever were asked for."""
    everything = [each for source in registry.prepared for each in source(seat)]
    things = [
        each
        for each in everything
        if kind in ("", each.kind) and (not tag or name_key(tag) in map(name_key, each.tags))
    ]
    things.sort(key=lambda each: (name_key(each.title), each.where))
    tags = {name_key(tag): tag for each in everything for tag in each.tags}
    return Preparation(things, sorted({each.kind for each in everything}), [tags[key] for key in sorted(tags)])
