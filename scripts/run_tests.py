"""Runs pytest on DATABASE_URL if that is set, else on a throwaway Postgres, else on SQLite."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from scripts import postgres
from scripts.bootstrap import TOP


def main(arguments: list[str]) -> int:
    url, tools = os.environ.get("DATABASE_URL", ""), postgres.binaries()
    with ExitStack() as stack:
        if url:
            where = f"{'SQLite' if url.startswith('sqlite') else 'Postgres'}, as DATABASE_URL says"
        elif tools:
            url, where = stack.enter_context(postgres.cluster(tools)), "a throwaway Postgres"
        else:
            where = "SQLite, because Postgres is not installed"
        print(f"Testing on {where}.", flush=True)
        inside = Path.cwd().is_relative_to(TOP)
        command = [sys.executable, "-m", "pytest", *arguments]
        return subprocess.call(command, cwd=None if inside else TOP, env={**os.environ, "DATABASE_URL": url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
