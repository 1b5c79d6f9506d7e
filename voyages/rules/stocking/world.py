"""One map with its seed and tables: dealing rows to its places, and filling in their blanks."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from campaign.rules import tables
from campaign.rules.tables import Table
from campaign.rules.words import sentence
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.rules.stocking.geography import HAMLET, TOWN, WILD, Geography, Subject
from voyages.rules.stocking.lots import Lots
from voyages.rules.stocking.tables import Lore

_BLANK = re.compile(r"\{(\w+)\}|\[[^\[\]]+\]")
CHOICE = 60  # rows that are weighed for their distance
NAMES = {"man": "men", "woman": "women"}


@dataclass
class World:
    chart: Chart
    seed: int
    tables: Mapping[str, Table]  # by the keys of `tables.TABLES`
    lore: Mapping[str, Lore] = field(default_factory=dict)
    goods: Mapping[str, str] = field(default_factory=dict)  # each name that a thing goes by, and its present one
    means: Sequence[tuple[str, str, str]] = ()  # each with its spell and its recipe
    written: Collection[str] = ()  # the keys of places that are the referee's, of which nothing may be invented
    kept_clear: Collection[Hex] = ()  # where no neighbour's lair may lie
    troubles: Mapping[str, str] = field(default_factory=dict)  # of stocked places. Blank if it was rewritten or cleared
    find_table: Callable[[str], Table | None] = lambda name: None  # for a name in [brackets]
    # The lairs that are on the map already, by the key of the place that each lies by. None if it was deleted.
    dug: Mapping[str, Subject | None] = field(default_factory=dict)
    lairs: dict[Subject, Subject] = field(default_factory=dict)  # kept here by `lairs.every_lair`
    _deals: dict[tuple[str, str], dict[Subject, str]] = field(default_factory=dict)

    @cached_property
    def geography(self) -> Geography:
        return Geography(self.chart, self.seed, (name for name, lore in self.lore.items() if lore.ruler))

    def lots(self, *about: object) -> Lots:
        return Lots(self.seed, *about)

    def lore_of(self, subject: Subject) -> Lore:
        return self.lore.get(subject.name, Lore())

    def rows(self, table: str, traits: Collection[str] = ()) -> list[str]:
        """Those that suit a place with these traits. If the referee has left none that does, any will do."""
        rows = self.tables[table].rows
        suited = [row.result for row in rows if all(trait in traits for trait in row.traits)]
        return suited or [row.result for row in rows]

    def row(self, table: str, subject: Subject, draw: int = 0) -> str:
        """The one that it was dealt; or with a later `draw`, one at random."""
        if (table, subject.sort) not in self._deals:
            alike = [each for each in self.geography.named if each.sort == subject.sort]
            self._deals[table, subject.sort] = self._deal(table, alike)
        dealt = "" if draw else self._deals[table, subject.sort].get(subject)
        return dealt or self.lots(table, subject.key, draw).pick(self.rows(table, self.geography.traits(subject)))

    def _deal(self, table: str, subjects: list[Subject]) -> dict[Subject, str]:
        """Like cards: no row comes twice until all that would suit have come, and then as far away as it can."""
        dealt, used_at = {}, dict[str, list[Hex]]()
        traits = {each: self.geography.traits(each) for each in subjects if not self.lore_of(each).trouble}
        suited = {each: self.rows(table, each) for each in set(traits.values())}
        for subject in sorted(traits, key=lambda each: len(suited[traits[each]])):  # the hardest to suit go first
            rows = suited[traits[subject]]
            cut = self.lots(table, subject.key).total(f"1d{len(rows)}")
            pack = (*rows[cut:], *rows[:cut])
            fresh = next((row for row in pack if row not in used_at), None)
            dealt[subject] = fresh or max(pack[:CHOICE], key=lambda row: _nearest(subject.hex, used_at[row]))
            used_at.setdefault(dealt[subject], []).append(subject.hex)
        return dealt

    def ruler(self, subject: Subject) -> str:
        return self.lore_of(subject).ruler or self.dealt_ruler(subject)

    def dealt_ruler(self, subject: Subject) -> str:
        is_a_woman = "{woman}" in self.row("rulers", subject)[:7]
        return self.row("women" if is_a_woman else "men", subject)

    def neighbours(self, subject: Subject, sort: str = TOWN) -> list[Subject]:
        """The nearest few of which something may be said."""
        near = (each for each in self.geography.near(subject.hex, sort) if not self.geography.is_a_country(each))
        return [each for each in near if each.key not in self.written][:6]

    def fill(self, text: str, subject: Subject, slot: int, draw: int = 0, **given: str) -> str:
        """Each `slot` of a place has people of its own, so that no two of its parts share a name by chance."""
        lots = self.lots("blanks", subject.key, slot, draw)
        known = {"place": self.geography.in_words(subject), **given}

        def filled(found: re.Match[str]) -> str:
            if not found[1]:
                return tables.expand(lots, found[0], self.find_table)
            if found[1] not in known:
                known[found[1]] = self._blank(found[1], subject, 2 * slot + 29 * draw, lots) or found[0]
            begins_a_sentence = not found.start() or text[: found.start()].endswith((". ", "? ", "! ", "“"))
            return sentence(known[found[1]]) if begins_a_sentence else re.sub("^The ", "the ", known[found[1]])

        return _BLANK.sub(filled, text)

    def _blank(self, blank: str, subject: Subject, first: int, lots: Lots) -> str:
        if (table := NAMES.get(blank.removesuffix("2"))) is not None:
            ruler = self.ruler(subject) if subject.sort in (TOWN, HAMLET) else ""
            names = [name for name in self.rows(table) if name != ruler and name not in subject.name]
            names = self.lots(table, subject.key).shuffled(names or self.rows(table))
            return names[(first + blank.endswith("2")) % len(names)]
        if blank == "town":
            return str(lots.pick([*self.neighbours(subject)[:4]] or ["the next town"]))
        if blank == "wild":
            return str(lots.pick([*self.neighbours(subject, WILD)[:3]] or ["the hills"]))
        if blank == "treasure":
            return lots.pick(self.rows("treasures", self.geography.traits(subject)))
        return self.ruler(subject) if blank == "ruler" else ""


def _nearest(hex: Hex, others: list[Hex]) -> int:
    """Only for comparing, so it is the square of a rough distance."""
    return min((hex.col - col) ** 2 + (hex.row - row) ** 2 for col, row in others)
