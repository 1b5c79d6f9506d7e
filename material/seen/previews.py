"""What a referee is shown of a file before any of it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.admin.tables import known_traits
from campaign.models import Campaign, RollTable
from campaign.models.named import by_name
from campaign.rules.table_odds import row_odds
from campaign.rules.tables import span
from campaign.rules.words import folded
from combat.models import Foe
from material.rules import traits
from material.rules.drafts import Draft, DraftRow
from material.rules.written_rows import write_rows
from voyages.models import Vessel
from voyages.rules.encounters import named

SHOWN = 100  # rows of each table
SHOWN_IN_ALL = 1000
MOST_SENT_BACK = 300_000  # characters, which a request has room for however they are encoded
MOST_ASKED = 200  # rows of one table, for their traits


@dataclass(frozen=True)
class Traits:
    """What the rules read on the rows of the table that is to be replaced."""

    meanings: Mapping[str, str]
    rows: list[tuple[str, str, str]]  # the numbers, result and proposed traits of each new row
    lost: list[str]
    guessed: bool  # whether any row's were proposed, and not given or kept by its very words

    @property
    def needs_a_look(self) -> bool:
        return self.guessed or bool(self.lost)


@dataclass(frozen=True)
class TablePreview:
    draft: Draft
    rows: list[tuple[str, str, str, list[str]]]  # numbers, odds, result, and the foe and vessel that it names
    more: int
    namesake: str
    name: str = ""
    into: str = ""  # the table that it is to replace
    traits: Traits | None = None
    written: str = ""  # its rows to correct, unless the file has too many to send back


def traits_of(draft: Draft, into: RollTable | None) -> Traits | None:
    """None unless the rules read some on that table."""
    held = into.rows.all() if into else ()
    old = Draft("", "", tuple(DraftRow(row.low, row.high, row.result, row.traits) for row in held))
    if not (into and any(row.traits for row in old.rows)):
        return None
    meanings = known_traits(into)
    proposal = traits.proposed(draft, old, meanings)
    kept = {folded(row.result).rstrip("."): row.traits for row in old.rows}
    pairs = list(zip(draft.rows, proposal, strict=True))
    guessed = any(own and row.traits is None and kept.get(folded(row.result).rstrip(".")) != own for row, own in pairs)
    rows = [(span(row.low, row.high), row.result, own) for row, own in pairs[:MOST_ASKED]]
    return Traits(meanings, rows, traits.lost(old, proposal), guessed)


def table_previews(
    campaign: Campaign, drafts: list[Draft], chosen: Mapping[str, str] | None = None
) -> list[TablePreview]:
    """`chosen` is what the referee has said of each so far, as `into-0` and so on."""
    foes, vessels = (list(by_name(m.objects.filter(campaign=campaign))) for m in (Foe, Vessel))
    by_id = {table.pk: table for table in RollTable.objects.filter(campaign=campaign)}
    held = {folded(table.name): uid for uid, table in by_id.items()}

    def matches(result: str) -> list[str]:
        vessel, _, rest = named(folded(result), vessels)
        return [name for name in (named(rest, foes)[0], vessel) if name]

    previews, room = [], MOST_SENT_BACK
    for number, draft in enumerate(drafts):
        rows = draft.rows[: min(SHOWN, max(SHOWN_IN_ALL // len(drafts), 3))]
        odds = row_odds(draft.dice, [(row.low, row.high) for row in rows])
        shown = [
            (span(row.low, row.high), share, row.result, matches(row.result))
            for row, share in zip(rows, odds, strict=True)
        ]
        namesake = held.get(folded(draft.name), "")
        into = (chosen or {}).get(f"into-{number}", namesake)
        name = (chosen or {}).get(f"name-{number}", draft.name)
        more = len(draft.rows) - len(rows)
        written = write_rows(draft.rows)
        room -= len(written)
        read = traits_of(draft, by_id.get(into))
        previews.append(TablePreview(draft, shown, more, namesake, name, into, read, written if room > 0 else ""))
    return previews
