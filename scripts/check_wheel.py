"""Build the wheel, install it somewhere else, and check that `naus` there serves a campaign with its static files."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.bootstrap import TOP
from scripts.server import Site
from scripts.visitor import Visitor


def main(folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, TOP], check=True, capture_output=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip: list[str | Path] = [folder / "venv/bin/pip", "install", "--quiet", "-c", TOP / "requirements/base.txt"]
    subprocess.run([*pip, *folder.glob("*.whl")], check=True)

    site = Site(folder / "data", command=[str(folder / "venv/bin/naus")], cwd=folder)
    site.environment.pop("PYTHONPATH", None)
    site.naus("preview", "map", "aegean").check_returncode()
    site.naus("demo", "--days", "3", "--password", "from the wheel").check_returncode()
    site.start()
    try:
        referee = Visitor(site.port, "referee", "from the wheel")
        for page in (f"{referee.home}voyage/", "/admin/"):
            status, html = referee.get(page)
            files = set(re.findall(r'"(/static/[^"#]+)', html))
            if status != 200 or not files or any(referee.get(file)[0] != 200 for file in files):
                sys.exit(f"The installed wheel does not serve {page} whole.")
    finally:
        site.stop()
    print("The wheel installs and serves.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
