from django.http import HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS
from campaign.seen import chronicle
from campaign.views.access import Seated, page
from voyages.actions.ship import CORRECTABLE
from voyages.rules.hexes import Direction
from voyages.seen import history as past
from voyages.seen import maps
from voyages.seen import voyage as seen

WAKE_DAYS = 12


@page(MEMBERS)
def voyage(request: Seated) -> HttpResponse:
    seat, today = request.seat, request.seat.game.day
    now = seen.voyage(seat)
    context = {
        "voyage": now,
        "map": maps.course_map(now, past.legs(seat, today - WAKE_DAYS, today), seat.plays, _kept(request)),
        "places": sorted({site.name for site in now.chart.sites}) if seat.plays else (),
        "directions": [Direction.N.turned(steps) for steps in (-1, 0, 1, 4, 3, 2)],
        "correctable": CORRECTABLE,
        "entries": chronicle.latest(seat, 4),
    }
    return render(request, "voyages/voyage.html", context)


@page(MEMBERS)
def history(request: Seated) -> HttpResponse:
    until = request.GET.get("until", "")
    told = past.history(request.seat, int(until) if until.isdecimal() and len(until) < 10 else None)
    now = seen.voyage(request.seat)
    days = [(day, maps.box(day.leg.track) if day.leg else "") for day in told.days]
    context = {"voyage": now, "history": told, "days": days, "map": maps.history_map(now, told, _kept(request))}
    return render(request, "voyages/history.html", context)


def _kept(request: Seated) -> list[str]:
    return request.headers.get("Naus-Kept", "").split()
