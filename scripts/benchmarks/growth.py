"""Every page of a campaign, against one with ten times as much of everything."""

import re
import statistics
from contextlib import ExitStack

from scripts.benchmarks.tables import databases, demo_table, prepare, timed

REPEATS = 3
SIZES = (1, 10)
PAGES = """ table/ heroes/ heroes/H/ heroes/H/details/ heroes/H/shop/ boasts/ ransoms/ holdings/ trade/ followers/
funerals/ calendar/ notebook/ mysteries/ members/ house-rules/ rules/ fight/ sea-fight/ voyage/ ships/ hex/
voyage/plan/ voyage/history/ chronicle/ chronicle/?hero=H chronicle/?kind=Boasts chronicle/?place=Knossos
search/?q=pirate search/?q=nowhere saga/missed/ saga/recaps/ saga/boasts/ saga/ransoms/ saga/heroes/ saga/heroes/H/
saga/charts/ saga/sharing/ material/ material/maps/"""


def run() -> None:
    print(f"The referee's pages, each just after an entry. Median of {REPEATS}, in turns; ms.")
    for database, url in databases():
        with ExitStack() as stack:
            tables = [stack.enter_context(demo_table(url, days=24 * size)) for size in SIZES]
            counts = []
            for (site, _), size in zip(tables, SIZES, strict=True):
                counts.append(int(prepare(site, "lines", 10_000 * size)))
                prepare(site, "seasons", size)
            heroes = [re.findall(r"heroes/(\w{12})/", each.get(f"{each.home}table/")[1])[0] for _, each in tables]
            print(f"{database:28} {counts[0]:7,} {counts[1]:8,}  ratio")
            for path in ["", *PAGES.split()]:
                times: list[list[float]] = [[], []]
                for _ in range(REPEATS):
                    for (_, referee), hero, took in zip(tables, heroes, times, strict=True):
                        referee.do("roll-in-six", chances=1)
                        took.append(1000 * timed(referee, path.replace("H", hero)))
                small, large = map(statistics.median, times)
                sizes = [
                    len(each.get(each.home + path.replace("H", hero))[1]) // 1000
                    for (_, each), hero in zip(tables, heroes, strict=True)
                ]
                print(f"  {path or 'home':26} {small:7.1f} {large:8.1f} {large / small:6.2f}  KB {sizes}")
