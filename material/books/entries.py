"""What each of a key's entries would become: a site, a note on a hex, or a page of the notebook."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from campaign.models.pages import LONGEST_TEXT
from campaign.rules.finders import name_key
from campaign.rules.refusal import RefusalError
from characters.models import Acquaintance
from material.books.holdings import SEEN, UNSEEN, Holdings, cleaned, sort_of
from material.books.placing import Ground, Placing
from material.books.steps import JOINS, LEFT_OUT, SAME, UPDATES, Step, corrections
from material.models import Stamp
from material.rules import siting
from material.rules.books import is_only_terrain, kind_of_site
from material.rules.keys import KeyEntry
from material.rules.own_notes import NOTE, PAGE, SITE
from voyages.rules.chart import KINDS, TOWNS
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex

_SHOWN_TO_PLAYERS = ("name", "kind", "col", "row", "about", "public", "other_names")
_ADDED_TO = ("secret", "text", "secret_names", "tags")  # all that a key may change of a page that it did not make


class EntryPlanner:
    def __init__(
        self, held: Holdings, placing: Placing, chosen: Mapping[str, Any], book_name: str, made: set[str]
    ) -> None:
        self.made = made
        self.held, self.placing, self.chosen, self.book_name = held, placing, chosen, book_name
        self.claimed: set[object] = set()  # no two entries may be laid on one row

    def step(self, number: int, entry: KeyEntry, key: str, stamp: Stamp | None) -> Step:
        ground, name = self.placing.ground_of(entry), f"entry-{number}"
        row = self.held.rows.get(stamp.row) if stamp else None
        own = ground.hex_of(entry)
        entry, within = self._without_its_place(entry, ground)
        # One that the file puts nowhere is where the referee put it.
        is_placed = row and sort_of(row) != PAGE and not entry.hex
        hex = own or (row.hex if row and is_placed else within or self._namesake(entry, ground))
        shown: dict[str, Any] = {
            "name": entry.name,
            "hex": str(hex or ""),
            "kind": "",
            "text": entry.text,
            "theirs": False,
        }
        fixes = corrections(self.chosen, name, ("name", "hex", "kind", "text"))
        shown |= {"out": bool(stamp and not row and not entry.saved)} | fixes
        step = Step(name, PAGE, key, shown["name"] or f"Hex {entry.number}", shown, entry=entry, ground=ground)
        step.is_from_naus = bool(entry.saved)
        if shown["out"]:
            step.verdict, step.is_news = LEFT_OUT, not (stamp and not row)
            step.remarks += [] if step.is_news else ["It was left out before, or has been deleted since."]
            return step
        try:
            step.hex = locate(ground.chart, shown["hex"])[0] if shown["hex"] else None
            self._check_it_has_a_place(step, entry, is_moved="hex" in fixes)
            self._plan(step, entry, ground, own, stamp if row else None)
        except RefusalError as refusal:
            step.stick(refusal)
        if entry.rooms and not (step.hex or entry.saved or entry.needs_a_hex):
            step.remarks.append("It has rooms. Give it a hex or a place, and the party can go into it.")
        return step

    def _without_its_place(self, entry: KeyEntry, ground: Ground) -> tuple[KeyEntry, Hex | None]:
        """The rooms of "The Maze (Paros)" are The Maze, on Paros."""
        named = re.fullmatch(r"(.+) \((.+)\)", entry.name)
        if not (named and entry.rooms) or self._namesake(entry, ground):
            return entry, None
        hex = self._namesake(replace(entry, name=named[2]), ground)
        return replace(entry, name=named[1]) if hex else entry, hex

    def _namesake(self, entry: KeyEntry, ground: Ground) -> Hex | None:
        """A note on Knossos belongs with Knossos."""
        sites = [] if entry.hex or entry.saved or entry.is_aside else self.held.sites_called(entry.name, ground.map)
        return sites[0].hex if len(sites) == 1 else None

    def _check_it_has_a_place(self, step: Step, entry: KeyEntry, is_moved: bool) -> None:
        if entry.hex and not step.hex and not is_moved:
            raise RefusalError(f"{entry.number} falls off the map. Give it a hex, or match another place.")
        if entry.needs_a_hex and not step.hex:
            raise RefusalError("Say where it is: give it a hex, or the name of a place.")
        if not (step.hex or step.shown["name"]):
            raise RefusalError("Give it a name, or a hex.")

    def _plan(self, step: Step, entry: KeyEntry, ground: Ground, own: Hex | None, stamp: Stamp | None) -> None:
        fixed = replace(entry, name=step.shown["name"], lines=[step.shown["text"]])
        row = self.held.rows[stamp.row] if stamp else None
        step.sort = _sort(fixed, step.hex)
        if row and sort_of(row) == SITE and step.hex and not fixed.name:
            fixed.name, step.sort = row.name, SITE
        if row and (sort_of(row) != step.sort or (step.sort == NOTE and self._is_taken(row, ground, step.hex))):
            step.remarks.append(f"The page “{row}” that it made before stays.")
            row = stamp = None
        step.said = self._fields(step.sort, entry, ground, own)
        theirs = self._fields(step.sort, fixed, ground, step.hex)
        if step.shown["kind"] in (KINDS if step.sort == SITE else Acquaintance.KINDS) and step.sort != NOTE:
            theirs["kind"] = step.shown["kind"]
        exact = self._as_it_was_saved(entry, step.sort, ground)
        step.row = exact or row or self._found(step, theirs, ground, entry)
        self._claim(step, theirs, ground, entry)
        step.is_news = not stamp or stamp.said != step.said
        if not step.row:
            step.fields = self._for_a_new_row(step, theirs, ground, entry)
        elif exact or stamp or entry.saved:
            self._update(step, theirs, ground, exact is not None, stamp)
        else:
            self._join(step, theirs)
        if any(len(str(value)) > LONGEST_TEXT for value in step.fields.values()):
            raise RefusalError(f"Its text would be longer than {LONGEST_TEXT:,} characters, which is the limit.")

    def _is_taken(self, note: Any, ground: Ground, hex: Hex | None) -> bool:
        return bool(hex) and self.held.note_on(ground.map, hex or note.hex, note.secret) not in (None, note)

    def _fields(self, sort: str, entry: KeyEntry, ground: Ground, hex: Hex | None) -> dict[str, Any]:
        text = entry.text if entry.saved else siting.renumbered(entry.text, ground.numbering, ground.chart)
        fields: dict[str, Any] = {"col": hex.col, "row": hex.row} if hex and sort != PAGE else {}
        if sort == NOTE:
            return fields | {"text": f"**{entry.name}**\n\n{text}".strip() if entry.name else text}
        is_named = entry.name and (entry.saved or sort == PAGE or not is_only_terrain(entry.name))
        name = entry.name if is_named else f"{entry.name or 'Site'} {entry.number}"
        fields |= {"name": name, "secret": text} | cleaned(sort, entry.facts)
        return fields | ({SEEN[sort]: entry.facts["seen"]} if "seen" in entry.facts else {})

    def _as_it_was_saved(self, entry: KeyEntry, sort: str, ground: Ground) -> Any:
        """The very page that this note was written from, if it has not changed since."""
        rows = self.held.by_digest.get(entry.saved, ()) if entry.saved else ()
        alike = (row for row in rows if sort_of(row) == sort and row.pk not in self.claimed)
        return next((row for row in alike if sort == PAGE or (ground.map and row.map_id == ground.map.pk)), None)

    def _found(self, step: Step, theirs: Mapping[str, Any], ground: Ground, entry: KeyEntry) -> Any:
        if step.sort == NOTE and step.hex:
            return self.held.note_on(ground.map, step.hex, secret=not self._is_public(step, ground, entry))
        if step.sort == PAGE:
            return next((row for row in self.held.pages_called(theirs["name"]) if row.pk not in self.claimed), None)
        sites = self.held.sites_called(theirs["name"], ground.map)
        if sites and all(site.hex != step.hex for site in sites):
            step.remarks.append(f"The map has another {sites[0]}, in hex {sites[0].hex}. Give that hex to join them.")
        return next((site for site in sites if site.hex == step.hex), None)

    def _is_public(self, step: Step, ground: Ground, entry: KeyEntry) -> bool:
        """A note that players would read at once stays public only if it was so here before."""
        if entry.facts.get("public") != "true" or not step.hex:
            return False
        return bool(self.held.note_on(ground.map, step.hex, False)) or not self.held.is_charted(ground.map, step.hex)

    def _claim(self, step: Step, theirs: Mapping[str, Any], ground: Ground, entry: KeyEntry) -> None:
        what = self._is_public(step, ground, entry) if step.sort == NOTE else name_key(theirs["name"])
        claims = {step.row.pk} if step.row else set()
        claims |= {(id(ground), step.hex, what)} if step.hex else set()
        if claims & self.claimed:
            raise RefusalError(
                f"Another entry has that {'hex' if step.sort == NOTE else 'name'}. Give this one a name of its own."
            )
        self.claimed |= claims

    def _for_a_new_row(self, step: Step, theirs: dict[str, Any], ground: Ground, entry: KeyEntry) -> dict[str, Any]:
        if step.sort == NOTE:
            return theirs | {"secret": not self._is_public(step, ground, entry)}
        if step.sort == PAGE or not step.hex:
            return (
                {"kind": "place" if entry.is_aside else "thing", "place_told": Acquaintance.WITH_THE_PLACE}
                | theirs
                | {"met": False}
            )
        fields = {"kind": kind_of_site(replace(entry, name=theirs["name"]))} | theirs
        is_obvious = not fields.get("hidden", self.placing.settings.get("found") != "obvious")
        fields["hidden"] = not is_obvious or self.held.would_show(ground.map, step.hex)
        return {"rank": 2 if fields["kind"] in TOWNS else 3} | fields

    def _update(self, step: Step, theirs: dict[str, Any], ground: Ground, is_exact: bool, stamp: Stamp | None) -> None:
        ours = self.held.fields(step.row)
        is_shipped = not getattr(step.row, "own", True)
        base = ours if is_exact or (is_shipped and not stamp) else stamp.said if stamp else {}
        corrected = {name for name in theirs if theirs[name] != step.said.get(name)}
        is_joined = not (step.is_from_naus or step.row.pk in self.made)
        if is_joined and step.hex != getattr(step.row, "hex", None):
            step.remarks.append(f"It was added to {step.row}, which stays where it is.")
            step.hex = getattr(step.row, "hex", None)
        wanted = {name: value for name, value in theirs.items() if name in _ADDED_TO or not is_joined}
        step.reconcile({**base, **{name: ours[name] for name in corrected}}, ours, wanted)
        if step.fields and not is_exact:
            self._keep_it_secret(step, ground, ours, corrected)
        step.verdict = UPDATES if step.fields else SAME

    def _keep_it_secret(self, step: Step, ground: Ground, ours: Mapping[str, Any], corrected: set[str]) -> None:
        """Only the referee's own word changes what the players see."""
        if not self.held.is_known(step.row, ground.map):
            is_obvious = step.sort == SITE and not step.fields.get("hidden", ours["hidden"])
            if is_obvious and step.hex and self.held.would_show(ground.map, step.hex):
                step.fields["hidden"] = True
            return
        shown = {name for name in step.fields if name in _SHOWN_TO_PLAYERS or step.sort == NOTE} - corrected
        if "name" in shown:  # so that the file's other pages still lead here
            step.fields |= cleaned(step.sort, {"secret_names": f"{ours['secret_names']},{step.fields['name']}"})
        step.fields = {name: value for name, value in step.fields.items() if name not in shown}
        if shown:
            step.remarks.append("The players know it, so its name, its place and what they see of it stay as they are.")

    def _join(self, step: Step, theirs: dict[str, Any]) -> None:
        """Its text goes under what the page has. A heading keeps their rooms apart."""
        ours, field = self.held.fields(step.row), UNSEEN[step.sort]
        if theirs[field] not in ours[field]:
            kept = self.held.without_inventions(step.row, ours[field])
            step.remarks += [] if kept == ours[field] else ["It takes the place of what Naus invented there."]
            above = f"{kept}\n\n### From {self.book_name}\n\n" if kept else ""
            step.fields[field] = above + theirs[field]
        for name in ("secret_names", "tags"):
            if theirs.get(name) and (more := cleaned(step.sort, {name: f"{ours[name]},{theirs[name]}"})) != {
                name: ours[name]
            }:
                step.fields |= more
        step.verdict = JOINS if step.fields else SAME


def _sort(entry: KeyEntry, hex: Hex | None) -> str:
    if not hex:
        return PAGE
    if entry.saved:
        return SITE if entry.name else NOTE
    is_named = entry.name and not is_only_terrain(entry.name)
    return SITE if is_named or entry.pictures or entry.rooms else NOTE
