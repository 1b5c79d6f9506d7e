"""Changing many rows of prep at once. Whoever does must then call `settle`."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.models import RollTable, TableRow
from campaign.models.named import Named
from campaign.models.pages import Page, relink
from campaign.rules.finders import name_key
from voyages.models import HexNote
from voyages.models.maps import redraw

_VERSIONS = {"about": "public_version", "public": "public_version", "secret": "secret_version"}


def rewrite(row: Any, changes: Mapping[str, Any], restoring: bool = False) -> None:
    """Without looking for links in every page each time, as a page's own `save` would.

    A page keeps its old name as another, unless it is that name which is being taken back.
    """
    fields = {name: value for name, value in changes.items() if name != "rows"}
    old_name = getattr(row, "name", "")
    is_renamed = not restoring and name_key(fields.get("name", old_name)) != name_key(old_name)
    was_known = isinstance(row, Page) and is_renamed and row.is_known()
    for name, value in fields.items():
        setattr(row, name, value)
    for version in _versions(row, fields):  # so that someone who is writing on it is told
        setattr(row, version, getattr(row, version) + 1)
        fields[version] = getattr(row, version)
    if isinstance(row, Page) and is_renamed:
        row.add_names([old_name], secret=not was_known)
        fields |= {"other_names": row.other_names, "secret_names": row.secret_names}
    if isinstance(row, Named):
        row.remember_name()
        fields["names"] = row.names
    type(row).objects.filter(pk=row.pk).update(**fields)
    if isinstance(row, RollTable) and "rows" in changes:
        fill(row, changes["rows"])


def fill(table: RollTable, rows: Iterable[Any]) -> None:
    """Each row is its two ends, its result, its traits and its origin."""
    table.rows.all().delete()
    TableRow.objects.bulk_create(
        TableRow(table=table, low=low, high=high, result=result, traits=traits, origin=origin)
        for low, high, result, traits, origin in rows
    )


def settle(campaign: str, maps: Iterable[str]) -> None:
    for uid in maps:
        redraw(uid)
    relink(campaign)


def _versions(row: Any, fields: Mapping[str, Any]) -> set[str]:
    if isinstance(row, HexNote):
        return {"version"} if "text" in fields else set()
    return {_VERSIONS[name] for name in fields if name in _VERSIONS and isinstance(row, Page)}
