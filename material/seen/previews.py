"""What a referee is shown of a file before any of it is saved."""

from dataclasses import dataclass

from campaign.models import Campaign, RollTable
from campaign.models.named import by_name
from campaign.rules.table_odds import row_odds
from campaign.rules.tables import span
from campaign.rules.words import folded
from combat.models import Foe
from material.rules.drafts import Draft
from voyages.models import Vessel
from voyages.rules.encounters import named

SHOWN = 100  # rows of each table
SHOWN_IN_ALL = 1000


@dataclass(frozen=True)
class TablePreview:
    draft: Draft
    rows: list[tuple[str, str, str, list[str]]]  # numbers, odds, result, and the foe and vessel that it names
    more: int
    namesake: str


def table_previews(campaign: Campaign, drafts: list[Draft]) -> list[TablePreview]:
    foes, vessels = (list(by_name(m.objects.filter(campaign=campaign))) for m in (Foe, Vessel))
    held = {folded(table.name): table.pk for table in RollTable.objects.filter(campaign=campaign)}

    def matches(result: str) -> list[str]:
        vessel, _, rest = named(folded(result), vessels)
        return [name for name in (named(rest, foes)[0], vessel) if name]

    previews = []
    for draft in drafts:
        rows = draft.rows[: min(SHOWN, max(SHOWN_IN_ALL // len(drafts), 3))]
        odds = row_odds(draft.dice, [(row.low, row.high) for row in rows])
        shown = [
            (span(row.low, row.high), share, row.result, matches(row.result))
            for row, share in zip(rows, odds, strict=True)
        ]
        previews.append(TablePreview(draft, shown, len(draft.rows) - len(rows), held.get(folded(draft.name), "")))
    return previews
