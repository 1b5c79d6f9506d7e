"""Storing what has been read. It is all prep, so none of it is undone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.actions.beginning import every_table_shipped_for
from campaign.admin.tables import known_traits
from campaign.models import Campaign, Origin, RollTable
from campaign.models.pages import relink
from campaign.rules import tables
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded
from material.actions.rewriting import fill
from material.rules.drafts import Draft, DraftRow, settled
from material.rules.limits import at_line
from voyages.models import HexNote, Map
from voyages.models.maps import store_chart
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex


def as_draft(table: RollTable) -> Draft:
    return Draft(table.name, table.dice, tuple(DraftRow(r.low, r.high, r.result, r.traits) for r in table.rows.all()))


def with_traits(draft: Draft, into: RollTable | None) -> Draft:
    """A row that comes with none keeps those of the row that had its words, or gets those that its words name."""
    known = known_traits(into) if into else {}
    had = {folded(row.result): row.traits for row in into.rows.all()} if into and known else {}

    def traits(row: DraftRow) -> str:
        if not known:
            return ""
        if row.traits is None:
            words = folded(row.result).rstrip(".")
            empty = words in ("nothing", "none", "no encounter")
            return had.get(words, "nothing" if empty and "nothing" in known else words if words in known else "")
        try:
            return tables.write_traits(tables.read_traits(row.traits, known))
        except RefusalError as refusal:
            raise at_line(row.line, refusal) from None

    return replace(draft, rows=tuple(replace(row, traits=traits(row)) for row in draft.rows))


def save_table(campaign: Campaign, draft: Draft, into: RollTable | None) -> RollTable:
    """As a new table, or in place of the rows of one. A row that is unchanged keeps its origin."""
    draft, table = with_traits(settled(draft), into), into or RollTable(campaign=campaign, name=draft.name)
    origins = {(r.low, r.high, r.result, r.traits): r.origin for r in into.rows.all()} if into else {}
    rows = [(row.low, row.high, row.result, row.traits or "") for row in draft.rows]
    _fill(table, draft.dice, [(*row, origins.get(row, Origin.HOUSE)) for row in rows])
    return table


def save_tables(campaign: Campaign, chosen: Sequence[tuple[Draft, str, RollTable | None]]) -> list[RollTable]:
    """A file's tables, each under a name or in place of another. They go on calling each other, whatever the names."""
    names = {folded(draft.name): into.name if into else name for draft, name, into in chosen}
    changed = {old: new for old, new in names.items() if old != folded(new)}
    saved = []
    for draft, name, into in chosen:
        rows = tuple(replace(row, result=tables.with_new_names(row.result, changed)) for row in draft.rows)
        saved.append(save_table(campaign, replace(draft, name=name, rows=rows), into))
    return saved


def copy_table(table: RollTable, campaign: Campaign, name: str) -> RollTable:
    """In another campaign it takes the place of its twin, so that the rules there roll on it."""
    twins = RollTable.objects.filter(campaign=campaign).exclude(pk=table.pk)
    same = table.key and campaign.rules == table.campaign.rules and twins.filter(key=table.key).first()
    copy = same or RollTable(campaign=campaign, name=name[:80])
    _fill(copy, table.dice, [(r.low, r.high, r.result, r.traits, r.origin) for r in table.rows.all()])
    return copy


def reset_table(table: RollTable) -> None:
    if not table.key:
        raise RefusalError("Naus did not ship that table, so there is nothing to go back to.")
    every = every_table_shipped_for(table.campaign.rules)
    shipped = every[table.key].table
    others = RollTable.objects.filter(campaign=table.campaign_id, key__in=every).exclude(pk=table.pk)
    names = {folded(every[other.key].table.name): other.name for other in others}
    rows = [
        (row.low, row.high, tables.with_new_names(row.result, names), tables.write_traits(row.traits), row.origin)
        for row in shipped.rows
    ]
    old = table.name
    if old != shipped.name and table.has_namesake(shipped.name):
        raise RefusalError(f"Another table has taken the name “{shipped.name}”. Rename that one first.")
    table.name = shipped.name
    _fill(table, shipped.dice, rows)
    table.carry_calls_from(old)


def save_map(campaign: Campaign, chart: Chart, notes: Mapping[Hex, str]) -> Map:
    stored = store_chart(campaign, chart)
    HexNote.objects.bulk_create(
        HexNote(campaign=campaign, map_id=stored.pk, col=hex.col, row=hex.row, secret=True, text=text)
        for hex, text in notes.items()
    )
    relink(campaign.pk)
    return stored


def _fill(table: RollTable, dice: str, rows: list[tuple[int, int, str, str, str]]) -> None:
    table.dice = dice
    table.save()
    fill(table, rows)
