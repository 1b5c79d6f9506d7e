"""The referee's whole key, as a folder of Markdown that Obsidian opens."""

import io
import re
import zipfile
from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from campaign.models import Origin, RollTable
from campaign.models.pages import Link
from campaign.models.pictures import Picture
from campaign.rules.finders import name_key
from campaign.seen.seat import Seat
from combat.models import Foe, SetPiece
from material.books.holdings import SEEN, UNSEEN, Holdings, sort_of
from material.books.lists import FOES, held_cells, held_contents
from material.rules import notes, own_notes
from material.rules.drafts import Draft, DraftRow
from material.rules.own_notes import HANDOUTS, NOTE, PAGE, SITE
from voyages.models import Map

FOLDERS = {SITE: "Sites", NOTE: "Hexes", PAGE: "Notebook"}
# Windows keeps these names for itself.
_DEVICES = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?", re.I)


def vault_of(seat: Seat) -> bytes:
    """For a referee. What play has done is in a campaign's export, and not here."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, content in _Vault(seat).files():
            packed.writestr(path, content)
    return out.getvalue()


class _Vault:
    def __init__(self, seat: Seat) -> None:
        self.campaign = seat.campaign
        self.held = Holdings(seat.campaign)
        self.taken: set[str] = set()
        self.rows = sorted(filter(_is_written, self.held.rows.values()), key=self._order)
        self.titles = {row.pk: self._title(_name_of(row)) for row in self.rows}
        named = (row for row in reversed(self.rows) if sort_of(row) != NOTE)
        self.pages = {name_key(name): row.pk for row in named for name in row.names()}
        self.maps = {map: self._title(map.name) for map in Map.objects.filter(campaign=self.campaign)}
        self.pictures = _by(Picture.objects.filter(campaign=self.campaign), "page")
        self.pieces = _by(SetPiece.objects.filter(campaign=self.campaign), "page")
        self.links = _by(Link.objects.filter(campaign=self.campaign).order_by("name"), "source")

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        for map, title in self.maps.items():
            keyed = {(row.hex, row.name) for row in self.rows if sort_of(row) == SITE and row.map_id == map.pk}
            bare = tuple(site for site in map.chart.sites if (site.hex, site.name) not in keyed)
            yield f"Maps/{title}.md", own_notes.write_map(replace(map.chart, sites=bare))
        for row in self.rows:
            pictures = self._pictures_of(row.pk, self.titles[row.pk])
            yield f"{FOLDERS[sort_of(row)]}/{self.titles[row.pk]}.md", self._note(row, pictures)
            yield from _picture_files(pictures)
        if handouts := self._pictures_of("", "Handout"):
            body = "\n\n".join(f"![[{file}]]" for file in handouts)
            yield (
                f"{self._title('Handouts')}.md",
                notes.with_front_matter({"naus": HANDOUTS, "pictures": _described(handouts)}, body),
            )
            yield from _picture_files(handouts)
        for table in RollTable.objects.filter(campaign=self.campaign, key="").prefetch_related("rows"):
            rows = tuple(DraftRow(row.low, row.high, row.result, row.traits) for row in table.rows.all())
            saved = own_notes.digest_of({"name": table.name, "table": held_contents(table)})
            yield (
                f"Tables/{self._title(table.name)}.md",
                own_notes.write_table(Draft(table.name, table.dice, rows), saved),
            )
        for foe in Foe.objects.filter(campaign=self.campaign, origin=Origin.HOUSE):
            cells, saved = (
                FOES.cells(foe, self.campaign.rules),
                own_notes.digest_of(held_cells(foe, self.campaign.rules)),
            )
            yield f"Foes/{self._title(foe.name)}.md", own_notes.write_foe(cells, saved)

    def _order(self, row: Any) -> tuple[str, str]:
        """Pages of one name are numbered alike in any campaign that has them."""
        return str(row), own_notes.digest_of(self.held.fields(row))

    def _note(self, row: Any, pictures: dict[str, Picture]) -> str:
        sort, fields = sort_of(row), self.held.fields(row)
        matter: dict[str, Any] = {}
        if sort != NOTE and row.name != self.titles[row.pk]:
            matter["name"] = row.name
        if sort != PAGE:
            title = next(title for map, title in self.maps.items() if map.pk == row.map_id)
            matter |= {"hex": str(row.hex), "map": f"[[{title}]]"}
        if sort == NOTE:
            matter["public"] = not row.secret
        else:
            matter |= {name: fields[name] for name in own_notes.FACTS[sort]}
        # Naus finds names in plain prose and Obsidian does not, so its graph is given them here.
        linked = dict.fromkeys(self.pages.get(link.name) for link in self.links[row.pk])
        matter["mentions"] = [f"[[{self.titles[uid]}]]" for uid in linked if uid and uid != row.pk]
        matter["prepared"] = [
            {"kind": each.kind, "room": each.room, "name": each.name, "words": each.words}
            for each in self.pieces[row.pk]
        ]
        matter["pictures"] = _described(pictures)
        matter["saved"] = own_notes.digest_of(fields)
        return own_notes.write_page(sort, matter, fields.get(SEEN.get(sort, ""), ""), fields[UNSEEN[sort]], pictures)

    def _pictures_of(self, page: str, title: str) -> dict[str, Picture]:
        return {f"{self._title(f'{title} picture')}.webp": picture for picture in self.pictures[page]}

    def _title(self, name: str) -> str:
        """One that any system can give a file and Obsidian can link to, and that no other file has."""
        words = " ".join(re.sub(r'[\\/:*?"<>|#^\[\]\x00-\x1f]', " ", name).split()).strip(". ")
        words = words.encode()[:180].decode(errors="ignore") or "Page"
        title, number = f"{words} page" if _DEVICES.fullmatch(words) else words, 1
        while title.casefold() in self.taken:
            number += 1
            title = f"{words} {number}"
        self.taken.add(title.casefold())
        return title


def _is_written(row: Any) -> bool:
    if sort_of(row) == SITE:
        return bool(row.own or row.about or row.secret or row.hidden)
    return sort_of(row) == PAGE or bool(row.text.strip())


def _name_of(row: Any) -> str:
    if sort_of(row) != NOTE:
        return str(row.name)
    return str(row.hex) if row.secret else f"{row.hex} for anyone"


def _described(pictures: dict[str, Picture]) -> list[dict[str, Any]]:
    return [{"file": file, "caption": each.caption, "pins": each.pins} for file, each in pictures.items()]


def _picture_files(pictures: dict[str, Picture]) -> Iterator[tuple[str, bytes]]:
    for file, picture in pictures.items():
        with suppress(ValueError):  # an export may have been written by anyone
            yield f"Pictures/{file}", b64decode(picture.full)


def _by(rows: Any, field: str) -> dict[str, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[getattr(row, field)].append(row)
    return grouped
