"""The notes that Naus writes into a vault, and reads back. Each says what it is under `naus`, in its front matter."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from campaign.rules.links import split_names
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import span
from material.rules import notes
from material.rules.books import Book
from material.rules.drafts import Draft, Entry, draft
from material.rules.files import Source
from material.rules.keys import LONGEST_NAME, KeyEntry, KeyPicture
from material.rules.text_mapper import read_text_mapper, write_text_mapper
from voyages.rules.chart import Chart
from voyages.rules.gazetteer import read_hex
from voyages.rules.numbering import LAYOUTS, Numbering

SITE, NOTE, PAGE, TABLE, FOE, MAP, HANDOUTS = "site", "hex", "page", "table", "foe", "map", "handouts"
LISTS_OF_NAMES = ("other_names", "secret_names", "tags")
# Besides its name, its hex and its texts.
FACTS = {
    SITE: ("kind", "hidden", "rank", "table", *LISTS_OF_NAMES),
    NOTE: ("public",),
    PAGE: (
        "kind",
        "place",
        "place_told",
        "fights_as",
        "hd",
        "language",
        "ransom",
        "attitude",
        "wants",
        *LISTS_OF_NAMES,
    ),
}
_IN_OBSIDIAN = {"other_names": "aliases"}
_SEEN = "> [!quote] What anyone sees"
_SEEN_TEXT = re.compile(rf"{re.escape(_SEEN)}\n?((?:>.*\n?)*)")

FindPicture = Callable[[str, str], KeyPicture | None]  # given its file's name and its caption


def digest_of(fields: Mapping[str, Any]) -> str:
    """It tells whether a page has changed since it was written out, and finds it again under another name."""
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16]


def write_page(sort: str, matter: Mapping[str, Any], public: str, secret: str, pictures: Iterable[str]) -> str:
    said = {name: split_names(value) if name in LISTS_OF_NAMES else value for name, value in matter.items()}
    said = {_IN_OBSIDIAN.get(name, name): value for name, value in said.items() if value not in ("", None, [])}
    seen = "\n".join([_SEEN, *(f"> {line}" for line in public.split("\n"))])
    parts = [*(f"![[{file}]]" for file in pictures), seen if public or secret.startswith(_SEEN) else "", secret]
    return notes.with_front_matter({"naus": sort, **said}, "\n\n".join(filter(None, parts)))


def write_table(table: Draft, saved: str) -> str:
    rows = [[table.dice, "Result", "Traits"], ["---"] * 3]
    rows += [[span(row.low, row.high), row.result, row.traits or ""] for row in table.rows]
    lines = (" | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in row) for row in rows)
    return notes.with_front_matter(
        {"naus": TABLE, "name": table.name, "saved": saved}, "\n".join(f"| {line} |" for line in lines)
    )


def write_foe(cells: Mapping[str, Any], saved: str) -> str:
    matter = {name: value for name, value in cells.items() if name != "note"}
    return notes.with_front_matter({"naus": FOE, **matter, "saved": saved}, cells["note"])


def write_map(chart: Chart) -> str:
    numberings = json.loads(json.dumps([asdict(each) for each in chart.numberings]))
    matter = {"naus": MAP, "name": chart.name, "credit": chart.credit, "numberings": numberings}
    return notes.with_front_matter(matter, "\n".join(["```text-mapper", *write_text_mapper(chart), "```"]))


def read_own_note(book: Book, title: str, matter: Mapping[str, Any], body: str, find: FindPicture) -> None:
    sort, name = notes.words(matter["naus"]), " ".join((notes.words(matter.get("name")) or title).split())
    name = name[:LONGEST_NAME]
    if sort == TABLE:
        book.tables.append(_table(book.source, name, body))
        book.saved[name] = notes.words(matter.get("saved"))
    elif sort == FOE:
        cells = {key: notes.words(value) for key, value in matter.items()}
        book.foes.append({"hd": "", **cells, "name": name, "note": " ".join(body.split())})
    elif sort == MAP:
        book.charts[title] = _chart(name, matter, body)
    elif sort == HANDOUTS:
        book.handouts += _pictures(matter, body, find)[0]
    elif sort in FACTS:
        book.entries.append(_entry(sort, name, matter, body, find))
    else:
        raise RefusalError(f"this Naus writes no note of the kind “{sort[:20]}”")


def _entry(sort: str, name: str, matter: Mapping[str, Any], body: str, find: FindPicture) -> KeyEntry:
    hex = read_hex(notes.words(matter.get("hex")))
    if sort != PAGE and not hex:
        raise RefusalError("its front matter has no hex")
    pictures, body = _pictures(matter, body, find)
    facts = {fact: notes.words(matter.get(_IN_OBSIDIAN.get(fact, fact))) for fact in FACTS[sort]}
    if sort != NOTE:
        seen = _SEEN_TEXT.match(body)
        facts["seen"] = re.sub(r"(?m)^> ?", "", seen[1]).strip() if seen else ""
        body = body[seen.end() :] if seen else body
    pieces = notes.records(matter.get("prepared"))
    return KeyEntry(
        hex=None if sort == PAGE else hex,
        name="" if sort == NOTE else name,
        lines=[body],
        facts=facts,
        pictures=pictures,
        pieces=[{part: notes.words(each.get(part)) for part in ("kind", "room", "name", "words")} for each in pieces],
        map=notes.stem_of(notes.words(matter.get("map")).strip("[]")),
        saved=notes.words(matter.get("saved")) or "never",
    )


def _pictures(matter: Mapping[str, Any], body: str, find: FindPicture) -> tuple[list[KeyPicture], str]:
    about = {notes.words(each.get("file")): each for each in notes.records(matter.get("pictures"))}
    pictures = []

    def take(file: str, caption: str) -> bool:
        said = about.get(file, {})
        if picture := find(file, notes.words(said.get("caption")) or caption):
            pictures.append(replace(picture, pins=_pins(said.get("pins"))))
        return bool(picture)

    return pictures, notes.without_pictures(body, take)


def _pins(written: object) -> dict[str, list[float]]:
    pins = written.items() if isinstance(written, dict) else ()
    read = (
        (notes.words(room), re.fullmatch("(100|[0-9]{1,2}), (100|[0-9]{1,2})", notes.words(at))) for room, at in pins
    )
    return {room[:4]: [int(at[1]), int(at[2])] for room, at in read if at}


def _table(source: Source, name: str, body: str) -> Draft:
    lines = [(number, line.strip()) for number, line in enumerate(body.split("\n"), 1) if line.startswith("|")]
    rows = [(number, [*_cells(line), "", ""]) for number, line in lines]
    if len(rows) < 3:
        raise RefusalError("it has no table")
    return draft(source, name, rows[0][1][0], [Entry(number, *cells[:3]) for number, cells in rows[2:]])


def _cells(line: str) -> list[str]:
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line[1:])]


def _chart(name: str, matter: Mapping[str, Any], body: str) -> Chart:
    chart = read_text_mapper(Source(name, re.sub(r"(?m)^```.*", "", body))).chart({})
    numberings = tuple(map(_numbering, notes.records(matter.get("numberings"))))
    return replace(chart, credit=notes.words(matter.get("credit")), numberings=numberings)


def _numbering(said: Mapping[str, Any]) -> Numbering:
    parts: Sequence[str] = ", ".join(
        notes.words(said.get(each)) for each in ("across", "down", "firsts", "seconds")
    ).split(", ")
    layout = notes.words(said.get("layout"))
    if layout not in LAYOUTS or len(parts) != 6 or not all(re.fullmatch("-?[0-9]{1,5}", part) for part in parts):
        raise RefusalError("its numberings are not as Naus writes them")
    across, down, left, right, top, bottom = map(int, parts)
    return Numbering(layout, across, down, said.get("lettered") == "true", (left, right), (top, bottom))
