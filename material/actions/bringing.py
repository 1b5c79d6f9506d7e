"""Storing a file of tables, a list or a map, with a ledger by which it can be taken back. Each says what it did."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.models import Campaign, RollTable
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from material import spellbook
from material.actions.importing import save_map, save_tables
from material.actions.ledger import Ledger, fields_of
from material.lists import LISTS, Fixes
from material.rules.drafts import Draft
from material.rules.files import Source
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex


def reader_of(kind: str) -> Any:
    """Whatever has `alterations` and `save` for that kind."""
    return LISTS.get(kind, spellbook)


def bring_in_tables(campaign: Campaign, file: str, chosen: Sequence[tuple[Draft, str, str]]) -> str:
    """Each is a table as read, its name, and the id of the one that it replaces, if any."""
    if not chosen:
        raise RefusalError("Every table is set to be left out.")
    held = RollTable.objects.filter(campaign=campaign).in_bulk()
    placed = []
    for draft, name, into in chosen:
        if into and into not in held:
            raise RefusalError(f"The table that “{draft.name}” was to replace is gone, or was chosen twice.")
        placed.append((draft, name, held.pop(into, None)))
    before = {table.pk: fields_of(table) for _, _, table in placed if table}
    saved = save_tables(campaign, placed)
    what = f"the table “{saved[0]}”" if len(saved) == 1 else counted(len(saved), "table")
    return _noted(Ledger(campaign, "tables", file or saved[0].name), saved, before, f"Brought in {what}.")


def bring_in_list(campaign: Campaign, kind: str, source: Source, fixes: Fixes) -> str:
    listing, title = reader_of(kind), LISTS[kind].title if kind in LISTS else "Spells"
    rows = listing.alterations(campaign, source, fixes)
    altered = [each for each in rows if each.added or each.changes]
    written = [*(each.row for each in altered), *(means for each in rows for means in getattr(each, "means", ()))]
    models = {type(row) for row in written}
    before = {row.pk: fields_of(row) for model in models for row in model.objects.filter(campaign=campaign)}
    listing.save(rows)
    added = sum(each.added for each in altered)
    told = f"{title}: {added:,} added, {len(altered) - added:,} changed."
    return _noted(Ledger(campaign, kind, source.name or title), written, before, told)


def bring_in_map(campaign: Campaign, chart: Chart, notes: Mapping[Hex, str], hexes: int) -> str:
    told = f"Brought in the map “{chart.name}”, of {hexes:,} hexes."
    ledger = Ledger(campaign, "map", chart.name)
    ledger.made(save_map(campaign, chart, notes))
    ledger.close(told)
    return told


def _noted(ledger: Ledger, rows: Sequence[Any], before: Mapping[str, dict[str, Any]], told: str) -> str:
    for row in rows:
        ledger.note(row, before.get(row.pk))
    ledger.close(told)
    return told
