"""One campaign's rows: which they are, writing them out, and deleting them."""

from typing import IO, Any

from django.apps import apps
from django.db.models import QuerySet

from campaign.keeping import schema
from campaign.keeping.archive import write_archive
from campaign.models import Campaign, PlayModel, PrepModel

# Besides play and prep, with the way from each to its campaign.
EXPORTED = {
    "campaign.campaign": "pk",
    "campaign.member": "campaign",
    "campaign.entry": "campaign",
    "campaign.line": "campaign",
    "campaign.pause": "campaign",
    "campaign.mention": "line__campaign",
    "campaign.change": "entry__campaign",
    "campaign.tablerow": "table__campaign",
}
# A campaign's too, but they hold tokens, or are on their way in or out.
LEFT_BEHIND = {
    "campaign.invitation": "campaign",
    "campaign.notice": "campaign",
    "saga.sharelink": "campaign",
    "saga.webhook": "campaign",
    "saga.dispatch": "webhook__campaign",
    "material.upload": "campaign",
}
OF_THE_SITE = {"campaign.user", "campaign.setuplink"}
# What ties a row to this site.
BLANKED: dict[str, dict[str, Any]] = {
    "campaign.member": {"user_id": None, "counter": 0, "unread": 0},
    "campaign.campaign": {"edition": 0, "written": {}},
}


def exported_models() -> list[Any]:
    return [m for m in apps.get_models() if issubclass(m, PlayModel | PrepModel) or m._meta.label_lower in EXPORTED]


def export_campaign(campaign: Campaign, out: IO[bytes]) -> None:
    write_archive(out, "campaign", schema.latest(), [_rows(model, campaign) for model in exported_models()], BLANKED)


def erase(campaign: Campaign) -> None:
    """In a transaction. Django's own delete would first load every row, and would trip on their RESTRICTs."""
    tables = [_rows(model, campaign) for model in (*exported_models(), *map(apps.get_model, LEFT_BEHIND))]
    for rows in sorted(tables, key=lambda rows: "__" not in _way(rows.model)):  # parts, while they can still be found
        rows._raw_delete(rows.db)


def _way(model: Any) -> str:
    return (EXPORTED | LEFT_BEHIND).get(model._meta.label_lower, "campaign")


def _rows(model: Any, campaign: Campaign) -> QuerySet:
    rows: QuerySet = model._base_manager.filter(**{_way(model): campaign.pk})
    return rows
