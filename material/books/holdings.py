"""A campaign's pages, in the terms that a key has them."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError

from campaign.models import Campaign, RollTable
from campaign.rules.finders import name_key
from campaign.rules.links import split_names
from characters.models import Acquaintance
from characters.rules.morale import ATTITUDES
from material.rules.own_notes import FACTS, LISTS_OF_NAMES, NOTE, PAGE, SITE, digest_of
from voyages.models import Discovery, HexNote, Invention, Map, Place
from voyages.models.knowledge import hexes_in
from voyages.rules.chart import KINDS
from voyages.rules.hexes import Hex
from voyages.rules.stocking.parts import without

MODELS: dict[str, Any] = {SITE: Place, NOTE: HexNote, PAGE: Acquaintance}
SEEN = {SITE: "about", PAGE: "public"}  # the field for what anyone sees
UNSEEN = {SITE: "secret", NOTE: "text", PAGE: "secret"}
_AMONG = {(SITE, "kind"): KINDS, (PAGE, "kind"): Acquaintance.KINDS, (PAGE, "place_told"): ("page", "place", "never")}
_RANGES: dict[str, Any] = {"hd": range(1, 100), "attitude": ATTITUDES, "ransom": range(10**15)}


def sort_of(row: Any) -> str:
    return next(sort for sort, model in MODELS.items() if isinstance(row, model))


def cleaned(sort: str, facts: Mapping[str, str]) -> dict[str, Any]:
    """Those that the page's fields can hold."""
    fields: dict[str, Any] = {}
    for name, written in facts.items():
        if name == "table":
            fields[name] = written
        elif name in FACTS[sort] and sort != NOTE:
            with suppress(ValidationError):
                fields[name] = _value(sort, name, " ".join(written.split()))
    return fields


def _value(sort: str, name: str, written: str) -> Any:
    field = MODELS[sort]._meta.get_field(name)
    if name == "hidden":
        return written.lower() != "false"
    if name in LISTS_OF_NAMES:
        return ", ".join(split_names(written))[: field.max_length]
    if not written and (field.null or field.has_default()):
        return field.get_default()
    value = field.clean(written, None)
    if value not in _AMONG.get((sort, name), _RANGES.get(name, [value])):
        raise ValidationError("")
    return value


class Holdings:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.tables = dict(RollTable.objects.filter(campaign=campaign).values_list("uid", "name"))
        rows = [*Place.objects.filter(campaign=campaign), *HexNote.objects.filter(campaign=campaign)]
        self.rows: dict[str, Any] = {row.uid: row for row in (*rows, *Acquaintance.of(campaign.pk))}
        self._named = defaultdict(list)
        self._notes = {}
        for row in self.rows.values():
            if isinstance(row, HexNote):
                self._notes[row.map_id, row.hex, row.secret] = row
            else:
                self._named[name_key(row.name)].append(row)
        for row in (each for each in self.rows.values() if not isinstance(each, HexNote)):
            for name in row.names()[1:]:  # after those whose own name it is
                self._named[name_key(name)].append(row)
        self._known: dict[str, tuple[Any, set[Hex]]] = {}

    def fields(self, row: Any) -> dict[str, Any]:
        sort = sort_of(row)
        if sort == NOTE:
            return {"col": row.col, "row": row.row, "text": row.text.strip()}
        fields = {name: getattr(row, name) for name in ("name", *FACTS[sort]) if name != "table"}
        fields |= {name: ", ".join(split_names(fields[name])) for name in LISTS_OF_NAMES}
        fields |= {name: getattr(row, name).strip() for name in (SEEN[sort], "secret")}
        if sort == SITE:
            fields |= {"col": row.col, "row": row.row, "table": self.tables.get(row.table_id, "")}
        return fields

    @cached_property
    def by_digest(self) -> dict[str, list[Any]]:
        digests = defaultdict(list)
        for row in self.rows.values():
            digests[digest_of(self.fields(row))].append(row)
        return digests

    def sites_called(self, name: str, map: Map | None) -> list[Place]:
        return [row for row in self._named.get(name_key(name), ()) if map and getattr(row, "map_id", "") == map.pk]

    def pages_called(self, name: str) -> list[Acquaintance]:
        return [row for row in self._named.get(name_key(name), ()) if isinstance(row, Acquaintance)]

    def note_on(self, map: Map | None, hex: Hex, secret: bool) -> HexNote | None:
        return self._notes.get((map.pk, hex, secret)) if map else None

    def without_inventions(self, row: Any, text: str) -> str:
        """But for any that the referee has rewritten."""
        return without(text, self._invented[row.pk]) if row.pk in self._invented else text

    @cached_property
    def _invented(self) -> dict[str, dict[str, str]]:
        return dict(Invention.objects.filter(campaign=self.campaign).exclude(place=None).values_list("place", "parts"))

    def is_known(self, row: Any, map: Map | None) -> bool:
        if isinstance(row, Acquaintance):
            return bool(row.known)  # type: ignore[attr-defined]
        if isinstance(row, HexNote):
            return not row.secret and self.is_charted(map, row.hex)
        return bool(map) and any(site.name == row.name for site in self._knowledge(map)[0].sites_at(row.hex))

    def is_charted(self, map: Map | None, hex: Hex) -> bool:
        return bool(map) and hex in self._knowledge(map)[0]

    def would_show(self, map: Map | None, hex: Hex) -> bool:
        """Whether a site there that was not hidden would be on the players' map at once."""
        return bool(map) and hex in self._knowledge(map)[1]

    def _knowledge(self, map: Any) -> tuple[Any, set[Hex]]:
        if map.pk not in self._known:
            learnt = Discovery.objects.filter(map=map).values_list("features", flat=True)
            self._known[map.pk] = Discovery.charted(map), {hex for each in learnt for hex in hexes_in(each)}
        return self._known[map.pk]
