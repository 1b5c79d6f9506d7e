"""What a key's roll tables and foes would become. Neither ever takes the place of one that the campaign had."""

from collections.abc import Iterator, Mapping
from copy import copy
from itertools import chain, count
from typing import Any

from campaign.admin.tables import known_traits
from campaign.models import Campaign, RollTable
from campaign.models.named import by_name
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import LONGEST_RESULT, read_traits, write_traits
from campaign.rules.words import folded
from characters.models import Price
from combat.models import Foe
from combat.rules.rulesets import FIGHT_RULES
from material.books.editions import OWN, Edition
from material.books.placing import Ground
from material.books.steps import LEFT_OUT, SAME, Step, corrections
from material.lists import LISTS
from material.models import Stamp
from material.rules import siting
from material.rules.books import Book
from material.rules.drafts import Draft, settled
from material.rules.files import Source
from material.rules.lists import Record
from material.rules.own_notes import FOE, TABLE, digest_of
from material.rules.stat_lines import armour_in
from material.rules.written_rows import corrected, write_rows

FOES = LISTS["foes"]
ONLY_HD = "Its armour and damage are kept only as a note. Give it gear or a hide in the bestiary."
HD_AND_HIDE = "It has a hide of {hide}, as that armour does. Its damage is kept only as a note."


def table_key(table: Draft, book: Book) -> str:
    return f"{OWN * (table.name in book.saved)}table/{folded(table.name)}"[:200]


def foe_key(foe: Mapping[str, str]) -> str:
    return f"{OWN * ('naus' in foe)}foe/{folded(foe['name'])}"[:200]


def table_steps(
    campaign: Campaign, book: Book, ground: Ground, chosen: Mapping[str, Any], before: Edition
) -> Iterator[Step]:
    held = RollTable.objects.filter(campaign=campaign).prefetch_related("rows").in_bulk()
    named = {folded(table.name): table for table in held.values()}
    taken = set(named)
    for number, table in enumerate(book.tables):
        rows = write_rows(table.rows)
        shown = {"name": table.name, "dice": table.dice, "rows": rows}
        step, stamp = _step(f"table-{number}", TABLE, table_key(table, book), shown, chosen, before, held)
        step.is_from_naus = table.name in book.saved
        if not step.is_laid:
            yield step
            continue
        try:
            fixed = corrected(table, step.shown["dice"], step.shown["rows"])
            step.said = {"name": table.name, "table": _contents(campaign, table, ground)}
            theirs: dict[str, Any] = {"name": step.shown["name"], "table": _contents(campaign, fixed, ground)}
        except RefusalError as refusal:
            step.stick(refusal)
            yield step
            continue
        if fixed.warnings:
            step.remarks.append(f"{' '.join(fixed.warnings)} A gap is saved as “Nothing”.")
        namesake = named.get(folded(theirs["name"]))
        is_ours = namesake and not namesake.key and step.is_from_naus
        if not step.row and namesake and (is_ours or held_contents(namesake) == theirs["table"]):
            step.row = namesake
        if step.row:
            ours = {"name": step.row.name, "table": held_contents(step.row)}
            _reconcile(step, stamp, ours, theirs, book.saved.get(table.name, ""))
        else:
            step.fields = theirs
        if "name" in step.fields:
            step.fields["name"] = _free_name(step, step.fields["name"], book.name, taken)
        yield step


