"""Whether bringing a map in takes longer than its size warrants."""

import re
import statistics
import time

from scripts.benchmarks.tables import demo_table
from scripts.visitor import Visitor

TERRAINS = ("sea", "sea", "plain", "hills", "forest")
REPEATS = 3


def run() -> None:
    print(f"A map's upload, preview and saving, on SQLite. One hex in 50 has a name. Median of {REPEATS}; seconds.")
    print("format       10,000 hexes  100,000 hexes  ratio")
    with demo_table(days=0) as (_, referee):
        for name, head, line in (
            ("Text Mapper", "", "{:03}.{:03} {} {}"),
            ("CSV", "col,row,terrain,name\n", "{},{},{},{}"),
        ):
            small, large = (
                statistics.median(_timed(referee, head + _key(line, side)) for _ in range(REPEATS))
                for side in (40, 400)
            )
            print(f"{name:11}  {small:12.2f}  {large:13.2f}  {large / small:5.1f}")


def _key(line: str, across: int) -> str:
    hexes = ((col, row) for col in range(1, across + 1) for row in range(1, 251))
    return "\n".join(
        line.format(c, r, TERRAINS[(c // 7 + r // 5) % 5], f'"Place {c} {r}"' * (r % 50 == 0)) for c, r in hexes
    )


def _timed(referee: Visitor, text: str) -> float:
    began = time.perf_counter()
    preview = referee.upload(f"{referee.home}material/", "key.txt", text.encode(), kind="map")
    if not re.search(r"\d+0 hexes", referee.get(preview)[1]) or referee.post(preview)[0] != 200:
        raise RuntimeError("The map was not brought in.")
    return time.perf_counter() - began
