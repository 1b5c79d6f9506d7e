"""A page with 5,000 others in its campaign, against one with 500."""

import statistics
import time
from contextlib import ExitStack

from scripts.benchmarks.tables import PASSWORD, databases, demo_table, prepare, timed
from scripts.visitor import Visitor

SIZES = 500, 5000
REPEATS = 21
PAGES = {"a person": "notebook/{}/", "a site with rooms": "hex/?place=6072"}


def run() -> None:
    print(f"Each just after an entry. Median of {REPEATS}, in turns; ms.")
    for database, url in databases():
        with ExitStack() as stack:
            tables = [stack.enter_context(demo_table(url, days=6)) for _ in SIZES]
            uids = [prepare(site, "notebook", size).strip() for (site, _), size in zip(tables, SIZES, strict=True)]
            referees = [referee for _, referee in tables]
            players = [Visitor(site.port, "player", PASSWORD) for site, _ in tables]
            print(f"{database:36} {SIZES[0]:7,} {SIZES[1]:7,}  ratio")
            for role, readers in (("referee", referees), ("player", players)):
                for name, path in PAGES.items():
                    paths = [path.format(uid) for uid in uids]
                    _report(f"{name}, for the {role}", _reading(referees, readers, paths))
            _report("saving a text", [_saving(referee, uid) for referee, uid in zip(referees, uids, strict=True)])
            _report("adding a page, and opening it", [_adding(referee) for referee in referees])


def _reading(referees: list[Visitor], readers: list[Visitor], paths: list[str]) -> list[list[float]]:
    times: list[list[float]] = [[] for _ in SIZES]
    for _ in range(REPEATS):
        for referee, reader, path, took in zip(referees, readers, paths, times, strict=True):
            referee.do("roll-in-six", chances=1)
            took.append(timed(reader, path))
    return times


def _saving(referee: Visitor, uid: str) -> list[float]:
    times = []
    for version in range(5):
        began = time.perf_counter()
        referee.do("write-up", noted=uid, version=version, text=f"Edit {version}, of Knossos.")
        times.append(time.perf_counter() - began)
    return times


def _adding(referee: Visitor) -> list[float]:
    times = []
    for name in ("Alkinoos", "Nausikaa", "Demodokos"):
        began = time.perf_counter()
        referee.do("note-down", name=name, kind="person")
        times.append(time.perf_counter() - began + timed(referee, "hex/?place=6072"))
    return times


def _report(name: str, times: list[list[float]]) -> None:
    small, large = (1000 * statistics.median(each) for each in times)
    print(f"  {name:34} {small:7.1f} {large:7.1f} {large / small:6.2f}")
