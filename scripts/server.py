"""A real Naus server on loopback with its own data, for the browser tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import signal
import subprocess
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from scripts.bootstrap import TOP

NAUS = [sys.executable, "-m", "campaign.project.cli"]


class Site:
    def __init__(self, folder: Path, database_url: str = "", command: Sequence[str] = NAUS, cwd: Path = TOP) -> None:
        self.command, self.cwd = command, cwd
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("NAUS_", "DJANGO_"))}
        self.environment = {**inherited, "NAUS_DATA_DIR": str(folder), "DATABASE_URL": database_url}
        self.port = 0
        self.printed = ""
        self.process: subprocess.Popen[str] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def first_link(self) -> str:
        return str(re.findall(r"http\S+/accounts/first/\S+", self.printed)[0])

    def naus(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *arguments], cwd=self.cwd, env=self.environment, capture_output=True, text=True
        )

    def start(self, *options: str) -> None:
        """On any free port the first time, and on the same one after that."""
        command = [*self.command, "serve", "--no-browser", "--port", str(self.port), *options]
        self.process = subprocess.Popen(command, cwd=self.cwd, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.printed = ""
        for line in self.process.stdout or ():
            self.printed += line
            if "Ctrl-C" in line:
                self.port = self.port or int(re.findall(r"127\.0\.0\.1:(\d+)", self.printed)[0])
                return
        raise RuntimeError(f"Naus did not start: {self.printed}")

    def stop(self) -> int | None:
        """As Ctrl-C does. Gives the exit status."""
        process, self.process = self.process, None
        if not process:
            return None
        with process:
            process.send_signal(signal.SIGINT)
            try:
                return process.wait(20)
            finally:
                process.kill()


@contextmanager
def fresh_site(folder: Path, cluster_url: str = "", copy_of: Site | None = None) -> Iterator[Site]:
    """Not yet started. It gets a database of its own in a Postgres cluster, or else uses SQLite."""
    name = f"naus_{uuid.uuid4().hex}" if cluster_url.startswith("postgres") else ""
    site = Site(folder, urlsplit(cluster_url)._replace(path=f"/{name}").geturl() if name else "")
    if copy_of:
        shutil.copytree(copy_of.environment["NAUS_DATA_DIR"], folder, dirs_exist_ok=True)
    if name:
        template = urlsplit(copy_of.environment["DATABASE_URL"]).path[1:] if copy_of else "template1"
        _execute(cluster_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield site
    finally:
        site.stop()
        if name:
            _execute(cluster_url, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)
