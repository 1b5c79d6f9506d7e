"""The tables that places are stocked from, and what geography and myth say of particular places."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from campaign.rules.tables import ON_DEMAND, Row, ShippedTable, Table, read_data
from voyages.rules.chart import DATA

_PLACES = {
    "coast": "only by the sea",
    "inland": "only away from the sea",
    "island": "only on an island",
    "palace": "only at a palace or a citadel",
    "holy": "only at a sanctuary",
}
_WILDS = {"coast": _PLACES["coast"], "peak": "only on a mountain"}
BELOW = {"tomb": "only in a tomb", "cave": "only in a cave", "labyrinth": "only in a labyrinth"}
_WEIRDS = {
    "geography": "an odd piece of country",
    "merchant": "someone with something to sell",
    "tutor": "someone with something to teach",
    "ally": "someone who might help",
    "beasts": "animals behaving oddly",
    "history": "a relic of the past",
}
# Each table's name, and the traits that keep a row to some places.
TABLES: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "sights": ("a town at first sight", _PLACES),
    "rulers": ("rulers", _PLACES),
    "wants": ("what a ruler wants", _PLACES),
    "troubles": ("troubles of a town", _PLACES),
    "cults": ("gods and cults", _PLACES),
    "wares": ("wares", _PLACES),
    "ties": ("ties between towns", {}),
    "keepers": ("who keeps a spell's means", {}),
    "tales": ("false rumours", {}),
    "wild-sights": ("a wild place at first sight", _WILDS),
    "wild-troubles": ("troubles of a wild place", _WILDS),
    "sea-sights": ("a water at first sight", {}),
    "sea-troubles": ("troubles of a water", {}),
    "hamlet-names": ("names of hamlets", _WILDS),
    "hamlet-troubles": ("troubles of a hamlet", _WILDS),
    "boons": ("a friendly hamlet", {}),
    "threats": ("a hostile hamlet", {}),
    "weirds": ("weird things", _WEIRDS),
    "leads": ("ties between the wilds and a town", {}),
    "lair-names": ("names of lairs", BELOW),
    "lair-sights": ("a lair from outside", BELOW),
    "lair-stories": ("what a lair was", BELOW),
    "lair-rumours": ("rumours of a lair", BELOW),
    "entrances": ("first rooms", BELOW),
    "rooms": ("rooms", BELOW),
    "hearts": ("last rooms", BELOW),
    "dwellers": ("who is in a room", BELOW),
    "masters": ("who is in the last room", BELOW),
    "traps": ("traps", BELOW),
    "oddities": ("oddities", BELOW),
    "caches": ("where treasure is hidden", BELOW),
    "treasures": ("treasures", BELOW),
    "hoards": ("hoards", BELOW),
    "men": ("men's names", {}),
    "women": ("women's names", {}),
    "rowers": ("rowers", {}),
}
ANYWHERE = "any"


@dataclass(frozen=True)
class Lore:
    """What is written of one place in particular. Whatever is blank is dealt from the tables."""

    sight: str = ""
    known: str = ""
    ruler: str = ""
    rule: str = ""
    trouble: str = ""
    god: str = ""
    cult: str = ""
    plenty: tuple[str, ...] = ()
    want: tuple[str, ...] = ()


def unmarked(text: str) -> str:
    """In the files, <marks> go round what live text must find, so that a test can hold it to that."""
    return re.sub("[<>]", "", text)


def written_rows(game: str) -> Iterator[tuple[str, str, str]]:
    """Each row's table, its trait, and its words with their marks."""
    for path in sorted((DATA / game / "stocking").glob("*.toml")):
        for key, lists in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield from ((key, trait, text) for trait, texts in lists.items() for text in texts)


@cache
def stocking_tables(game: str) -> dict[str, ShippedTable]:
    rows: dict[str, list[Row]] = {}
    for key, trait, text in written_rows(game):
        table = rows.setdefault(key, [])
        traits = {} if trait == ANYWHERE else {trait: 1}
        table.append(Row(len(table) + 1, len(table) + 1, unmarked(text), traits, "stand-in"))
    return {
        ON_DEMAND + key: ShippedTable(Table(f"Stocking: {name}", f"1d{len(rows[key])}", tuple(rows[key])), traits)
        for key, (name, traits) in TABLES.items()
        if key in rows
    }


def written_lore(game: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads(read_data("voyages", game, "places.toml"))


@cache
def shipped_lore(game: str) -> dict[str, Lore]:
    def read(written: Any) -> Any:
        return unmarked(written) if isinstance(written, str) else tuple(written)

    return {
        name: Lore(**{field: read(written) for field, written in facts.items()})
        for name, facts in written_lore(game).items()
    }


def ruled_in(game: str) -> list[str]:
    """The places that myth gives a ruler."""
    return [name for name, lore in shipped_lore(game).items() if lore.ruler]
