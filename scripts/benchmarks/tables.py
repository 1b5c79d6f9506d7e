"""A served demo to measure."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts import postgres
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
