"""Pages and actions against the floor: a signed-in page with one query of its own, asked for between them."""

import re
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

from scripts.benchmarks.tables import databases, demo_table, timed
from scripts.visitor import Visitor

REPEATS = 25


def run() -> None:
    print(f"Median of {REPEATS}, in ms and as a multiple of the floor. Each page is asked for just after an entry.")
    for database, url in databases():
        with demo_table(url) as (_, referee):
            print(database)
            for name, measure in _measures(referee):
                pairs = [(timed(referee, "counter/"), measure()) for _ in range(REPEATS + 3)][3:]
                floor, took = (1000 * statistics.median(each) for each in zip(*pairs, strict=True))
                print(f"  {name:24} {took:6.1f}  floor {floor:4.1f}  {took / floor:5.1f}×")


def _measures(referee: Visitor) -> Iterator[tuple[str, Callable[[], float]]]:
    def page(path: str) -> str:
        return referee.get(referee.home + path)[1]

    def changed(path: str) -> float:
        note()
        return timed(referee, path)

    def news(path: str, change: Callable[[], object]) -> float:
        has = referee.refresh(referee.home + path, "")
        change()
        began = time.perf_counter()
        referee.refresh(referee.home + path, has)
        return time.perf_counter() - began

    hero, other = list(dict.fromkeys(re.findall(r"heroes/(\w{12})/", page("table/"))))[:2]
    ways = cycle(("lose", "regain"))

    def note() -> None:
        referee.do("write-note", text="Row")

    def wound() -> None:
        referee.do("change-hp", hero=other, way=next(ways), amount=1)

    yield "a save", lambda: _action(referee, "roll-save", hero=hero, save="warding")
    # The demo leaves a fight at its first round.
    aim = {
        name: re.findall(rf'name="{name}" value="(\w+)"', page("fight/").partition('id="attack-')[2])[0]
        for name in ("fighter", "target")
    }
    yield "an attack", lambda: _action(referee, "attack", **aim)
    for name, path in {
        "sheet": f"heroes/{hero}/",
        "table": "table/",
        "fight": "fight/",
        "map": "voyage/",
    }.items():
        yield f"{name}, whole", partial(changed, path)
        yield f"{name}, news of a note", partial(news, path, note)
        yield f"{name}, news of a wound", partial(news, path, wound)
    referee.do("end-fight")  # or each day would be warned of
    yield "a day's sail", lambda: _action(referee, "sail-a-day", day=25)


def _action(referee: Visitor, name: str, /, **fields: object) -> float:
    """With the answers to whatever it asks. It is then undone, so that each is the same."""
    began = time.perf_counter()
    status, text = referee.do(name, **fields)
    took = time.perf_counter() - began
    while status == 204:
        asked = re.findall(
            r'"([^"]+/answer/\w+/)".*?name="step" value="(\d+)".*?name="choice" value="([^"]+)"',
            referee.get(f"{referee.home}rules/")[1],
            re.S,
        )[0]
        began = time.perf_counter()
        status, text = referee.post(asked[0], step=asked[1], choice=asked[2])
        took += time.perf_counter() - began
    if status != 200 or referee.do("undo", entry=referee.headers["Naus-Done"])[0] != 200:
        raise RuntimeError(f"{name} was not done and undone: {text}")
    return took
