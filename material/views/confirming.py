"""Bringing in tables, a list or a map, with whatever the referee has corrected in its preview."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict

from campaign.live.counters import announce
from campaign.models import Campaign, RollTable
from campaign.play import runner
from campaign.play.attempts import require_in_play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, printable
from campaign.views.access import Seated, address
from campaign.views.errors import go_on
from material import spellbook
from material.actions.importing import save_map, save_tables
from material.actions.ledger import Ledger, fields_of
from material.lists import LISTS, Fixes
from material.models import Upload
from material.rules.drafts import Draft
from material.rules.files import Source
from material.rules.hex_keys import read_map
from material.rules.roll_tables import read_tables
from material.rules.written_rows import corrected
from material.seen.previews import traits_of

Saver = Callable[[], tuple[str, list[str]]]  # run under the lock; gives what was done, and the page to go to

BROUGHT_IN = "brought_in"  # in the session: the uploads whose previews the browser's Back may yet ask for
MOST_REMEMBERED = 20


def confirm(request: Seated, upload: Upload, save: Saver, shows: bool = False) -> HttpResponse:
    """If it `shows` on the players' pages, those are refreshed."""
    with runner.locked(request.seat.member) as member:
        require_in_play(member)
        if not Upload.objects.filter(pk=upload.pk).delete()[0]:
            raise RefusalError("That has been brought in already.")
        told, then = save()
        announce(upload.campaign_id, None if shows else ())
    request.session[BROUGHT_IN] = [*request.session.get(BROUGHT_IN, []), upload.uid][-MOST_REMEMBERED:]
    messages.success(request, told)
    return go_on(request, address(request.seat, *then))


def saver_of(upload: Upload, source: Source, sent: QueryDict) -> Saver:
    """This is the slow part, so it is done before the lock is taken."""
    return {"tables": _tables, "map": _map}.get(upload.kind, _list)(upload, source, sent)


def reader_of(kind: str) -> Any:
    """Whatever has `alterations` and `save` for that kind."""
    return LISTS.get(kind, spellbook)


def tables_in(source: Source, choices: dict[str, Any]) -> list[Draft]:
    return [_as_corrected(draft, number, choices) for number, draft in enumerate(read_tables(source))]


def has_unseen_traits(campaign: Campaign, drafts: list[Draft], sent: QueryDict) -> bool:
    """Whether a table is to replace one that the rules read, and the preview has not yet shown what that would do."""
    held = RollTable.objects.filter(campaign=campaign).in_bulk()
    for number, draft in enumerate(drafts):
        into = sent.get(f"into-{number}", "")
        fixed = draft if into == "skip" else _as_corrected(draft, number, sent)
        traits = traits_of(fixed, held.get(into))
        if traits and traits.needs_a_look and (sent.get(f"traits-of-{number}") != into or fixed != draft):
            return True
    return False


def has_new_faults(drafts: list[Draft], sent: QueryDict) -> bool:
    """Whether a correction has left a gap or an overlap that the preview has not yet shown."""
    kept = ((number, draft) for number, draft in enumerate(drafts) if sent.get(f"into-{number}") != "skip")
    return any(set(_as_corrected(draft, number, sent).warnings) - set(draft.warnings) for number, draft in kept)


def _as_corrected(draft: Draft, number: int, sent: Any) -> Draft:
    return corrected(draft, sent.get(f"dice-{number}"), sent.get(f"rows-{number}"))


def _with_traits_sent(draft: Draft, number: int, into: str, sent: QueryDict) -> Draft:
    if not into or sent.get(f"traits-of-{number}") != into:
        return draft
    rows = (
        replace(row, traits=sent.get(f"traits-{number}-{place}", row.traits)) for place, row in enumerate(draft.rows)
    )
    return replace(draft, rows=tuple(rows))


def _tables(upload: Upload, source: Source, sent: QueryDict) -> Saver:
    drafts = tables_in(source, upload.choices)

    def save() -> tuple[str, list[str]]:
        held = {table.pk: table for table in RollTable.objects.filter(campaign=upload.campaign)}
        chosen, before = [], {}
        for number, draft in enumerate(drafts):
            into = sent.get(f"into-{number}", "")
            if into not in ("", "skip", *held):
                raise RefusalError(f"The table that “{draft.name}” was to replace is gone, or was chosen twice.")
            if into in held:
                before[into] = fields_of(held[into])
            if into != "skip":
                draft = _as_corrected(_with_traits_sent(draft, number, into, sent), number, sent)
                chosen.append((draft, _name(sent, f"name-{number}", draft.name), held.pop(into, None)))
        saved = save_tables(upload.campaign, chosen)
        if not saved:
            raise RefusalError("Every table is set to be left out.")
        what = f"the table “{saved[0]}”" if len(saved) == 1 else counted(len(saved), "table")
        ledger = Ledger(upload.campaign, "tables", source.name or saved[0].name)
        for table in saved:
            ledger.note(table, before.get(table.pk))
        ledger.close(f"Brought in {what}.")
        return f"Brought in {what}.", ["material"]

    return save


def _list(upload: Upload, source: Source, sent: QueryDict) -> Saver:
    listing = reader_of(upload.kind)
    title = LISTS[upload.kind].title if upload.kind in LISTS else "Spells"

    def save() -> tuple[str, list[str]]:
        rows = listing.alterations(upload.campaign, source, _fixes(sent))
        altered = [each for each in rows if each.added or each.changes]
        written = [*(each.row for each in altered), *(means for each in rows for means in getattr(each, "means", ()))]
        before = _as_stored(upload.campaign, written)
        listing.save(rows)
        added = sum(each.added for each in altered)
        told = f"{title}: {added:,} added, {len(altered) - added:,} changed."
        ledger = Ledger(upload.campaign, upload.kind, source.name or title)
        for row in written:
            ledger.note(row, before.get(row.pk))
        ledger.close(told)
        return told, ["material"]

    return save


def _as_stored(campaign: Campaign, rows: list[Any]) -> dict[str, dict[str, Any]]:
    kinds = {type(row) for row in rows}
    return {row.pk: fields_of(row) for kind in kinds for row in kind.objects.filter(campaign=campaign)}


def _fixes(sent: QueryDict) -> Fixes:
    fixes: dict[int, dict[str, str]] = defaultdict(dict)
    for name, value in sent.dict().items():
        if found := re.fullmatch(r"row-([0-9]{1,5})-(\w+)", name):
            fixes[int(found[1])][found[2]] = printable(str(value)).replace("\r\n", "\n")
    return fixes


def _map(upload: Upload, source: Source, sent: QueryDict) -> Saver:
    survey = read_map(source)
    chart = survey.chart({term: sent.get(f"word-{n}", "") for n, term in enumerate(survey.unknown())})
    chart = replace(chart, name=_name(sent, "name", chart.name))

    def save() -> tuple[str, list[str]]:
        told = f"Brought in the map “{chart.name}”, of {len(survey.terms):,} hexes."
        ledger = Ledger(upload.campaign, "map", chart.name)
        ledger.made(save_map(upload.campaign, chart, survey.notes))
        ledger.close(told)
        return told, ["maps"]

    return save


def _name(sent: QueryDict, field: str, otherwise: str) -> str:
    return " ".join(printable(sent.get(field, "")).split())[:80] or otherwise
