"""What a tap on live text opens, and the names that can be typed into it."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.play.catalogue import PLAYERS, REFEREES
from campaign.rules import spots
from campaign.seen import live_text, pages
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
