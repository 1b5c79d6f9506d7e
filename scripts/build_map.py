"""Build the shipped map of the Aegean from geodata. docs/map.md describes the files and the method."""

import argparse
import sys
from pathlib import Path

# Run as a file, Python looks for imports in scripts/ and not in the checkout.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.mapmaking.geodata import read_geodata
from scripts.mapmaking.survey import survey
from scripts.mapmaking.writing import as_toml
from voyages.rules.chart import DATA


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geodata", type=Path, metavar="GEODATA_DIR")
    parser.add_argument("--out", type=Path, metavar="FILE", default=DATA / "aegean" / "map.toml")
    options = parser.parse_args(arguments)
    try:
        geodata = read_geodata(options.geodata)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing")
    chart = survey(geodata)
    options.out.write_text(as_toml(chart), encoding="utf-8", newline="\n")
    print(f"Wrote {len(chart.rows[0])} x {len(chart.rows)} hexes and {len(chart.sites)} sites to {options.out}")


if __name__ == "__main__":
    main()
