"""A spreadsheet of heroes, with one to a row or one to a column."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import zip_longest

from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed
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
    "hp": "hit points|current hp|hp now|hp current",
    "max_hp": "max hp|maximum hp|hp max|max",
    "to_hit": "to hit|attack|attack bonus|to hit bonus|ab",
    "age": "",
    "prime": "",
    "traits": "counts as|blood|lineage",
    "gear": "equipment|inventory|items|possessions|weapon|weapons|armour|armor|wealth|money|gear and wealth",
    "cattle": "cows",
    "gold": "gp",
    "silver": "sp",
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
_GENDERS = {"f": "woman", "female": "woman", "w": "woman", "m": "man", "male": "man"}


def read_party(source: Source) -> list[dict[str, str]]:
    """Each hero as the boxes of a veteran's form."""
    sheets = sheets_of(source, 1000, _fit, joint="; ")
    rows = only_sheet(source, sheets, _fit, "there is no header with “name”, “HD” and “HP”.")
    rows = rows if _header_in(rows) is not None else _turned(rows)
    start = _header_in(rows) or 0
    header, fields = rows[start][1], _fields(rows[start][1])
    if unread := [f"“{cell[:40]}”" for cell, field in zip(header, fields, strict=True) if cell and not field]:
        source.warn(f"These were left out: {listed(unread)}.")
    if twice := next((field for field in fields if field not in ("", "gear") and fields.count(field) > 1), ""):
        raise RefusalError(f"The header has “{twice.replace('_', ' ')}” twice.")
    heroes = []
    for line, cells in rows[start + 1 :]:
        if cells == header or sum(map(bool, cells)) == 1 or cells[0].lower().startswith("total"):
            source.warn(f"Line {line} was taken for a heading or a note: “{' '.join(cells).strip()[:60]}”.")
        elif len(cells) > len(fields):
            raise at_line(line, f"this has {len(cells)} cells, and the header has {len(fields)}.")
        else:
            heroes.append(_hero(source, line, list(zip(fields, cells, strict=False))))
    if not heroes:
        raise RefusalError("There is a header, and no hero under it.")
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
    return [_FIELD_OF.get(heading(cell), "") for cell in cells]


def _header_in(rows: list[Cells]) -> int | None:
    return next(
        (
            place
            for place, (_, cells) in enumerate(rows[:20])
            if {"name", "hp"} <= set(_fields(cells)) or {"name", "max_hp"} <= set(_fields(cells))
        ),
        None,
    )


def _turned(rows: list[Cells]) -> list[Cells]:
    wide = [cells for _, cells in rows if len(cells) > 1]
    return [(rows[0][0], list(cells)) for cells in zip_longest(*wide, fillvalue="")]


def _fit(rows: list[Cells]) -> int:
    return int(bool(rows) and (_header_in(rows) is not None or _header_in(_turned(rows)) is not None))


def _hero(source: Source, line: int, cells: list[tuple[str, str]]) -> dict[str, str]:
    hero = {field: cell for field, cell in cells if field and cell not in ("", "-", "–", "—")}
    if "name" not in hero:
        raise at_line(line, "this hero has no name.")
    hero["name"] = hero["name"].replace("; ", " ")
    for field in hero.keys() & {*_NUMBERS, "hp", "max_hp"}:
        hero[field] = re.sub(r"[.,]0+$", "", hero[field])
    money = [f"{amount} {pile}" for pile in ("cattle", "gold", "silver") if (amount := hero.pop(pile, "0")) != "0"]
    if things := [*(cell for field, cell in cells if field == "gear" and cell.strip("-–—")), *money]:
        hero["gear"] = "; ".join(things)
    if "gender" in hero:
        hero["gender"] = _GENDERS.get(hero["gender"].lower(), hero["gender"].lower())
    if most := hero.pop("max_hp", ""):
        hero["hp"] = f"{hero.get('hp', most)}/{most}"
    elif not re.fullmatch(r"[^/]+/[^/a-zA-Z]+", hero.get("hp", "")) and len(pairs := undated(hero.get("hp", ""))) == 1:
        date, hero["hp"] = hero["hp"], "{}/{}".format(*min(pairs))
        source.warn(f"Line {line}: the date “{date}” was read as {hero['hp']} HP.")
    return {field: hero[field] for field in _COLUMNS if field in hero}
