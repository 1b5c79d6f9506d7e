"""Searching only ever looks through what a seat may read, so that not even a count tells of a secret."""

from dataclasses import dataclass

from campaign import registry
from campaign.registry import Found
from campaign.rules import search
from campaign.seen import chronicle
from campaign.seen.seat import Seat

SHOWN = 40


@dataclass(frozen=True)
class Findings:
    things: list[Found]
    lines: list[chronicle.SeenLine]
    more: bool


def look_for(seat: Seat, query: str) -> Findings | None:
    if not (words := search.words_of(query)):
        return None
    known = (each for source in registry.searchable for each in source(seat))
    things = [each for each in known if search.matches(words, each.title, each.text)]
    things.sort(key=lambda each: not search.matches(words, each.title))
    lines = chronicle.story(seat).order_by("-pk")
    for word in words:
        lines = lines.filter(plain__contains=word)
    found = [chronicle.see_line(seat, line) for line in lines[: SHOWN + 1]]
    return Findings(things[:SHOWN], found[:SHOWN], max(len(things), len(found)) > SHOWN)
