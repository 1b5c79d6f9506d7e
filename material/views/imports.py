"""From a paste or an upload, through its preview, into the campaign."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.safestring import mark_safe

from campaign.live.counters import announce
from campaign.models import Campaign, RollTable
from campaign.play import runner
from campaign.play.attempts import require_in_play
from campaign.play.catalogue import REFEREES
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, printable
from campaign.views.access import Seated, address, page
from campaign.views.downloads import csv_file
from campaign.views.errors import go_on, is_scripted, problem
from material import spellbook
from material.actions.importing import save_map, save_tables
from material.lists import LISTS
from material.models import Upload
from material.rules.drafts import Draft
from material.rules.files import CODE_PAGES, Source, open_file
from material.rules.hex_keys import read_map
from material.rules.limits import LARGEST
from material.rules.roll_tables import read_tables
from material.seen.previews import table_previews, traits_of
from voyages import drawing
from voyages.rules.chart import Terrain

KINDS = {
    "tables": "Roll tables",
    **{key: each.title for key, each in LISTS.items()},
    "spells": "Spells",
    "map": "A map",
}
MOST_DRAWN = 15_000  # hexes, in a preview
MOST_ASKED = 200  # words
MOST_LISTED = 300  # rows


@page(REFEREES, "GET", "POST")
def bring_in(request: Seated) -> HttpResponse:
    sent = request.POST or request.GET
    kinds = {key: name for key, name in KINDS.items() if key != "spells" or "magic" in request.seat.has}
    context = {"kinds": kinds, "kind": sent.get("kind", "tables"), "text": request.POST.get("text", ""), "lists": LISTS}
    if request.method != "POST":
        return render(request, "material/bring_in.html", context)
    try:
        upload = _upload(request)
        _preview(upload.campaign, upload.kind, open_file(bytes(upload.content), upload.name))
    except RefusalError as refusal:
        if is_scripted(request):
            return problem(request, refusal, 422)
        return render(request, "material/bring_in.html", context | {"cause": refusal}, status=422)
    Upload.objects.filter(made__lt=timezone.now() - timedelta(1)).delete()
    upload.save()
    return go_on(request, address(request.seat, "preview", upload.uid))


@page(REFEREES, "GET", "POST")
def preview(request: Seated, uid: str) -> HttpResponse:
    campaign = request.seat.campaign
    upload = get_object_or_404(Upload, campaign=campaign, uid=uid)
    try:
        source = open_file(bytes(upload.content), upload.name, request.GET.get("alphabet", ""))
        if (
            "show-traits" in request.POST
            and upload.kind == "tables"
            and _has_unseen_traits(campaign, source, request.POST)
        ):
            chosen = {name: value for name, value in request.POST.dict().items() if name.startswith(("into-", "name-"))}
            return go_on(request, f"{request.path}?{urlencode(request.GET.dict() | chosen)}")
        if request.method == "POST":
            return _confirm(request, upload, source)
        context = {"upload": upload, "source": source, "code_pages": CODE_PAGES, "title": KINDS[upload.kind]}
        template = "list" if upload.kind in (*LISTS, "spells") else upload.kind
        return render(
            request,
            f"material/preview_{template}.html",
            context | _preview(campaign, upload.kind, source, request.GET.dict()),
        )
    except RefusalError as refusal:
        return problem(request, refusal, 422)


@page(REFEREES)
def list_file(request: Seated, kind: str) -> HttpResponse:
    if kind not in LISTS:
        raise Http404
    return csv_file(request, LISTS[kind].rows(request.seat.campaign), kind)


def _upload(request: Seated) -> Upload:
    kind, file, text = request.POST.get("kind", ""), request.FILES.get("file"), request.POST.get("text", "")
    if kind not in KINDS:
        raise RefusalError("Say what it is: tables, prices or a map, for instance.")
    if bool(file) == bool(text.strip()):
        raise RefusalError("Paste something or choose a file" + (", but not both." if file else "."))
    content = file.read(LARGEST + 1) if file else text.encode()
    return Upload(
        campaign=request.seat.campaign,
        kind=kind,
        name=printable(file.name or "")[-200:] if file else "",
        content=content,
    )


def _reader(kind: str) -> Any:
    """Whatever has `alterations` and `save` for that kind."""
    return LISTS.get(kind, spellbook)


def _preview(campaign: Campaign, kind: str, source: Source, chosen: Mapping[str, str] | None = None) -> dict[str, Any]:
    if kind == "tables":
        return {
            "previews": table_previews(campaign, read_tables(source), chosen),
            "tables": RollTable.objects.filter(campaign=campaign),
        }
    if kind in (*LISTS, "spells"):
        rows = _reader(kind).alterations(campaign, source)
        added, changed = (
            [each for each in rows if each.added],
            [each for each in rows if each.changes and not each.added],
        )
        parts = [("Added", len(added), added[:MOST_LISTED]), ("Changed", len(changed), changed[:MOST_LISTED])]
        return {"parts": parts, "same": len(rows) - len(added) - len(changed), "any": bool(added or changed)}
    survey = read_map(source)
    chart, unknown = survey.chart({}), survey.unknown()
    return {
        "chart": chart,
        "hexes": len(survey.terms),
        "notes": len(survey.notes),
        "tally": Counter(map(chart.terrain, survey.terms)).most_common(),
        "unknown": list(unknown.items())[:MOST_ASKED],
        "terrains": list(Terrain),
        "picture": len(survey.terms) <= MOST_DRAWN and (lambda: mark_safe(drawing.draw_chart(chart))),
        "zoom": 5 if len(survey.terms) < 300 else 0,  # which names are shown
        "view_box": drawing.view_box(chart),
    }


def _has_unseen_traits(campaign: Campaign, source: Source, sent: QueryDict) -> bool:
    """Whether a table is to replace one that the rules read, and the preview has not yet shown what that would do."""
    held = RollTable.objects.filter(campaign=campaign).in_bulk()
    for number, draft in enumerate(read_tables(replace(source, warnings=[], failures=[]))):
        into = sent.get(f"into-{number}", "")
        traits = traits_of(draft, held.get(into))
        if traits and traits.needs_a_look and sent.get(f"traits-of-{number}") != into:
            return True
    return False


def _with_traits_sent(draft: Draft, number: int, into: str, sent: QueryDict) -> Draft:
    if not into or sent.get(f"traits-of-{number}") != into:
        return draft
    rows = (
        replace(row, traits=sent.get(f"traits-{number}-{place}", row.traits)) for place, row in enumerate(draft.rows)
    )
    return replace(draft, rows=tuple(rows))


def _confirm(request: Seated, upload: Upload, source: Source) -> HttpResponse:
    save = _SAVERS.get(upload.kind, _list)(upload, source, request.POST)  # the slow part, before the lock is taken
    with runner.locked(request.seat.member) as member:
        require_in_play(member)
        if not Upload.objects.filter(pk=upload.pk).delete()[0]:
            raise RefusalError("That has been brought in already.")
        told, then = save()
        announce(upload.campaign_id, None if upload.kind in ("prices", "hirelings", "spells") else ())
    messages.success(request, told)
    return go_on(request, address(request.seat, *then))


_Saver = Callable[[], tuple[str, list[str]]]  # gives what was done, and the page to go to


def _tables(upload: Upload, source: Source, sent: QueryDict) -> _Saver:
    drafts = read_tables(source)

    def save() -> tuple[str, list[str]]:
        held = {table.pk: table for table in RollTable.objects.filter(campaign=upload.campaign)}
        chosen = []
        for number, draft in enumerate(drafts):
            into = sent.get(f"into-{number}", "")
            if into not in ("", "skip", *held):
                raise RefusalError(f"The table that “{draft.name}” was to replace is gone, or was chosen twice.")
            if into != "skip":
                draft = _with_traits_sent(draft, number, into, sent)
                chosen.append((draft, _name(sent, f"name-{number}", draft.name), held.pop(into, None)))
        saved = save_tables(upload.campaign, chosen)
        if not saved:
            raise RefusalError("Every table is set to be left out.")
        return f"Brought in {f'the table “{saved[0]}”' if len(saved) == 1 else counted(len(saved), 'table')}.", [
            "material"
        ]

    return save


def _list(upload: Upload, source: Source, sent: QueryDict) -> _Saver:
    listing = _reader(upload.kind)

    def save() -> tuple[str, list[str]]:
        rows = listing.alterations(upload.campaign, source)
        listing.save(rows)
        added, changed = sum(each.added for each in rows), sum(bool(each.changes) and not each.added for each in rows)
        return f"{KINDS[upload.kind]}: {added:,} added, {changed:,} changed.", ["material"]

    return save


def _map(upload: Upload, source: Source, sent: QueryDict) -> _Saver:
    survey = read_map(source)
    chart = survey.chart({term: sent.get(f"word-{n}", "") for n, term in enumerate(survey.unknown())})
    chart = replace(chart, name=_name(sent, "name", chart.name))

    def save() -> tuple[str, list[str]]:
        save_map(upload.campaign, chart, survey.notes)
        return f"Brought in the map “{chart.name}”, of {len(survey.terms):,} hexes.", ["maps"]

    return save


def _name(sent: QueryDict, field: str, otherwise: str) -> str:
    return " ".join(printable(sent.get(field, "")).split())[:80] or otherwise


_SAVERS = {"tables": _tables, "map": _map}
