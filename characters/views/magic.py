from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.views.access import Seated, page
from characters.rules.relics import FACETS
from characters.seen import casting, company
from characters.seen import magic as seen


@page(MEMBERS, needs="magic")
def magic(request: Seated) -> HttpResponse:
    seat = request.seat
    wards = seen.wards(seat)
    context = {
        "spells": seen.see_spells(seat, also=request.GET.get("spell", "")),
        "undertakings": seen.undertakings(seat),
        "wards": wards,
        "plants": {ward.thing: ward for ward in wards if ward.plant and ward.thing}.values(),
        "heroes": company.own_heroes(seat),
        "lists": seen.lists(seat),
    }
    if seat.is_referee:
        context |= {"casting": casting.by_anyone(seat), "purses": company.purses(seat)}
    return render(request, "characters/magic.html", context)


@page(REFEREES, needs="magic")
def relic(request: Seated, uid: str) -> HttpResponse:
    seat = request.seat
    found = seen.relic_for_the_referee(seat, uid)
    if not found:
        raise Http404
    context = {"relic": found, "seen": seen.see_relic(seat, uid), "facets": FACETS, "lists": seen.lists(seat)}
    return render(request, "characters/relic.html", context | {"items": seen.items_of(found)})
