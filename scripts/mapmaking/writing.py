"""A chart as the text of a map.toml."""

import json
from collections.abc import Iterable

from voyages.rules.chart import LETTERS, Chart


def as_toml(chart: Chart) -> str:
    key = ", ".join(f"{letter} {terrain}" for terrain, letter in LETTERS.items())
    parts = [
        "# Written by scripts/build_map.py: see docs/map.md. Hexes are [column, row].",
        *(f"{field} = {_value(getattr(chart, field))}" for field in ("name", "credit", "left", "top", "start")),
        _array("rows", key, chart.rows),
        _array("rivers", "Name, hexes from source to mouth", ((river.name, river.hexes) for river in chart.rivers)),
        _array("roads", "Hexes from end to end. Like the woods and marsh, they are invented.", chart.roads),
        _array("sites", "Name, kind, hex, rank", ((site.name, site.kind, site.hex, site.rank) for site in chart.sites)),
    ]
    return "\n".join(parts) + "\n"


def _array(name: str, comment: str, values: Iterable[object]) -> str:
    lines = "".join(f"  {_value(value)},\n" for value in values)
    return f"\n# {comment}\n{name} = [\n{lines}]"


def _value(value: object) -> str:
    """JSON's strings, numbers and arrays are also TOML's."""
    return json.dumps(value, ensure_ascii=False)
