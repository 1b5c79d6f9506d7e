"""Worldographer's `.wxx`, classic and 2025, once it is unpacked."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from campaign.rules.refusal import RefusalError
from material.rules import legend
from material.rules.files import Source
from material.rules.limits import MOST_HEXES, at_most
from material.rules.nesting import read_xml, without_tags
from material.rules.surveys import FARTHEST, MOST_NAMES, Survey
from voyages.rules.hexes import Hex

# Positions are on an ideal hex of this size, and columns overlap by a quarter.
_SIZE, _STEP = 300, 225


def read_worldographer(source: Source) -> Survey:
    at_most(source.text.count("\n"), 3 * MOST_HEXES, "lines")
    root = read_xml(source.text)
    tiles = root.find("tiles")
    if root.tag != "map" or tiles is None:
        raise RefusalError("Line 1: this XML has no tiles, so it is not a Worldographer map.")
    if root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
        raise RefusalError("That Worldographer map is not made of hexes.")
    columns = [(each.text or "").strip().split("\n") for each in tiles.iter("tilerow")]
    at_most(sum(map(len, columns)), MOST_HEXES, "hexes")
    at_most(max([len(columns), *map(len, columns)]), FARTHEST - 2, "hexes on a side")
    pointed = root.get("hexOrientation") == "ROWS"
    if pointed:
        source.warn("Its hexes stand on their points, so the map was turned a quarter to the left.")

    def hex_at(col: int, row: int) -> Hex:
        # Either way, the columns that stand half a hex higher must be the odd ones.
        return Hex(row + 2, len(columns) - col) if pointed else Hex(col + 1, row + 1)

    survey = Survey(source)
    pairs = (root.findtext("terrainmap") or "").strip().split("\t")
    terms = {
        index.strip(): (name.rpartition("/")[2].lower(),) for name, index in zip(pairs[::2], pairs[1::2], strict=False)
    }
    if len(columns) != _number(tiles, "tilesWide") or {len(lines) for lines in columns} != {
        _number(tiles, "tilesHigh")
    }:
        raise RefusalError("That map is damaged: it has not as many tiles as it says.")
    for col, lines in enumerate(columns):
        for row, line in enumerate(lines):
            if (index := line.strip().partition("\t")[0]) not in terms:
                raise RefusalError(f"Tile {col:02}.{row:02} has terrain “{index[:20]}”, which the map does not list.")
            survey.terms[hex_at(col, row)] = terms[index]
    _read_marks(survey, root, lambda x, y: hex_at(*(_under(y, x)[::-1] if pointed else _under(x, y))))
    return survey


def _read_marks(survey: Survey, root: Element, under: Callable[[float, float], Hex]) -> None:
    unnamed = 0
    for mark in (*root.findall("features/feature"), *root.findall("labels/label"), *root.findall("notes/note")):
        place = next(mark.iter("location"), mark)
        hex = under(_number(place, "x"), _number(place, "y"))
        words = without_tags(" ".join(mark.itertext()))
        if hex not in survey.terms:
            survey.source.warn(f"“{words[:40] or mark.get('type', mark.tag)[:40]}” is off the map, and was left out.")
        elif mark.tag == "note":
            survey.note(hex, ": ".join(filter(None, [mark.get("title"), words])))
        else:
            kinds = [word for word, _ in legend.kinds_in([mark.get("type", "").rpartition("/")[2]])]
            survey.terms[hex] = (*survey.terms[hex], *kinds[:1])[:MOST_NAMES]
            secret = mark.get("isGMOnly") == "true"
            name = words or _name_of(mark, kinds)
            survey.label(hex, name, secret)
            unnamed += mark.tag == "feature" and not name
    if unnamed:
        survey.source.warn(f"Features that are no site and have no label were left out: {unnamed:,}.")
    if root.find("shapes/shape") is not None:
        survey.source.warn("Lines and shapes were left out. Draw rivers and roads in the editor.")


def _name_of(feature: Element, kinds: list[str]) -> str:
    """For one with no label: what its symbol is of, if that is a site."""
    group, _, symbol = feature.get("type", "").rpartition("/")[2].partition(" ")
    if group in ("Building", "Settlement") and symbol:
        return symbol
    return kinds[0].capitalize() if kinds else ""


def _under(across: float, down: float) -> tuple[int, int]:
    col = round((across - _SIZE / 2) / _STEP)
    return col, round((down - _SIZE / 2 * (1 + col % 2)) / _SIZE)


def _number(element: Element, name: str) -> float:
    try:
        return float(round(float(element.get(name, ""))))
    except (ValueError, OverflowError):
        raise RefusalError(f"That map is damaged: a <{element.tag[:20]}> has no number for “{name}”.") from None
