"""All that a referee's key holds, whatever it was written in: entries, roll tables and foes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from campaign.rules import prose
from campaign.rules.finders import name_key
from campaign.rules.words import folded
from material.rules.drafts import Draft, Entry, draft
from material.rules.files import Source
from material.rules.keys import LONGEST_NAME, KeyEntry, KeyPicture
from material.rules.limits import MOST_PICTURES, MOST_ROWS, MOST_TABLES, at_most
from material.rules.roll_tables import read_tables
from material.rules.spans import Span
from material.rules.stat_lines import foes_in
from material.rules.titles import RESULT_WORDS, is_die_line, without_dice
from voyages.rules.chart import Chart

LONGEST_ENTRY = 50_000  # with room to spare on its page
LONGEST_NOTE = 300  # a foe's
_LAND = "(?:hills?|plains?|grasslands?|farmland|forest|woods|woodland|jungle|mountains?|marsh|swamp|desert|sea|ocean)"
_TERRAIN = re.compile(rf"(?:(?:open|light|heavy|wooded|forested) )?{_LAND}(?:(?:, |/| and ){_LAND})?", re.I)
_KINDS = {
    "tomb": "tombs?|barrows?|graves?|crypts?|tholos",
    "cave": "caves?|caverns?|grotto|mines?|labyrinth|maze|dungeon",
    "sanctuary": "shrine|temple|sanctuary|oracle|chapel|monastery|altar",
    "palace": "palace",
    "citadel": "citadel|fort|fortress|castle",
    "settlement": "village|town|city|hamlet",
}


@dataclass
class Book:
    source: Source
    entries: list[KeyEntry] = field(default_factory=list)
    tables: list[Draft] = field(default_factory=list)
    foes: list[dict[str, str]] = field(default_factory=list)  # each one's cells, as a list of foes has them
    # Only a vault that Naus wrote has these.
    charts: dict[str, Chart] = field(default_factory=dict)
    saved: dict[str, str] = field(default_factory=dict)  # each table's digest as it was written out, by its name
    handouts: list[KeyPicture] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.source.name or "Pasted key"

    def add(self, entry: KeyEntry) -> None:
        """A section that is only a table or a foe becomes that, and no page."""
        is_loose = not (entry.hex or entry.needs_a_hex or entry.pictures)
        foes = list(foes_in(entry.name if is_loose else "", entry.text))
        is_one_foe = is_loose and len(foes) == 1 and foes[0]["name"] == entry.name and len(entry.text) <= LONGEST_NOTE
        if is_one_foe:
            foes[0]["note"] = " ".join(entry.text.replace("*", "").split())
        self.foes += foes
        tables = [] if entry.hex or entry.needs_a_hex else self.source.attempt(partial(self._tables_in, entry))
        is_one_table = is_loose and len(tables) == 1 and _is_all_rows(entry.text, tables[0])
        if is_one_table and entry.name != self.source.name:
            tables = [replace(tables[0], name=without_dice(entry.name) or tables[0].name)]
        self.tables += tables
        if not (is_one_foe or is_one_table):
            self.entries.append(entry)

    def finish(self) -> "Book":
        at_most(len(self.entries), MOST_ROWS, "entries")
        at_most(len(self.tables), MOST_TABLES, "tables")
        at_most(len(self.foes), MOST_ROWS, "foes")
        at_most(sum(len(entry.pictures) for entry in self.entries) + len(self.handouts), MOST_PICTURES, "pictures")
        for failure in self.source.failures:
            self.source.warn(f"A table stays as text. {failure}")
        self.entries = [part for entry in _gathered(self.entries, self.name) for part in _in_parts(entry)]
        self.tables = list(_named_apart(self.tables))
        firsts: dict[str, dict[str, str]] = {}
        for foe in self.foes:
            if firsts.setdefault(folded(foe["name"]), foe)["hd"] != foe["hd"]:
                self.source.warn(f"“{foe['name']}” is given twice, with other HD. The first was taken.")
        self.foes = list(firsts.values())
        return self

    def _tables_in(self, entry: KeyEntry) -> list[Draft]:
        """Those outside the keyed hexes are for the whole region. A hex's own are rolled where they stand."""
        found = []
        for table in prose.tables_in(entry.text):
            name = without_dice(entry.name) if table.name.lower() in RESULT_WORDS else table.name
            rows = [Entry(line, Span(row.low, row.high), row.result) for line, row in enumerate(table.rows, 1)]
            found += self.source.attempt(partial(_drafted, self.source, name, table.dice, rows))
        if found or not is_die_line(entry.name):
            return found
        section = replace(self.source, text=f"{entry.name}\n{prose.unbracketed(entry.text)}", failures=[])
        found = read_tables(section)
        self.source.work = section.work
        return found


def is_only_terrain(name: str) -> bool:
    """As in "Hex 0205 - Hills", which names no site."""
    return bool(_TERRAIN.fullmatch(name))


def kind_of_site(entry: KeyEntry) -> str:
    named = (kind for kind, words in _KINDS.items() if re.search(rf"\b(?:{words})\b", entry.name, re.I))
    return next(named, "cave" if entry.needs_a_hex else "landmark")


def _drafted(source: Source, name: str, dice: str, rows: list[Entry]) -> list[Draft]:
    return [draft(source, name, dice, rows)]


def _is_all_rows(text: str, table: Draft) -> bool:
    """Besides its rows, a table has only a line that names its die, or a header and a rule."""
    lines = [line.strip("* ") for line in text.split("\n") if line.strip()]
    rows = [line for line in lines if re.match(r"(?:\| *)?\**[0-9]+(?![0-9]*d[0-9]+\** *\|)", line)]
    others = [line for line in lines if line not in rows and not is_die_line(line)]
    return len(rows) == len(table.rows) and len(others) <= 2 and all(line.startswith("|") for line in others)


def _gathered(entries: list[KeyEntry], title: str) -> list[KeyEntry]:
    """What is written twice under one number and name is one entry."""
    firsts: dict[object, KeyEntry] = {}
    for entry in entries:
        entry.name = re.sub(r" \(cont(?:inued|'d|d?\.)\)$", "", entry.name) or ("" if entry.hex else title)
        first = firsts.setdefault(id(entry) if entry.saved else (entry.hex, name_key(entry.name)), entry)
        if first is not entry:
            first.lines += ["", *entry.lines]
            first.pictures += entry.pictures
    return list(firsts.values())


def _in_parts(entry: KeyEntry) -> Iterator[KeyEntry]:
    """One that is too long for a page goes on to others."""
    text, number = entry.text, 1
    while True:
        cut = len(text)
        if cut > LONGEST_ENTRY and not entry.saved:
            breaks = (text.rfind(gap, LONGEST_ENTRY // 2, LONGEST_ENTRY) for gap in ("\n\n", "\n", " "))
            cut = next((place for place in breaks if place > 0), LONGEST_ENTRY)
        name = f"{(entry.name or entry.number)[: LONGEST_NAME - 12]}, part {number}"
        yield replace(entry, lines=[text[:cut]], **({"name": name, "pictures": []} if number > 1 else {}))  # type: ignore[arg-type]
        text, number = text[cut:].strip(), number + 1
        if not text:
            return


def _named_apart(tables: list[Draft]) -> Iterator[Draft]:
    met = Counter[str]()
    for table in tables:
        met[folded(table.name)] += 1
        count = met[folded(table.name)]
        yield table if count == 1 else replace(table, name=f"{table.name[:75]} {count}")
