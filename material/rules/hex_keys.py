"""A spreadsheet with a row for each hex; and telling the kinds of map file apart."""

import re
from dataclasses import replace

from material.rules import legend
from material.rules.files import Source
from material.rules.grids import heading, only_sheet, sheets_of
from material.rules.keys import KeyEntry, keyed_in_prose
from material.rules.limits import MOST_HEXES, at_line, at_most
from material.rules.surveys import Survey, on_the_sheet
from material.rules.text_mapper import HEX_LINE, read_text_mapper
from material.rules.workbooks import Cells
from material.rules.worldographer import read_worldographer
from voyages.rules.hexes import Hex
from voyages.rules.numbering import ODD, TWOS, as_numbered, read_number

_COLUMNS = {
    "hex": "hex|hex number|hex no|hex id|hex #|hexes|coord|coords|coordinate|coordinates|number|id|xxyy",
    "col": "col|column|x",
    "row": "row|y",
    "terrain": "terrain|terrain type|type|biome|land",
    "label": "name|label|labels|site|place|title|location|feature|settlement|landmark",
    "kind": "kind|site kind|site type",
}
_ROLE_OF = {word: role for role, words in _COLUMNS.items() for word in words.split("|")}
_NUMBER = re.compile(
    r"(?:hex )?[('#]?(?:(-?[0-9]{1,5}) ?[.,:/ ] ?(-?[0-9]{1,5})|([0-9]{3,6})|(-?[0-9]{2})(-?[0-9]{2}))\)?"
)
_LETTERED = re.compile(r"[A-Za-z]{1,2}[- ]?[0-9]{1,3}")


def read_map(source: Source) -> Survey:
    if re.match(r"\s*<(?:\?xml|map\b|!DOCTYPE)", source.text):
        return read_worldographer(source)
    if entries := keyed_in_prose(source):
        return _from_prose(source, entries)
    sheets = sheets_of(source, MOST_HEXES + 100, _fit)
    if not sheets and not source.workbook and (HEX_LINE.search(source.text) or not re.search("[,;\t]", source.text)):
        return read_text_mapper(source)
    wanted = "there is no header with “hex” (or “col” and “row”) and “terrain”, and no hex such as “0101 sea”."
    return _read_key(source, only_sheet(source, sheets, _fit, wanted))


def _from_prose(source: Source, entries: list[KeyEntry]) -> Survey:
    survey = Survey(source)
    source.warn("This is a key, with no terrain. An import would ask which map to lay it on, or make one.")
    for entry in entries:
        if entry.hex:
            survey.terms[entry.hex] = ("unsaid",)
            survey.label(entry.hex, entry.name, hidden=True)
            survey.note(entry.hex, entry.text)
    return survey


def _roles(cells: list[str]) -> list[str]:
    roles = [_ROLE_OF.get(heading(cell), "") for cell in cells]
    roles = [role if role not in roles[:place] else "" for place, role in enumerate(roles)]
    paired = {"col", "row"} <= set(roles)
    return ["" if paired and role == "hex" else role for role in roles] if paired or "hex" in roles else []


def _fit(rows: list[Cells]) -> int:
    if any(len(cells) > 1 and _roles(cells) for _, cells in rows[:20]):
        return 1000
    # With tabs, a quoted label is Text Mapper's.
    wide = [cells for _, cells in rows if len(cells) > 1 and not re.search('["“]', cells[1])]
    numbered = [cells for cells in wide if _NUMBER.fullmatch(cells[0]) or _NUMBER.fullmatch(" ".join(cells[:2]))]
    return len(numbered) * (len(numbered) * 10 > len(rows) * 9 - 20)


