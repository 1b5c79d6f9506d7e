"""Makes `.venv` from the pinned requirements. It assumes only Python, and uses uv if that is there."""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

TOP = Path(__file__).resolve().parent.parent
VENV = TOP / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(group: str) -> None:
    """Install `requirements/<group>.txt`, unless exactly that is installed already."""
    requirements = TOP / "requirements" / f"{group}.txt"
    stamp, digest = VENV / f"{group}.installed", hashlib.sha256(requirements.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing Naus's dependencies into .venv. This happens once.", file=sys.stderr, flush=True)
    uv = shutil.which("uv")
    if not (PYTHON.exists() and any(VENV.glob("*.installed"))):  # nothing there, or an install that was cut short
        shutil.rmtree(VENV, ignore_errors=True)
        make = [uv, "venv", "--quiet", "--seed", "--python", _python()] if uv else [_python(), "-m", "venv"]
        _run([*make, str(VENV)], "Can't make .venv.")
    pip = [uv, "pip", "install", "--python", str(PYTHON)] if uv else [str(PYTHON), "-m", "pip", "install"]
    _run([*pip, "--quiet", "-r", str(requirements)], "Can't install the dependencies.")
    stamp.write_text(digest)


def become(module: str, arguments: list[str]) -> NoReturn:
    """Run one of the project's modules in the environment, in place of this process."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    environment = {**os.environ, "PYTHONPATH": str(TOP)}
    if os.name == "nt":  # there, exec returns to the shell at once
        sys.exit(wait_for(command, environment))
    os.execve(PYTHON, command, environment)


def wait_for(command: list[str], environment: dict[str, str]) -> int:
    """Ctrl-C reaches both processes, and is left to the child, which knows how to stop."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=environment)


def _python() -> str:
    newer = [shutil.which(f"python3.{minor}") for minor in range(11, 20)]
    found = sys.executable if sys.version_info[:2] >= (3, 11) else next(filter(None, newer), None)
    return found or sys.exit(f"Naus needs Python 3.11 or later, and this is {sys.version.split()[0]}.")


def _run(command: list[str], failure: str) -> None:
    """If it fails, its own words come last, where they are read."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode:
        sys.exit(f"{failure} This is why:\n\n{done.stdout.strip()}")
