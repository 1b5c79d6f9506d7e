"""From a paste or an upload to its preview."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import mark_safe

from campaign.models import Campaign, RollTable
from campaign.play.catalogue import ACTIONS, REFEREES
from campaign.rules.refusal import RefusalError
from campaign.rules.words import printable
from campaign.views.access import Seated, address, page
from campaign.views.downloads import csv_file
from campaign.views.errors import go_on, is_scripted, problem
from characters.rules.rulesets import HERO_RULES
from material.actions.bringing import reader_of
from material.lists import LISTS
from material.models import Upload
from material.rules.documents import is_a_key, is_a_pdf, without_its_pages
from material.rules.files import CODE_PAGES, Source, open_file
from material.rules.hex_keys import read_map
from material.rules.limits import LARGEST
from material.rules.parties import is_a_party, read_party, write_party
from material.seen.imports import imports_of
from material.seen.previews import table_previews
from material.views import confirming, keys
from material.views.progress import watched
from voyages import drawing
from voyages.rules.chart import Terrain

EITHER = "either"
KINDS = {
    EITHER: "A key or roll tables: Naus can tell",
    "key": "A whole key",
    "tables": "Roll tables",
    **{key: each.title for key, each in LISTS.items()},
    "spells": "Spells",
    "map": "A map",
    "party": "A party of veterans",
}
MOST_DRAWN = 15_000  # hexes, in a preview
MOST_ASKED = 200  # words
MOST_LISTED = 300  # rows


@page(REFEREES, "GET", "POST")
def bring_in(request: Seated) -> HttpResponse:
    sent = request.POST or request.GET
    context = {
        "kinds": {key: name for key, name in KINDS.items() if key != "spells" or "magic" in request.seat.has},
        "kind": sent.get("kind", EITHER),
        "text": request.POST.get("text") or _as_pasted(request),
        "lists": LISTS,
        "imports": imports_of(request.seat),
    }
    if request.method != "POST":
        return render(request, "material/bring_in.html", context)
    try:
        upload = _upload(request)
        if upload.kind == "key":
            keys.book_of(request, upload)
        else:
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
    upload = Upload.objects.filter(campaign=request.seat.campaign, uid=uid).first()
    if not upload:
        return _gone(request, uid)
    try:
        if upload.kind == "key":
            return keys.preview_key(request, upload)
        source = open_file(bytes(upload.content), upload.name, request.GET.get("alphabet", ""))
        if request.method == "POST" and upload.kind != "party":  # that is play, so its page runs an action
            return _answer(request, upload, source)
        context = {"upload": upload, "source": source, "code_pages": CODE_PAGES, "title": KINDS[upload.kind]}
        context |= _preview(upload.campaign, upload.kind, source, request.GET.dict() | upload.choices)
        template = "list" if upload.kind in (*LISTS, "spells") else upload.kind
        return render(request, f"material/preview_{template}.html", context)
    except RefusalError as refusal:
        return problem(request, refusal, 422)


@page(REFEREES)
def list_file(request: Seated, kind: str) -> HttpResponse:
    if kind not in LISTS:
        raise Http404
    return csv_file(request, LISTS[kind].rows(request.seat.campaign), kind)


def _as_pasted(request: Seated) -> str:
    """For whoever starts again from a preview."""
    upload = Upload.objects.filter(campaign=request.seat.campaign, uid=request.GET.get("again", ""), name="").first()
    return bytes(upload.content).decode(errors="replace") if upload else ""


def _gone(request: Seated, uid: str) -> HttpResponse:
    """An upload is deleted once it is brought in, but its preview is still in the browser's history."""
    if uid not in request.session.get(confirming.BROUGHT_IN, []):
        cause = "That preview is gone: it was brought in, or is more than a day old."
        return problem(request, cause, 404, "No longer here")
    cause = "That has been brought in already."
    if request.method == "POST" or is_scripted(request):
        return problem(request, cause, 404)
    messages.info(request, f"{cause} To undo it, use Take back.")
    return go_on(request, address(request.seat, "material"))


def _upload(request: Seated) -> Upload:
    kind, file, text = request.POST.get("kind", ""), request.FILES.get("file"), request.POST.get("text", "")
    if kind not in KINDS:
        raise RefusalError("Say what it is: a key, tables, prices or a map, for instance.")
    if bool(file) == bool(text.strip()):
        raise RefusalError("Paste something or choose a file" + (", but not both." if file else "."))
    upload = Upload(campaign=request.seat.campaign, kind=kind, content=text.encode())
    if file:
        upload.name = printable(file.name or "")[-200:]
        if kind in ("key", EITHER):
            upload.kind = "key" if is_a_pdf(file) else kind
            upload.content, upload.warnings = without_its_pages(file, file.size or 0, watched(request))
        else:
            upload.content = file.read(LARGEST + 1)
    if upload.kind in (EITHER, "map") and is_a_key(bytes(upload.content), by_its_hexes_alone=kind == "map"):
        upload.kind = "key"
    if upload.kind == EITHER:
        upload.kind = "party" if is_a_party(open_file(bytes(upload.content))) else "tables"
    return upload


def _answer(request: Seated, upload: Upload, source: Source) -> HttpResponse:
    sent = request.POST
    if "show-traits" in sent and upload.kind == "tables":
        drafts = confirming.tables_in(replace(source, warnings=[], failures=[]), upload.choices)
        if confirming.has_unseen_traits(upload.campaign, drafts, sent) or confirming.has_new_faults(drafts, sent):
            kept = [
                name for name in sent if name.startswith(("rows-", "dice-")) and sent.get(f"into-{name[5:]}") != "skip"
            ]
            Upload.objects.filter(pk=upload.pk).update(choices={name: printable(sent.get(name, "")) for name in kept})
            chosen = {name: value for name, value in sent.dict().items() if name.startswith(("into-", "name-"))}
            return go_on(request, f"{request.path}?{urlencode(request.GET.dict() | chosen)}")
    save = confirming.saver_of(upload, source, sent)
    return confirming.confirm(request, upload, save, shows=upload.kind in ("prices", "hirelings", "spells"))


def _preview(campaign: Campaign, kind: str, source: Source, chosen: Mapping[str, str] | None = None) -> dict[str, Any]:
    if kind == "tables":
        return {
            "previews": table_previews(campaign, confirming.tables_in(source, dict(chosen or {})), chosen),
            "tables": RollTable.objects.filter(campaign=campaign),
        }
    if kind == "party":
        party, declared = read_party(source), ACTIONS["bring-veteran"].form.base_fields
        heroes = [[(field.label, hero[name]) for name, field in declared.items() if name in hero] for hero in party]
        return {"heroes": heroes, "sheet": write_party(party)}
    if kind in (*LISTS, "spells"):
        rows = reader_of(kind).alterations(campaign, source)
        added, changed = (
            [each for each in rows if each.added],
            [each for each in rows if each.changes and not each.added],
        )
        parts = [("Added", len(added), added[:MOST_LISTED]), ("Changed", len(changed), changed[:MOST_LISTED])]
        return {
            "parts": parts,
            "same": len(rows) - len(added) - len(changed),
            "any": bool(added or changed),
            "covers": HERO_RULES[campaign.rules].covers,
        }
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
