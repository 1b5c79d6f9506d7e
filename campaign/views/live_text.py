"""Playing from words: what a tap on live text opens, names as they are typed, and the box."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS, PLAYERS, REFEREES
from campaign.rules import spots
from campaign.rules.box import LONGEST
from campaign.seen import live_text, pages
from campaign.seen.box import proposals
from campaign.views.access import Seated, page

LONGEST_TAP = 1000


@page(REFEREES)
def tapped(request: Seated) -> HttpResponse:
    """A page of its own, for a browser with no script. The script shows its card beside the words."""
    words = " ".join(request.GET.get("words", "")[:LONGEST_TAP].split())
    spans = live_text.tapped(request.seat, request.GET.get("card", ""), words)
    spotted = spots.paired(spans, spots.read_spots(request.GET.get("spots", "")))
    return render(request, "campaign/tapped.html", {"words": words, "spans": spans, "spotted": spotted})


@page(PLAYERS)
def names(request: Seated) -> HttpResponse:
    """Asked for as someone types, so that no page has to carry them all."""
    return JsonResponse({"names": pages.completions(request.seat, request.GET.get("q", "")[:LONGEST_TAP])})


@page(MEMBERS)
def box(request: Seated) -> HttpResponse:
    """A page of its own, for a browser with no script. The script asks for the list alone, as someone types."""
    words = " ".join(request.GET.get("q", "")[:LONGEST].split())
    template = "campaign/_proposals.html" if "brief" in request.GET else "campaign/box.html"
    return render(request, template, {"words": words, "proposals": proposals(request.seat, words)})
