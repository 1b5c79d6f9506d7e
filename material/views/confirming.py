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
from campaign.rules.words import printable
from campaign.views.access import Seated, address
from campaign.views.errors import go_on
from material.actions.bringing import bring_in_list, bring_in_map, bring_in_tables
from material.lists import Fixes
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
    chosen = []
    for number, draft in enumerate(tables_in(source, upload.choices)):
        if (into := sent.get(f"into-{number}", "")) != "skip":
            fixed = _as_corrected(_with_traits_sent(draft, number, into, sent), number, sent)
            chosen.append((fixed, _name(sent, f"name-{number}", fixed.name), into))
    return lambda: (bring_in_tables(upload.campaign, source.name, chosen), ["material"])


def _list(upload: Upload, source: Source, sent: QueryDict) -> Saver:
    return lambda: (bring_in_list(upload.campaign, upload.kind, source, _fixes(sent)), ["material"])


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
    return lambda: (bring_in_map(upload.campaign, chart, survey.notes, len(survey.terms)), ["maps"])


def _name(sent: QueryDict, field: str, otherwise: str) -> str:
    return " ".join(printable(sent.get(field, "")).split())[:80] or otherwise
