import json
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.forms import IntegerField

from campaign.rules.finders import Names, find_chances, find_dice
from campaign.rules.prose import finds
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Finder, Span, Target
from characters.rules.finders import finders as heroes_finders
from characters.rules.goods import shipped_goods
from characters.rules.money import SILVER
from characters.rules.rulesets import HERO_RULES
from characters.rules.spells import shipped_spells
from combat.rules.finders import foes_finder
from combat.rules.foes import shipped_foes
from material.lists import LISTS
from material.rules.documents import open_book, without_its_pages
from material.rules.files import CODE_PAGES, Source, open_file
from material.rules.hex_keys import read_map
from material.rules.keys import KeyEntry
from material.rules.limits import LARGEST, at_line
from material.rules.lists import Record, read_list
from material.rules.parties import read_party
from material.rules.roll_tables import read_tables
from material.rules.spells import EFFECTS, read_spells
from voyages.rules.chart import Chart, shipped_chart
from voyages.rules.finders import hexes_finder, site_names
from voyages.rules.hexes import Hex


class Command(BaseCommand):
    help = "Print as JSON what an import would read from a file. Nothing is changed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=[*READERS, "key"])
        parser.add_argument("file", help="for a map, `aegean` names the shipped one")
        parser.add_argument("--code-page", choices=list(CODE_PAGES), default="", help="for text that is not Unicode")

    def handle(self, *args: Any, kind: str, file: str, code_page: str, **options: Any) -> None:
        if (kind, file) == ("map", "aegean"):
            chart = shipped_chart(file)
            self.stdout.write(
                json.dumps(_chart(chart, {hex: [s.name for s in chart.sites_at(hex)] for hex in chart.hexes()}))
            )
            return
        try:
            with Path(file).open("rb") as opened:
                if kind == "key":
                    source, read = _key_in(opened, file, code_page)
                else:
                    source = open_file(opened.read(LARGEST + 1), file, code_page)
                    read = READERS[kind](source)
        except OSError as error:
            shipped = " The shipped map is called aegean." * (kind == "map")
            raise CommandError(f"{file}: {error.strerror}.{shipped}") from None
        except RefusalError as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        for warning in source.warnings:
            self.stderr.write(f"Warning: {warning}")
        self.stdout.write(json.dumps(read))


def _tables(source: Source) -> Any:
    tables = read_tables(source)
    for table in tables:
        for fault in table.warnings:
            source.warn(f"“{table.name}”, from line {min(row.line for row in table.rows)}: {fault}")
    return [
        {
            "name": table.name,
            "dice": table.dice,
            "rows": [{"low": row.low, "high": row.high, "result": row.result} for row in table.rows],
        }
        for table in tables
    ]


def _prices(source: Source) -> Any:
    records = read_list(source, LISTS["prices"].shape("aegean"))
    if records[0].amount is None:
        raise RefusalError(f"Line {records[0].line}: there is no column called “price”.")
    return [{"name": each.cells["name"], "silver": str(Fraction(each.amount or 0, SILVER))} for each in records]


def _foes(source: Source) -> Any:
    records = read_list(source, LISTS["foes"].shape("aegean"))
    if "hd" not in records[0].cells:
        raise RefusalError(f"Line {records[0].line}: there is no column for HD.")
    return [{"name": each.cells["name"], "hd": _hit_dice(each)} for each in records]


def _hit_dice(foe: Record) -> int | None:
    """As the import's own form reads them."""
    try:
        return IntegerField(required=False).to_python(foe.cells.get("hd", ""))
    except ValidationError:
        raise at_line(foe.line, f"“{foe.cells['hd'][:40]}” is not a whole number of HD.") from None


def _spells(source: Source) -> Any:
    texts = read_spells(source, [spell["name"] for spell in shipped_spells("aegean")])
    return [
        {
            "name": text.name,
            "uses": text.uses,
            "lasts": text.lasts,
            "effects": text.words_for(EFFECTS),
            "means": [{"use": use, "text": words} for use, words in text.means],
        }
        for text in texts
    ]


def _map(source: Source) -> Any:
    survey = read_map(source)
    chart, unknown = survey.chart({}), list(survey.unknown())
    if unknown:
        source.warn(f"An import would ask what these words mean: {', '.join(unknown[:20])}.")
    notes = [{"col": hex.col, "row": hex.row, "text": text} for hex, text in sorted(survey.notes.items())]
    return _chart(chart, survey.labels) | {"unknown": unknown, "notes": notes}


def _chart(chart: Chart, labels: Mapping[Hex, Sequence[str]]) -> dict[str, Any]:
    hexes = [
        {
            "col": hex.col,
            "row": hex.row,
            "terrain": chart.terrain(hex),
            "sailable": chart.sailable(hex),
            "labels": labels.get(hex, []),
        }
        for hex in chart.hexes()
    ]
    rivers = [{"name": river.name, "hexes": river.hexes} for river in chart.rivers]
    return {"name": chart.name, "credit": chart.credit, "hexes": hexes, "rivers": rivers, "roads": chart.roads}


def _key_in(file: IO[bytes], name: str, code_page: str) -> tuple[Source, Any]:
    content, warnings = without_its_pages(file, Path(name).stat().st_size)
    book = open_book(content, name, code_page)
    book.source.warnings[:0] = warnings
    for noun, names in (
        ("roll tables", [each.name for each in book.tables]),
        ("foes", [each["name"] for each in book.foes]),
    ):
        if names:
            book.source.warn(f"An import would also bring in these {noun}: {', '.join(names[:50])}.")
    return book.source, _entries([entry for entry in book.entries if not entry.is_aside] or book.entries)


def _entries(entries: list[KeyEntry]) -> Any:
    finders = _aegean_finders(entry.name for entry in entries)
    return [
        {
            "hex": str(entry.hex or ""),
            "name": entry.name,
            "rooms": entry.rooms,
            "finds": [[span.kind, span.value] for span in finds(entry.text, finders) if _is_marked(span, entry)],
        }
        for entry in entries
    ]


def _aegean_finders(pages: Iterable[str]) -> list[Finder]:
    """Those of a new campaign that has these pages too. The key may be for any map."""
    rules = HERO_RULES["aegean"]
    goods = {good.name: good.name for good in shipped_goods("aegean", rules.coinage)}
    foes = {foe["name"]: foe["name"] for foe in shipped_foes("aegean")}
    return [
        find_dice,
        find_chances,
        *heroes_finders(rules, goods),
        foes_finder(foes),
        Names(Target(name, "") for name in pages),
        hexes_finder(lambda hex: True),
        site_names(shipped_chart("aegean").sites),
    ]


def _is_marked(span: Span, entry: KeyEntry) -> bool:
    """An entry does not link to itself."""
    return not (span.kind == "link" and span.value == entry.name)


READERS = {
    "table": _tables,
    "prices": _prices,
    "foes": _foes,
    "spells": _spells,
    "map": _map,
    "party": read_party,
}
