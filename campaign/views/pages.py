import re

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaign import registry
from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.rules.search import LONGEST
from campaign.seen import chronicle as seen
from campaign.seen import table
from campaign.seen.calendar import coming_due, moon
from campaign.seen.search import all_prepared, look_for
from campaign.views.access import Seated, page
from campaign.views.kept import kept

LISTED = 100


@page(MEMBERS)
def home(request: Seated) -> HttpResponse:
    context = {
        "entries": seen.latest(request.seat, 6),
        "due": coming_due(request.seat)[:4],
        "today": timezone.localdate(),
        "alone": table.alone(request.seat),
    }
    return render(request, "campaign/home.html", context)


@page(REFEREES)
@kept
def referees_table(request: Seated) -> HttpResponse:
    scenes = {name: value for offer in registry.on_the_table for name, value in offer(request).items()}
    return render(request, "campaign/table.html", scenes | {"on_the_table": True})


@page(MEMBERS)
def search(request: Seated) -> HttpResponse:
    """With `known` it answers "what do we know of this?", and a referee can read all of it aloud."""
    query, known = request.GET.get("q", "")[:LONGEST], "known" in request.GET and request.seat.is_referee
    found = look_for(request.seat.public if known else request.seat, query)
    return render(request, "campaign/search.html", {"query": query, "known": known, "found": found})


@page(REFEREES)
def prepared(request: Seated) -> HttpResponse:
    kind, tag = request.GET.get("kind", ""), request.GET.get("tag", "")
    found = all_prepared(request.seat, kind, tag)
    listed = Paginator(found.things, LISTED).get_page(request.GET.get("page"))
    return render(request, "campaign/prepared.html", {"found": found, "listed": listed, "kind": kind, "tag": tag})


@page(MEMBERS)
def calendar(request: Seated) -> HttpResponse:
    due, asked = coming_due(request.seat), request.GET.get("moon", "")
    number = int(asked) if re.fullmatch("[0-9]{1,7}", asked) else None
    return render(request, "campaign/calendar.html", {"due": due, "moon": moon(request.seat, number, due)})


@page(MEMBERS)
def house_rules(request: Seated) -> HttpResponse:
    offers = request.seat.campaign.ruleset.offers
    rules = [(rule, request.seat.game.ruled(rule)) for rule in registry.house_rules.values() if offers(rule.needs)]
    return render(request, "campaign/house_rules.html", {"rules": rules})


@page(MEMBERS)
def rules(request: Seated) -> HttpResponse:
    return render(request, f"games/{request.seat.campaign.rules}/rules.html")
