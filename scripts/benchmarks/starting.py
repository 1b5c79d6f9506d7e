"""From the command to the first page, and from the form to a new campaign's map."""

import statistics
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

from scripts.benchmarks.tables import PASSWORD, databases
from scripts.server import Site, fresh_site
from scripts.visitor import Visitor

REPEATS = 5


def run() -> None:
    print(f"Seconds. The later figures are medians of {REPEATS}.")
    for database, url in databases():
        with tempfile.TemporaryDirectory() as folder, fresh_site(Path(folder), url) as site:
            first, *later = (_start(site) for _ in range(1 + REPEATS))
            site.naus("demo", "--days", "0", "--password", PASSWORD).check_returncode()
            site.start()
            referee = Visitor(site.port, "referee", PASSWORD)
            cold, *warm = (_found(referee) for _ in range(1 + REPEATS))
            print(f"{database:8}  first start {first:.2f}, later {statistics.median(later):.2f};", end=" ")
            print(f"a campaign and its map {cold:.2f}, later {statistics.median(warm):.2f}")


def _start(site: Site) -> float:
    began = time.perf_counter()
    site.start()
    urlopen(f"{site.url}/accounts/login/").close()
    took = time.perf_counter() - began
    site.stop()
    return took


def _found(referee: Visitor) -> float:
    began = time.perf_counter()
    referee.post("/", name="Another", rules="aegean")
    if referee.fetch(f"{referee.headers['Location']}voyage/") != 200:
        raise RuntimeError("The campaign has no map.")
    return time.perf_counter() - began
