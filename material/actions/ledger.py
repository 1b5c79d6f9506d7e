"""Writing down what an import does to each row."""

from collections.abc import Mapping
from typing import Any

from campaign.models import Campaign, RollTable
from material.models import Import, Stamp
from material.rules.own_notes import digest_of
from voyages.models import HexNote, Map, Place

# These say nothing of what a row holds, or are too large to copy.
_UNTRACKED = {"uid", "campaign_id", "version", "public_version", "secret_version", "names", "added", "small", "full"}


def fields_of(row: Any) -> dict[str, Any]:
    """A table's rows count as one of its fields."""
    fields = {name: getattr(row, name) for name in tracked(type(row))}
    if isinstance(row, RollTable):
        fields["rows"] = [list(each) for each in row.rows.values_list("low", "high", "result", "traits", "origin")]
    return fields


def tracked(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.attname not in _UNTRACKED]


def fingerprint(row: Any) -> str:
    """It changes with any edit to the row. A map's takes in all that is on it."""
    fields = fields_of(row)
    if isinstance(row, Map):
        fields["sites"] = sorted(Place.objects.filter(map=row).values_list("col", "row", "name", "about", "secret"))
        fields["notes"] = sorted(HexNote.objects.filter(map=row).exclude(text="").values_list("col", "row", "text"))
    # Ids are replaced when a campaign is moved, and a digest of them would not be.
    return digest_of({name: value for name, value in fields.items() if not name.endswith("_id") and name != "page"})


class Ledger:
    def __init__(self, campaign: Campaign, kind: str, name: str, book: str = "") -> None:
        self.entry = Import(campaign=campaign, kind=kind, name=name[:80])
        self.entry.book = book or self.entry.uid
        self.stamps: list[Stamp] = []

    def made(self, row: Any, key: str = "", said: Mapping[str, Any] | None = None) -> None:
        self._stamp(row, key, said, made=fingerprint(row))

    def changed(
        self, row: Any, before: Mapping[str, Any], key: str = "", said: Mapping[str, Any] | None = None
    ) -> None:
        """`before` is what `fields_of` gave."""
        after = {name: value for name, value in fields_of(row).items() if value != before[name]}
        if after or key:
            self._stamp(row, key, said, before={name: before[name] for name in after}, after=after)

    def note(self, row: Any, before: Mapping[str, Any] | None) -> None:
        """For a row that may be new, or not."""
        if before is None:
            self.made(row)
        else:
            self.changed(row, before)

    def left_out(self, key: str) -> None:
        self._stamp(None, key, None)

    def close(self, summary: str, settings: Mapping[str, Any] | None = None) -> None:
        """One that did nothing leaves nothing to take back."""
        if self.stamps:
            self.entry.summary, self.entry.settings = summary[:200], dict(settings or {})
            self.entry.save()
            Stamp.objects.bulk_create(self.stamps, batch_size=500)

    def _stamp(self, row: Any, key: str, said: Mapping[str, Any] | None, **what: Any) -> None:
        stamp = Stamp(campaign_id=self.entry.campaign_id, part_of_id=self.entry.pk, place=len(self.stamps), **what)
        stamp.key, stamp.said = key, dict(said or {})
        if row:
            stamp.model, stamp.row = row._meta.label_lower, row.pk
        self.stamps.append(stamp)
