"""A throwaway Postgres cluster, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # initdb refuses root


def binaries() -> Path | None:
    """Debian keeps them off PATH."""
    places = [Path(found).resolve().parent for found in [shutil.which("initdb")] if found]
    if shutil.which("pg_config"):
        places.append(Path(subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True).stdout.strip()))
    places += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return next((place for place in places if (place / "initdb").exists() and (place / "pg_ctl").exists()), None)


@contextmanager
def cluster(tools: Path, durable: bool = False) -> Iterator[str]:
    """Gives its URL. It listens only on a socket in its own private folder."""
    # In /tmp itself: a socket's path must be short, and `nobody` must be able to reach it.
    with tempfile.TemporaryDirectory(prefix="naus-pg-", dir="/tmp") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        _run(tools, folder, "initdb", "--username=naus", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        options = f"-k {folder} -c listen_addresses='' -c fsync={'on' if durable else 'off'}"
        if not durable:
            options += " -c full_page_writes=off -c jit=off"  # compiling a query costs more than a test's tables do
        _run(tools, folder, "pg_ctl", "-o", options, "-l", f"{folder}/log", "--wait", "start")
        try:
            yield f"postgres://naus@{quote(folder, safe='')}/postgres"
        finally:
            _run(tools, folder, "pg_ctl", "--mode=immediate", "stop")


def crash(tools: Path, url: str) -> None:
    """Stop one of these clusters with no warning, and start it again."""
    folder = unquote(urlsplit(url).netloc.partition("@")[2])
    _run(tools, folder, "pg_ctl", "--mode=immediate", "-l", f"{folder}/log", "--wait", "restart")


def _run(tools: Path, folder: str, tool: str, *arguments: str) -> None:
    command = [str(tools / tool), "-D", f"{folder}/data", *arguments]
    subprocess.run(command, user=_USER, cwd=folder, check=True, stdout=subprocess.DEVNULL)
