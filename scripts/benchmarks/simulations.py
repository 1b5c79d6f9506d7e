"""The pages that answer by playing the rules many times."""

import re
import statistics
import time

from scripts.benchmarks.tables import demo_table
from scripts.visitor import Visitor

REPEATS = 5


def deadliness() -> None:
    with demo_table(days=0) as (_, referee):
        for _ in range(8):
            referee.do("new-hero", everything="on")
        page = referee.get(f"{referee.home}fight/")[1]
        for name, count in (("Spearman", 8), ("Raider", 3), ("Champion", 1)):
            foe = re.findall(rf'value="(\w+)"[^>]*>{name} \(', page)[0]
            referee.do("add-band", foe=foe, count=count, side="theirs")
        took = _timed(referee, "fight/deadly/", "A hero dies")
        print(f"“How deadly is this?”, 12 heroes against 12 foes, 1,000 fights: {took}")


def planner() -> None:
    with demo_table(days=0) as (_, referee):
        referee.do("move-ship", place="Troy")
        took = _timed(referee, "voyage/plan/?place=Ithaca", "By the coast")
        print(f"The passage planner, Troy to Ithaca, with its map: {took}")


def _timed(referee: Visitor, path: str, expected: str) -> str:
    seconds = []
    for _ in range(1 + REPEATS):
        began = time.perf_counter()
        if expected not in referee.get(referee.home + path)[1]:
            raise RuntimeError(f"{path} gave no answer.")
        seconds.append(time.perf_counter() - began)
    return f"{seconds[0]:.2f} s the first time, then a median of {statistics.median(seconds[1:]):.2f} s"