def _read_key(source: Source, rows: list[Cells]) -> Survey:
    start = next((place for place, (_, cells) in enumerate(rows[:20]) if len(cells) > 1 and _roles(cells)), -1)
    header = rows[start][1] if start >= 0 else []
    paired = all(re.fullmatch("-?[0-9]+", cells[1]) for _, cells in rows[-5:] if len(cells) > 1)
    roles = _roles(header) or [*(["col", "row"] if paired else ["hex"]), "terrain", "label", ""]
    if "terrain" not in roles:
        raise at_line(rows[start][0], "the header has no column called “terrain”.")
    at_most(len(rows) - start - 1, MOST_HEXES + 50, "hexes")
    survey, lines = Survey(source), dict[Hex, int]()
    lettered = _lettered(
        survey, [dict(zip(roles, cells, strict=False)).get("hex", "") for _, cells in rows[start + 1 :]]
    )
    for line, cells in rows[start + 1 :]:
        if cells == header:
            continue
        if (sum(map(bool, cells)) == 1 and not _NUMBER.fullmatch(cells[0])) or cells[0].lower().startswith("total"):
            source.warn(f"Line {line} was taken for a heading or a note: “{' '.join(cells).strip()[:60]}”.")
            continue
        if header and len(cells) > len(roles):
            raise at_line(line, f"this has {len(cells)} cells, and the header has {len(roles)}.")
        given = dict(zip(roles, cells, strict=False))
        hex, terrain = lettered.get(given.get("hex", "")) or _hex(line, given), given.get("terrain", "").lower()[:80]
        known = survey.terms.get(hex)
        if not (terrain or known):
            raise at_line(line, f"hex {hex} has no terrain.")
        if known and terrain and terrain != known[0]:
            raise at_line(line, f"hex {hex} is “{terrain}” here, and “{known[0]}” on line {lines[hex]}.")
        lines.setdefault(hex, line)
        kinds = [word for word, _ in legend.kinds_in([given["kind"]])] if given.get("kind") else []
        survey.terms[hex] = (*(known or [terrain]), *kinds)[:20]
        if given.get("label"):
            survey.label(hex, given["label"])
        for place, cell in enumerate(cells):
            if place >= len(roles) or not roles[place]:
                survey.note(hex, cell)
    at_most(len(survey.terms), MOST_HEXES, "hexes")
    return survey


def _lettered(survey: Survey, written: list[str]) -> dict[str, Hex]:
    """Column A is 1. Where the rows of one column are all odd and of the next all even, each is half a hex."""
    numbers = {cell: number for cell in written if _LETTERED.fullmatch(cell) and (number := read_number(cell))}
    if not numbers:
        return {}
    held = set(numbers.values())
    by_twos = len({sum(hex) % 2 for hex in held}) == 1 and any(Hex(col, row + 2) in held for col, row in held)
    if by_twos:
        survey.source.warn("Its rows go by twos, so their numbers were halved.")
    survey.numbering = replace(as_numbered(TWOS if by_twos else ODD, min(held)), lettered=True)
    places = {cell: survey.numbering.on_the_map(number) or number for cell, number in numbers.items()}
    first = next(iter(places))
    survey.source.warn(f"Its lettered hexes were given numbers too: {first} is {places[first]}.")
    return places


def _hex(line: int, given: dict[str, str]) -> Hex:
    paired = "hex" not in given
    written = (
        " ".join(re.sub(r"[.,]0+$", "", given.get(part, "?")) for part in ("col", "row")) if paired else given["hex"]
    )
    # A spreadsheet drops the first nought of 0412, and may add a decimal one.
    found = _NUMBER.fullmatch(written.lower() if paired else re.sub(r"^([0-9]{3,6})[.,]0$", r"\1", written.lower()))
    if not found or (paired and not found[1]):
        raise at_line(line, f"“{written[:30]}” is not a hex number, such as 0412 or 100.042.")
    if not paired and re.fullmatch(r"[0-9]+\.[1-9]", written):
        raise at_line(line, f"a spreadsheet has made a decimal of “{written}”. Give the column and row a cell each.")
    if digits := found[3]:
        half = (len(digits) + 1) // 2
        return on_the_sheet(line, int(digits[:-half]), int(digits[-half:]))
    return on_the_sheet(line, int(found[1] or found[4]), int(found[2] or found[5]))
