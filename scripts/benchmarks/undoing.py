"""Undoing a day's sail from long ago, with every day since."""

import re
import time

from scripts.benchmarks.tables import databases, demo_table, prepare
from scripts.visitor import Visitor

DAYS_BACK = (50, 200, 1000)


def run() -> None:
    print("Undoing a day's sail, in seconds")
    print(f"{'':10}{'Days back':>10}{'Entries':>9}{'Question':>10}{'Rewind':>8}{'Redo':>7}")
    for name, url in databases():
        with demo_table(url, days=max(DAYS_BACK) + 30) as (site, referee):
            for days in DAYS_BACK:
                entry = prepare(site, "sail", days).strip()
                entries, *seconds = _undo_and_redo(referee, entry)
                print(f"{name:10}{days:10,}{entries:9,.0f}{seconds[0]:10.2f}{seconds[1]:8.2f}{seconds[2]:7.2f}")


def _undo_and_redo(referee: Visitor, entry: str) -> list[float]:
    """How many entries go, and the time for each of the three requests."""
    question = _timed(referee, "do/undo/", 204, key=f"undo-{entry}", entry=entry)
    pause = referee.headers["Naus-Paused"]
    page = referee.get(f"{referee.home}calendar/")[1]
    entries = re.findall(r"Rewind (?:all|only the) ([\d,]+)", page)[0]
    rewind = _timed(referee, f"answer/{pause}/", 200, step=0, choice="yes")
    redo = _timed(referee, "do/redo/", 200, key=f"redo-{entry}", entry=entry)
    return [int(entries.replace(",", "")), question, rewind, redo]


def _timed(referee: Visitor, path: str, expected: int, **fields: object) -> float:
    began = time.perf_counter()
    status, page = referee.post(referee.home + path, **fields)
    if status != expected:
        raise RuntimeError(f"{path} answered {status}: {page}")
    return time.perf_counter() - began
