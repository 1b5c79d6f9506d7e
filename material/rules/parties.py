"""A spreadsheet of heroes, with one to a row or one to a column."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from material.rules.files import Source
from material.rules.grids import heading, only_sheet, sheets_of
from material.rules.limits import at_line, at_most
from material.rules.spans import undated
from material.rules.workbooks import Cells

MOST_HEROES = 40
_COLUMNS = {
    "name": "hero|character|pc|character name|hero name",
    "player": "played by|player name",
    "gender": "sex",
    "calling": "class|occupation|background|once a",
    "strength": "str",
    "agility": "agi|agl",
    "constitution": "con",
    "dexterity": "dex",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "hd": "hit dice|level|lvl",
    "hp": "hit points",
    "hp_now": "current hp|hp now|hp current|hp left",
    "max_hp": "max hp|maximum hp|hp max|max",
    "to_hit": "to hit|attack|attack bonus|to hit bonus|ab",
    "age": "",
    "prime": "",
    "traits": "counts as|blood|lineage",
    "gear": "equipment|inventory|items|possessions|weapon|weapons|armour|armor|shield|helmet|item|gear and wealth",
    "money": "wealth|coin|coins|purse",
    "cattle": "cows",
    "gold": "gp",
    "silver": "sp|hacksilver",
    "drachmae": "dr|drachmas",
    "staters": "",
    "languages": "language|tongues",
    "wounds": "injuries",
    "boast": "pending boast|current boast",
    "paid": "reward|boast reward|boast paid",
}
_FIELD_OF = {word: field for field, words in _COLUMNS.items() for word in [field, *words.split("|")] if word}
_NUMBERS = (
    "strength",
    "agility",
    "constitution",
    "dexterity",
    "intelligence",
    "wisdom",
    "charisma",
    "hd",
    "to_hit",
    "age",
    "prime",
)
_GENDERS = {"woman": "f|w|female|woman|she|she/her", "man": "m|male|man|he|he/him"}
_PILES = ("cattle", "gold", "silver", "drachmae", "staters")
_NOTHING = ("", "-", "–", "—", "none", "n/a")


def read_party(source: Source) -> list[dict[str, str]]:
    """Each hero as the boxes of a veteran's form."""
    sheets = sheets_of(source, 1000, _fit, joint="; ")
    rows = only_sheet(source, sheets, _fit, "there is no header with “name”, “HD” and “HP”.")
    rows = rows if _header_in(rows) is not None else _turned(rows)
    start = _header_in(rows) or 0
    header, fields = rows[start][1], _fields(rows[start][1])
    if unread := [f"“{cell[:40]}”" for cell, field in zip(header, fields, strict=True) if cell and not field]:
        source.warn(f"These were left out: {listed(unread)}.")
    heroes = []
    for line, cells in rows[start + 1 :]:
        if cells == header or sum(map(bool, cells)) == 1 or heading(cells[0]) in ("total", "totals"):
            source.warn(f"Line {line} was taken for a heading or a note: “{' '.join(cells).strip()[:60]}”.")
        elif len(cells) > len(fields):
            raise at_line(line, f"this has {len(cells)} cells, and the header has {len(fields)}.")
        else:
            heroes.append(_hero(source, line, list(zip(fields, cells, strict=False))))
    if not heroes:
        raise RefusalError("There is a header, and no hero under it.")
    names = [folded(hero["name"]) for hero in heroes]
    if twice := next((hero["name"] for hero in heroes if names.count(folded(hero["name"])) > 1), ""):
        raise RefusalError(f"{twice[:60]} is in it twice.")
    at_most(len(heroes), MOST_HEROES, "heroes")
    return heroes


def write_party(heroes: Sequence[dict[str, str]]) -> str:
    """As a paste from a spreadsheet would have them."""
    out = io.StringIO()
    fields = [field for field in _COLUMNS if any(field in hero for hero in heroes)]
    writer = csv.DictWriter(out, fields, delimiter="\t", lineterminator="\n")
    writer.writeheader()
    writer.writerows(heroes)
    return out.getvalue()


def _fields(cells: Sequence[str]) -> list[str]:
    """Of two columns for one thing the first is read, and a blank corner heads the names."""
    fields = [_FIELD_OF.get(re.sub(r"[()]| [0-9]+$", "", heading(cell)), "") for cell in cells]
    if cells and not cells[0] and "name" not in fields:
        fields[0] = "name"
    if "hp_now" in fields and "max_hp" not in fields:  # then plain HP is the greatest
        fields = ["max_hp" if field == "hp" else field for field in fields]
    fields = ["hp" if field == "hp_now" else field for field in fields]
    return [field if field == "gear" or field not in fields[:place] else "" for place, field in enumerate(fields)]


def _header_in(rows: list[Cells]) -> int | None:
    headers = (set(_fields(cells)) for _, cells in rows[:20])
    return next((place for place, fields in enumerate(headers) if "name" in fields and fields & {"hp", "max_hp"}), None)


def _turned(rows: list[Cells]) -> list[Cells]:
    wide = [cells for _, cells in rows if len(cells) > 1]
    return [(rows[0][0], list(cells)) for cells in zip_longest(*wide, fillvalue="")]


def _fit(rows: list[Cells]) -> int:
    return int(bool(rows) and (_header_in(rows) is not None or _header_in(_turned(rows)) is not None))


def _hero(source: Source, line: int, cells: list[tuple[str, str]]) -> dict[str, str]:
    cells = [(field, cell) for field, cell in cells if field and cell.lower() not in _NOTHING]
    hero = dict(cells)
    if "name" not in hero:
        raise at_line(line, "this hero has no name.")
    hero["name"] = hero["name"].replace("; ", " ")
    for field in hero.keys() & {*_NUMBERS, "hp", "max_hp"}:
        hero[field] = re.sub(r"[.,]0+$| ?\([-+−][0-9]\)$", "", hero[field])  # a score may have its modifier after it
    if things := [thing for field, cell in cells if (thing := _as_gear(source, hero["name"], field, cell))]:
        hero["gear"] = "; ".join(things)
    said = hero.pop("gender", "").lower()
    for gender, words in _GENDERS.items():
        if said and said in words.split("|"):
            hero["gender"] = gender
    if (most := hero.pop("max_hp", "")) and "/" not in hero.get("hp", ""):
        hero["hp"] = f"{hero.get('hp', most)}/{most}"
    elif not re.fullmatch(r"[^/]+/[^/a-zA-Z]+", hero.get("hp", "")) and len(pairs := undated(hero.get("hp", ""))) == 1:
        date, hero["hp"] = hero["hp"], "{}/{}".format(*min(pairs))
        source.warn(f"Line {line}: the date “{date}” was read as {hero['hp']} HP.")
    return {field: hero[field] for field in _COLUMNS if field in hero and field not in (*_PILES, "money")}


def _as_gear(source: Source, name: str, field: str, cell: str) -> str:
    """A bare number is so much of its column's money, and in any other column is no gear."""
    is_bare = not re.search("[a-zA-Z]{2}", cell)
    if field in _PILES:
        return "" if re.fullmatch("0(?:[.,]0+)?", cell) else f"{cell} {field}" if is_bare else cell
    if field in ("gear", "money") and is_bare:
        source.warn(f"{name[:60]} has “{cell[:20]}” and no word for what of, so that was left out.")
        return ""
    return cell if field in ("gear", "money") else ""


def is_a_party(source: Source) -> bool:
    """And not a table."""
    with suppress(RefusalError):
        return all(hero.keys() >= {"strength", "hp"} for hero in read_party(replace(source, warnings=[])))
    return False
