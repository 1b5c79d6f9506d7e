"""What a large key costs: the map just after a site is keyed, and a page of live text among many pages."""

import random
import statistics
import time

from scripts.benchmarks.tables import demo_table
from scripts.visitor import Visitor
from voyages.rules.chart import shipped_chart

SITES = 1000
REPEATS = 5
SCENE = "2d6 pirates guard 12 gold and a spear; save vs Dodging or take 1d6; they fear Site 7 and Knossos.\n\n"


def run() -> None:
    chart = shipped_chart("aegean")
    places = random.Random(1).choices([hex for hex in chart.hexes() if chart.is_land(hex)], k=SITES + REPEATS)
    with demo_table(days=0) as (_, referee):
        referee.do("note-hex", place="6066", secret="on", version=0, text=SCENE * 40)
        print(f"A hex with 40 paragraphs of live text: {_reading(referee) * 1000:.0f} ms")
        seconds = []
        for number, hex in enumerate(places):
            referee.do("key-site", place=str(hex), name=f"Site {number}", kind="cave")
            if number >= SITES - 1:
                seconds.append(_timed(referee, "voyage/"))
        print(f"The same, with {SITES:,} more sites: {_reading(referee) * 1000:.0f} ms")
        print(f"The map with them, the first time: {seconds[0]:.2f} s")
        print(f"The map just after one more is keyed: {statistics.median(seconds[1:]):.2f} s")


def _reading(referee: Visitor) -> float:
    return statistics.median(_timed(referee, "hex/?place=6066") for _ in range(4 * REPEATS))


def _timed(referee: Visitor, path: str) -> float:
    began = time.perf_counter()
    status = referee.get(referee.home + path)[0]
    if status != 200:
        raise RuntimeError(f"{path} answered {status}.")
    return time.perf_counter() - began
