"""The pages that answer by playing the rules many times."""

import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.server import fresh_site
from scripts.visitor import Visitor

REPEATS = 5


def deadliness() -> None:
    with _referee() as referee:
        for _ in range(8):
            referee.do("new-hero", everything="on")
        page = referee.get(f"{referee.home}fight/")[1]
        for name, count in (("Spearman", 8), ("Raider", 3), ("Champion", 1)):
            referee.do("add-band", foe=re.findall(rf'value="(\w+)">{name} \(', page)[0], count=count, side="theirs")
        took = _timed(referee, "fight/deadly/", "A hero dies")
        print(f"“How deadly is this?”, 12 heroes against 12 foes, 1,000 fights: {took}")


def planner() -> None:
    with _referee() as referee:
        referee.do("move-ship", place="Troy")
        took = _timed(referee, "voyage/plan/?place=Ithaca", "By the coast")
        print(f"The passage planner, Troy to Ithaca, with its map: {took}")


@contextmanager
def _referee() -> Iterator[Visitor]:
    with tempfile.TemporaryDirectory() as folder, fresh_site(Path(folder)) as site:
        site.naus("demo", "--days", "0", "--password", "benchmark").check_returncode()
        site.start()
        yield Visitor(site.port, "referee", "benchmark")


def _timed(referee: Visitor, path: str, expected: str) -> str:
    seconds = []
    for _ in range(1 + REPEATS):
        began = time.perf_counter()
        if expected not in referee.get(referee.home + path)[1]:
            raise RuntimeError(f"{path} gave no answer.")
        seconds.append(time.perf_counter() - began)
    return f"{seconds[0]:.2f} s the first time, then a median of {statistics.median(seconds[1:]):.2f} s"
