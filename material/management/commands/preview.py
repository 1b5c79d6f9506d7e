import json
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.rules.refusal import RefusalError
from characters.rules.money import SILVER
from characters.rules.spells import shipped_spells
from material.lists import LISTS
from material.rules.files import CODE_PAGES, Source, open_file
from material.rules.hex_keys import read_map
from material.rules.limits import LARGEST
from material.rules.lists import read_list
from material.rules.roll_tables import read_tables
from material.rules.spells import EFFECTS, read_spells
from voyages.rules.chart import Chart, shipped_chart
from voyages.rules.hexes import Hex


class Command(BaseCommand):
    help = "Print as JSON what an import would read from a file. Nothing is changed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(READERS))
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


READERS = {"table": _tables, "prices": _prices, "spells": _spells, "map": _map}
