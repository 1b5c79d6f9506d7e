"""The benchmarks, on real servers on loopback. Name some to run only those."""

import argparse
import os
import platform

from scripts.benchmarks import (
    books,
    club,
    growth,
    imports,
    keying,
    notebook,
    pages,
    phone,
    simulations,
    starting,
    streams,
    undoing,
)

BENCHMARKS = {
    "pages": pages.run,
    "phone": phone.run,
    "growth": growth.run,
    "club": club.run,
    "starting": starting.run,
    "streams": streams.run,
    "deadliness": simulations.deadliness,
    "planner": simulations.planner,
    "imports": imports.run,
    "books": books.run,
    "keying": keying.run,
    "notebook": notebook.run,
    "undo": undoing.run,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {min(unknown)}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names:
        print()
        BENCHMARKS[name]()
