"""What a tap on live text opens."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import REFEREES
from campaign.seen import live_text
from campaign.views.access import Seated, page

LONGEST_TAP = 1000


@page(REFEREES)
def tapped(request: Seated) -> HttpResponse:
    """A page of its own, for a browser with no script. The script shows its card beside the words."""
    words = " ".join(request.GET.get("words", "")[:LONGEST_TAP].split())
    spans = live_text.tapped(request.seat, request.GET.get("card", ""), words)
    return render(request, "campaign/tapped.html", {"words": words, "spans": spans})
