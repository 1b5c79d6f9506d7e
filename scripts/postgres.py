"""A throwaway Postgres cluster, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote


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
    user = "nobody" if os.geteuid() == 0 else None  # initdb refuses root
    # In /tmp itself: a socket's path must be short, and `nobody` must be able to reach it.
    with tempfile.TemporaryDirectory(prefix="naus-pg-", dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool: str, *arguments: str) -> None:
            command = [str(tools / tool), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=naus", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        options = f"-k {folder} -c listen_addresses='' -c fsync={'on' if durable else 'off'}"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "--wait", "start")
        try:
            yield f"postgres://naus@{quote(folder, safe='')}/postgres"
        finally:
            run("pg_ctl", "--mode=immediate", "stop")
