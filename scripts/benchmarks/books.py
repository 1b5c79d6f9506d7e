"""Bringing in a whole key: its upload, its preview and its saving, and the memory that they take."""

import re
import statistics
import time
from pathlib import Path

from scripts.benchmarks.tables import demo_table
from scripts.printing import printed
from scripts.visitor import Visitor

SIZES = (500, 5000)
REPEATS = 3
ENTRY = """## {number} Fold {name}
The herders of Fold {other} keep to the high ground in summer, and come down only to trade cheese for salt. \
2d6 pirates watch the path, and there is a 2-in-6 chance that they have gone to {near}. They speak of Knossos often.
"""
ROOMS = """**1. The door.** A slab lies askew, and steps go down to 2.
**2. The gallery.** Save vs Dodging or take 1d6. An arch leads to 3.
**3. The den.** 5 wolves guard 12 gold and a spear.
"""
FOE = "**Beast {name}** HD 3, AC 7, claws (d6)\n"


def run() -> None:
    print("A key's upload, preview and saving, onto a new map, on SQLite. One hex in 5 has rooms, and one in 20 a foe.")
    print(f"Median of {REPEATS}, each on a server just started. Memory is the most that the server held.")
    print("format     500 hexes         5,000 hexes       ratio")
    for name, ending, write in (("Markdown", "md", str.encode), ("PDF", "pdf", lambda text: printed(text, "A book"))):
        (small, little), (large, much) = (_measured(f"key.{ending}", write(_key(size)), size) for size in SIZES)
        print(f"{name:9}  {small:5.2f} s, {little:3.0f} MB  {large:6.2f} s, {much:3.0f} MB  {large / small:6.1f}")


def _key(hexes: int) -> str:
    def number(place: int) -> str:
        return f"{place // 71 + 1:02}.{place % 71 + 1:02}"

    def name(place: int) -> str:
        return "".join("aeioubdgkl"[int(digit)] for digit in f"{place:04}").capitalize()

    parts = []
    for place in range(hexes):
        other = (place + 7) % hexes
        parts.append(ENTRY.format(number=number(place), name=name(place), other=name(other), near=number(other)))
        parts.append(ROOMS if place % 5 == 0 else "")
        parts.append(FOE.format(name=name(place)) if place % 20 == 0 else "")
    return "".join(parts)


def _measured(name: str, content: bytes, hexes: int) -> tuple[float, float]:
    """Seconds and megabytes."""
    seconds, megabytes = [], []
    for _ in range(REPEATS):
        with demo_table(days=0) as (site, referee):
            seconds.append(_timed(referee, name, content, hexes))
            status = Path(f"/proc/{site.process and site.process.pid}/status").read_text()
            megabytes.append(int(re.findall(r"VmHWM:\s*([0-9]+)", status)[0]) / 1024)
    return statistics.median(seconds), max(megabytes)


def _timed(referee: Visitor, name: str, content: bytes, hexes: int) -> float:
    began = time.perf_counter()
    preview = referee.upload(f"{referee.home}material/", name, content, kind="key")
    referee.get(preview)
    referee.post(preview, map="new", look="1")
    referee.get(preview)
    referee.post(preview)
    seconds = time.perf_counter() - began
    if f"New: {hexes:,} sites and {hexes // 20} foes." not in referee.get(f"{referee.home}material/")[1]:
        raise RuntimeError("The key was not brought in whole.")
    return seconds
