import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from voyages.rules.chart import shipped_chart


class Command(BaseCommand):
    help = "Print the shipped map as JSON. Nothing is changed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["map"])
        parser.add_argument("file", metavar="aegean")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file != "aegean":
            raise CommandError(f"{file}: Naus reads no map files. The shipped map is called aegean.")
        chart = shipped_chart(file)
        hexes = [
            {
                "col": hex.col,
                "row": hex.row,
                "terrain": chart.terrain(hex),
                "sailable": chart.sailable(hex),
                "labels": [site.name for site in chart.sites_at(hex)],
            }
            for hex in chart.hexes()
        ]
        rivers = [{"name": river.name, "hexes": river.hexes} for river in chart.rivers]
        self.stdout.write(json.dumps({"name": chart.name, "credit": chart.credit, "hexes": hexes, "rivers": rivers}))