def foe_steps(campaign: Campaign, book: Book, chosen: Mapping[str, Any], before: Edition) -> Iterator[Step]:
    held = Foe.objects.filter(campaign=campaign).in_bulk()
    named = {folded(name): foe for name, foe in by_name(held.values()).items()}
    shape, taken = FOES.shape(campaign.rules), set[str]()
    alter = FOES.alterer(campaign, Source(""))
    hides = _hides(campaign)
    for number, foe in enumerate(book.foes):
        cells = {name: foe[name] for name in shape.labels if name in foe}
        shown = {name: cells.get(name, "") for name in ("name", "kind", "hd", "note")}
        step, stamp = _step(f"foe-{number}", FOE, foe_key(foe), shown, chosen, before, held)
        step.said, step.is_from_naus = cells, "naus" in foe
        theirs = cells | {name: str(step.shown[name] or "") for name in shown}
        if not step.is_from_naus:
            step.said = cells | hides[armour_in(cells.get("note", ""), hides)]
            theirs |= hides[armour_in(theirs["note"], hides)]
        namesake = named.get(folded(theirs["name"]))
        if step.is_laid and (folded(theirs["name"]) in taken or (step.row and namesake not in (None, step.row))):
            step.stick("Another foe has that name.")
        elif step.is_laid and not step.row and namesake and not step.is_from_naus:
            step.verdict, step.is_news = SAME, False
            step.remarks.append(f"The bestiary's {namesake} stays as it is. Give this another name to have both.")
        elif step.is_laid:
            step.row = step.row or namesake
            step.fields = theirs
            if step.row:
                _reconcile(step, stamp, held_cells(step.row, campaign.rules), theirs, foe.get("saved", ""))
            try:
                _as_fields(step, alter)
            except RefusalError as refusal:
                step.stick(str(refusal).partition(": ")[2])
            taken.add(folded(theirs["name"]))
            if not (step.row or step.is_from_naus):
                step.remarks.append(HD_AND_HIDE.format_map(theirs) if int(theirs["hide"]) else ONLY_HD)
        yield step


def _hides(campaign: Campaign) -> dict[str, dict[str, str]]:
    """A foe's cells for each material of armour on the price list, and for none."""
    rules = FIGHT_RULES[campaign.rules]
    armour = Price.objects.filter(campaign=campaign, kind="armour").values_list("material", "absorbs")
    hides = {
        material.lower(): {"hide": str(absorbs), "traits": "plated" if rules.is_plated(material.lower()) else ""}
        for material, absorbs in armour
    }
    return hides | {"": {"hide": "0", "traits": ""}}


def _as_fields(step: Step, alter: Any) -> None:
    """From the cells of a list to a row's fields, checked by the admin's own form."""
    if not step.fields:
        return
    name = step.fields.get("name") or step.row.name
    foe = alter(Record(0, step.fields | {"name": name}), step.row and copy(step.row)).row
    step.fields = {each: getattr(foe, each) for each in (*step.fields, "origin")} | {"name": name}


def _step(
    name: str,
    sort: str,
    key: str,
    shown: dict[str, Any],
    chosen: Mapping[str, Any],
    before: Edition,
    held: Mapping[str, Any],
) -> tuple[Step, Stamp | None]:
    stamp = before.stamps.get(key)
    row = held.get(stamp.row) if stamp else None
    shown = shown | {"out": bool(stamp and not row), "theirs": False} | corrections(chosen, name, tuple(shown))
    step = Step(name, sort, key, shown["name"], shown, row=row)
    if shown["out"]:
        step.verdict, step.is_news = LEFT_OUT, not (stamp and not row)
    return step, stamp if row else None


def _reconcile(step: Step, stamp: Stamp | None, ours: dict[str, Any], theirs: dict[str, Any], saved: str) -> None:
    """`saved` is the digest that it had when Naus wrote it out, if Naus did."""
    fixed = {name: ours[name] for name in theirs if theirs[name] != step.said.get(name, "")}
    base = ours if saved == digest_of(ours) else stamp.said if stamp else {}
    step.is_news = not stamp or stamp.said != step.said
    step.reconcile(base | fixed, ours, theirs)


def held_cells(foe: Foe, rules: str) -> dict[str, str]:
    return {name: str(cell) for name, cell in FOES.cells(foe, rules).items()}


def _contents(campaign: Campaign, table: Draft, ground: Ground) -> list[Any]:
    """Its dice and its rows, which change together."""
    table, rows = settled(table), []
    for row in table.rows:
        result = siting.renumbered(row.result, ground.numbering, ground.chart, forcing=False)
        traits = read_traits(row.traits, known_traits(RollTable(campaign=campaign))) if row.traits else {}
        rows.append([row.low, row.high, result[:LONGEST_RESULT], write_traits(traits)])
    return [table.dice, rows]


def held_contents(table: RollTable) -> list[Any]:
    return [table.dice, [[row.low, row.high, row.result, row.traits] for row in table.rows.all()]]


def _free_name(step: Step, name: str, book: str, taken: set[str]) -> str:
    others = (f"{name[:50]} ({book[:20]}{f' {number}' * (number > 1)})" for number in count(1))
    free = next(each for each in chain([name], others) if folded(each) not in taken)
    if free != name:
        step.remarks.append(f"The campaign has a table of that name, so this one is “{free}”.")
    taken.add(folded(free))
    return free
