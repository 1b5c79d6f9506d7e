"""All that bringing a key in would do."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.models import Campaign
from campaign.rules.words import listed
from material.books import lists, steps
from material.books.editions import Edition, edition_before, key_of
from material.books.entries import EntryPlanner
from material.books.holdings import Holdings
from material.books.placing import Placing, place
from material.books.steps import Step
from material.rules.books import Book
from material.rules.own_notes import FOE, NOTE, PAGE, SITE, TABLE

SETTINGS = ("map", "map_name", "first", "first_at", "second", "second_at", "layout", "found")
NOUNS = {SITE: "site", NOTE: "hex note", PAGE: "notebook page", TABLE: "roll table", FOE: "foe"}


@dataclass
class Plan:
    campaign: Campaign
    book: Book
    before: Edition
    placing: Placing
    steps: list[Step]

    def with_verdict(self, *verdicts: str) -> list[Step]:
        return [step for step in self.steps if step.verdict in verdicts]

    def tally(self, *verdicts: str) -> str:
        """`27 sites, 1 roll table and 4 foes`"""
        counts = Counter(step.sort for step in self.with_verdict(*verdicts))
        return listed(
            f"{counts[sort]:,} {noun}{'s' * (counts[sort] > 1)}" for sort, noun in NOUNS.items() if counts[sort]
        )

    @property
    def outcome(self) -> list[tuple[str, str]]:
        """What becomes of how many."""
        tallies = {
            "New": self.tally(steps.NEW),
            "Added to": self.tally(steps.JOINS),
            "Brought up to date": self.tally(steps.UPDATES),
            "As they are": self.tally(steps.SAME),
        }
        left = len(self.with_verdict(steps.LEFT_OUT, steps.STUCK))
        return [(what, tally) for what, tally in (*tallies.items(), ("Left out", f"{left:,}" if left else "")) if tally]


def plan_for(campaign: Campaign, book: Book, chosen: Mapping[str, Any]) -> Plan:
    """`chosen` has the referee's settings, and their corrections under each step's name."""
    keys = _told_apart([key_of(entry) for entry in book.entries])
    every = [*keys, *(lists.table_key(table, book) for table in book.tables), *map(lists.foe_key, book.foes)]
    before = edition_before(campaign, every, chosen.get("book", ""), book.source.name)
    placing = place(campaign, book, {name: chosen[name] for name in SETTINGS if name in chosen}, before)
    planner, stamps = EntryPlanner(Holdings(campaign), placing, chosen, book.name, before.made), before.of_entries(keys)
    entries = (
        planner.step(number, entry, key, stamps.get(key))
        for number, (entry, key) in enumerate(zip(book.entries, keys, strict=True))
    )
    tables = lists.table_steps(campaign, book, placing.ground, chosen, before)
    return Plan(campaign, book, before, placing, [*entries, *tables, *lists.foe_steps(campaign, book, chosen, before)])


def _told_apart(keys: list[str]) -> list[str]:
    """A vault may have two pages of one name."""
    met = Counter[str]()
    apart = []
    for key in keys:
        met[key] += 1
        apart.append(key if met[key] == 1 else f"{key[:190]} {met[key]}")
    return apart
