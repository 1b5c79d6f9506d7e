"""A whole key: its preview, bringing it in, and taking it out as a vault."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import REFEREES
from campaign.rules.refusal import RefusalError
from campaign.views.access import Seated, page
from campaign.views.downloads import attach
from campaign.views.errors import go_on
from material.actions.laying import lay
from material.actions.ornaments import develop_all
from material.books import steps
from material.books.plan import SETTINGS, Plan, plan_for
from material.forms import PlacingForm, form_for
from material.models import Upload
from material.rules.books import Book
from material.rules.documents import open_book
from material.rules.files import CODE_PAGES
from material.seen import keys
from material.seen.vaults import vault_of
from material.views.confirming import confirm
from material.views.progress import watched

MOST_OFFERED = 2000  # names, as one types a place


def book_of(request: Seated, upload: Upload) -> Book:
    book = open_book(bytes(upload.content), upload.name, request.GET.get("alphabet", ""), watched(request))
    book.source.warnings[:0] = upload.warnings
    return book


def preview_key(request: Seated, upload: Upload) -> HttpResponse:
    plan = plan_for(upload.campaign, book_of(request, upload), upload.choices)
    if request.method != "POST":
        return render(request, "material/preview_key.html", _shown(request, upload, plan))
    needs_a_look = False
    if changes := _changes(plan, request.POST):
        upload.choices = {name: value for name, value in (upload.choices | changes).items() if value is not None}
        Upload.objects.filter(pk=upload.pk).update(choices=upload.choices)
        seen, plan = plan, plan_for(upload.campaign, plan.book, upload.choices)
        more_is_stuck = len(plan.with_verdict(steps.STUCK)) > len(seen.with_verdict(steps.STUCK))
        needs_a_look = more_is_stuck or "book" in changes or bool(plan.placing.problem)
    if "look" in request.POST or needs_a_look:
        if "look" not in request.POST:
            messages.warning(request, "Nothing is brought in yet. Look at what your changes have done.")
        query = request.GET.dict() | {"page": request.POST.get("look", "")}
        return go_on(request, f"{request.path}?{urlencode(query)}")
    return _bring_in(request, upload, plan)


@page(REFEREES)
def vault_file(request: Seated) -> HttpResponse:
    return attach(request, HttpResponse(vault_of(request.seat), "application/zip"), "key.zip")


def _shown(request: Seated, upload: Upload, plan: Plan) -> dict[str, Any]:
    pages = Paginator(keys.in_pages(plan), 1).get_page(request.GET.get("page"))
    placing = plan.placing
    keyed = [entry for entry in plan.book.entries if entry.hex and entry.map not in placing.others]
    return {
        "upload": upload,
        "source": plan.book.source,
        "code_pages": CODE_PAGES,
        "title": plan.book.name,
        "is_a_document": upload.name.lower().endswith((".pdf", ".docx")),
        "plan": plan,
        "form": PlacingForm(plan),
        "has_sites": any(step.entry and not (step.is_from_naus or step.entry.needs_a_hex) for step in plan.steps),
        "in_the_book": [entry.name or entry.number for entry in keyed[:MOST_OFFERED]],
        "on_the_map": sorted({site.name for site in placing.ground.chart.sites[:MOST_OFFERED]}),
        "sketch": keys.sketch_of(plan),
        "pages": pages,
        "parts": [(step, list(keys.about(step)), keys.VERDICTS.get(step.verdict), form_for(step)) for step in pages[0]],
    }


def _changes(plan: Plan, sent: Any) -> dict[str, Any]:
    """A box that is not ticked is not sent, so the page names the parts that it showed."""
    shown = set(sent.getlist("shown"))
    forms: list[tuple[str, Any]] = [(step.title, form_for(step, sent)) for step in plan.steps if step.name in shown]
    if sent.keys() & {"book", *SETTINGS}:
        forms.append(("", PlacingForm(plan, sent)))
    changes: dict[str, Any] = {}
    for title, form in forms:
        for name in (name for name in form.errors if name in form.changed_data):
            raise RefusalError(", ".join(filter(None, [title, f"{form.fields[name].label}: {form.errors[name][0]}"])))
        changes |= form.changes()
    return changes


def _bring_in(request: Seated, upload: Upload, plan: Plan) -> HttpResponse:
    progress = watched(request)
    _check(plan)
    pictures = develop_all(plan, progress)
    progress("Laying it on the map", 0, 0)

    def save() -> tuple[str, list[str]]:
        now = _check(plan_for(upload.campaign, plan.book, upload.choices))  # play may have moved on
        told = f"Brought in “{now.book.name}”. {lay(now, pictures)}"
        for fault in pictures.faults[:5]:
            messages.warning(request, fault)
        if more := pictures.faults[5:]:
            messages.warning(request, f"So were {len(more):,} more pictures.")
        return told, ["material"]

    # Any page that the players know may be renamed, and any hex number in their texts may mean another hex.
    shows = bool(plan.placing.ground.kept or plan.with_verdict(steps.UPDATES))
    return confirm(request, upload, save, shows)


def _check(plan: Plan) -> Plan:
    if plan.placing.problem:
        raise RefusalError(plan.placing.problem)
    if plan.steps and not any(step.is_laid for step in plan.steps):
        stuck = plan.with_verdict(steps.STUCK)
        raise RefusalError(f"{stuck[0].title}: {stuck[0].remarks[-1]}" if stuck else "All of it is set to be left out.")
    return plan
