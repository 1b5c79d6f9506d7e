"""A served demo to measure."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts import postgres
from scripts.bootstrap import TOP
from scripts.server import Site, fresh_site
from scripts.visitor import Visitor

PASSWORD = "benchmark"


@contextmanager
def demo_table(url: str = "", days: int = 24) -> Iterator[tuple[Site, Visitor]]:
    """The site, and its referee."""
    with tempfile.TemporaryDirectory() as folder, fresh_site(Path(folder), url) as site:
        site.naus("demo", "--days", str(days), "--password", PASSWORD).check_returncode()
        site.start()
        yield site, Visitor(site.port, "referee", PASSWORD)


def databases() -> Iterator[tuple[str, str]]:
    """The name and URL of each that is installed. Both wait for the disk, as they do in use."""
    yield "SQLite", ""
    if tools := postgres.binaries():
        with postgres.cluster(tools, durable=True) as url:
            yield "Postgres", url


def timed(visitor: Visitor, path: str) -> float:
    """Seconds for one of the campaign's pages, compressed as a browser has it."""
    began = time.perf_counter()
    status = visitor.fetch(visitor.home + path)
    if status != 200:
        raise RuntimeError(f"{path} answered {status}.")
    return time.perf_counter() - began


def prepare(site: Site, *arguments: object) -> str:
    """Run `scripts.benchmarks.filling` on the site's database, and give what it prints."""
    command = [sys.executable, "-m", "scripts.benchmarks.filling", *map(str, arguments)]
    return subprocess.run(command, cwd=TOP, env=site.environment, check=True, stdout=subprocess.PIPE, text=True).stdout
