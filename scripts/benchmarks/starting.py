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
TOWNS = ("Kimolos", "Sparta", "Lemnos", "Samos", "Ithaca", "Gortyn")  # each is stocked as it is opened


def run() -> None:
    print(f"Seconds. The later figures are medians of {REPEATS}.")
    for database, url in databases():
        with tempfile.TemporaryDirectory() as folder, fresh_site(Path(folder), url) as site:
            first, *later = (_start(site) for _ in range(1 + REPEATS))
            site.naus("demo", "--days", "0", "--password", PASSWORD).check_returncode()
            site.start()
            referee = Visitor(site.port, "referee", PASSWORD)
            cold, *warm = (_found(referee)[0] for _ in range(1 + REPEATS))
            print(f"{database:8}  first start {first:.2f}, later {statistics.median(later):.2f};", end=" ")
            print(f"a campaign and its map {cold:.2f}, later {statistics.median(warm):.2f}")
            stocked = [_found(referee, stocked="on") for _ in range(1 + REPEATS)]
            cold, *warm = (took for took, _ in stocked)
            first, *later = (_open(referee, f"{stocked[0][1]}hex/?place={town}") for town in TOWNS)
            print(f"{'':8}  stocked {cold:.2f}, later {statistics.median(warm):.2f};", end=" ")
            print(f"its first town {first:.2f}, later {statistics.median(later):.2f}")


def _start(site: Site) -> float:
    began = time.perf_counter()
    site.start()
    urlopen(f"{site.url}/accounts/login/").close()
    took = time.perf_counter() - began
    site.stop()
    return took


def _found(referee: Visitor, **more: str) -> tuple[float, str]:
    """How long it took, and the campaign's address."""
    began = time.perf_counter()
    referee.post("/", name="Another", rules="aegean", **more)
    home = referee.headers["Location"]
    _open(referee, f"{home}voyage/")
    return time.perf_counter() - began, home


def _open(referee: Visitor, path: str) -> float:
    began = time.perf_counter()
    if referee.fetch(path) != 200:
        raise RuntimeError(f"{path} did not open.")
    return time.perf_counter() - began
