"""Requests that run actions."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaign.forms.action import Data
from campaign.models import Entry, Pause
from campaign.models.base import new_uid
from campaign.play import runner, withdrawing
from campaign.play.catalogue import ACTIONS, MEMBERS, PLAYERS, REFEREES, Action
from campaign.rules.refusal import EditConflictError, RefusalError
from campaign.seen import chronicle
from campaign.views.access import Seated, address, came_from, page
from campaign.views.errors import is_scripted, problem
from campaign.views.kept import with_the_page

SCENES = ("fight", "sea-fight", "voyage")  # pages that the referee need not leave the table for


@page(PLAYERS, "POST")
def do(request: Seated, name: str) -> HttpResponse:
    if name not in ACTIONS or not request.seat.campaign.ruleset.offers(ACTIONS[name].needs):
        raise Http404
    data = dict(request.POST.lists())
    return _reply(request, lambda: runner.run(request.seat.member, name, data, _key(request)), ACTIONS[name], data)


@page(PLAYERS, "POST")
def answer(request: Seated, uid: str) -> HttpResponse:
    sent = request.POST
    step = int(sent["step"]) if sent.get("step", "").isdecimal() and len(sent["step"]) < 6 else -1
    given = sent.getlist("face"), sent.get("choice", ""), sent.get("roll", "")
    return _reply(request, lambda: runner.answer(request.seat.member, uid, step, *given))


@page(REFEREES, "GET", "POST")
def again(request: Seated, uid: str) -> HttpResponse:
    entry = Entry.objects.filter(campaign=request.seat.campaign, uid=uid).first()
    if not entry or not chronicle.can_repeat(entry):
        raise Http404
    action = ACTIONS[entry.action]
    if request.method == "GET":
        return _form_page(request, action, entry.data, repeating=entry)
    data = dict(request.POST.lists())
    run = lambda: runner.run_again(request.seat.member, uid, data, _key(request))  # noqa: E731
    return _reply(request, run, action, data, then=address(request.seat, "chronicle"))


@page(PLAYERS)
def result(request: Seated, uid: str) -> HttpResponse:
    entry = Entry.objects.filter(campaign=request.seat.campaign, uid=uid).first()
    seen = entry and chronicle.one_entry(request.seat, entry)
    if "withdrawn" in request.GET and not (entry and seen and withdrawing.cause_of(entry)):
        return HttpResponse(status=204)  # the page asks only in case a question went that way
    if not seen and "awaited" in request.GET:
        return HttpResponse(status=204)  # it was cancelled
    if not seen:
        raise Http404
    response = render(request, "campaign/_result.html", {"entry": seen})
    if entry and withdrawing.cause_of(entry):
        response["Naus-Withdrawn"] = "true"
    return response


@page(MEMBERS, own_seat=True)
def counter(request: Seated) -> HttpResponse:
    """For pages whose event stream does not get through."""
    now = str(request.seat.member.counter)
    return HttpResponse(status=204) if request.GET.get("since") == now else HttpResponse(now, "text/plain")


def _key(request: Seated) -> str:
    key = request.POST.get("key", "")
    if not key:
        raise RefusalError("The form came without its request key. Reload the page.")
    return key


def _reply(
    request: Seated,
    run: Callable[[], runner.Outcome],
    action: Action | None = None,
    data: Data | None = None,
    then: str = "",
) -> HttpResponse:
    try:
        outcome = run()
    except withdrawing.WithdrawnError as withdrawn:
        refused = problem(request, withdrawn, 422)
        refused["Naus-Withdrawn"] = "true"
        return refused
    except RefusalError as refusal:
        if is_scripted(request) or not (action and data):
            return problem(request, refusal, 422)
        return _form_page(request, action, data, refusal)
    # Only whoever began it moves on: not a referee who answered for them.
    if isinstance(outcome, Entry) and ACTIONS[outcome.action].then and outcome.member_id == request.seat.member.pk:
        after = ACTIONS[outcome.action].page_after(outcome)
        if not (after in SCENES and urlsplit(came_from(request)).path == address(request.seat, "table")):
            then = address(request.seat, after, *filter(None, [outcome.subject]))
    if not is_scripted(request):
        return redirect(then or came_from(request))
    if then:
        return HttpResponseClientRedirect(then)
    if isinstance(outcome, Pause):
        return with_the_page(request, HttpResponse(status=204, headers={"Naus-Paused": outcome.uid}))
    response = render(request, "campaign/_result.html", {"entry": chronicle.one_entry(request.seat, outcome)})
    response["Naus-Done"] = outcome.uid
    return with_the_page(request, response)


def _form_page(
    request: Seated, action: Action, data: Data, refusal: RefusalError | None = None, repeating: Entry | None = None
) -> HttpResponse:
    """The action's whole form on a page of its own, holding what was typed."""
    conflict = refusal if isinstance(refusal, EditConflictError) else None
    context = {
        "action": action,
        "form": action.form(request.seat.member, data),
        "cause": refusal,
        "conflict": conflict,
        "key": new_uid(),
        "repeating": repeating and chronicle.one_entry(request.seat, repeating),
    }
    return render(request, "campaign/action.html", context, status=422 if refusal else 200)
