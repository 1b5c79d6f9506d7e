from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.models import RollTable
from campaign.play.catalogue import MEMBERS
from campaign.rules.refusal import RefusalError
from campaign.seen import chronicle, table
from campaign.views.access import Seated, page
from characters.seen import notebook
from combat.models import Foe
from voyages.actions.ships import CORRECTABLE
from voyages.models import Fleet, Vessel
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction
from voyages.rules.planner import ASSUMPTIONS, RUNS
from voyages.seen import hexes, maps, planner
from voyages.seen import history as past
from voyages.seen import ships as seen_ships
from voyages.seen import voyage as seen

WAKE_DAYS = 12
LONGEST_NAME = 80


@page(MEMBERS)
def voyage(request: Seated) -> HttpResponse:
    seat, today = request.seat, request.seat.game.day
    now, winds = seen.voyage(seat), RollTable.objects.filter(campaign=seat.campaign, key="wind-strength")
    context = {
        "voyage": now,
        "map": maps.course_map(seat, now, past.legs(seat, today - WAKE_DAYS, today), _kept(request)),
        "places": _places(now),
        "directions": [Direction.N.turned(steps) for steps in (-1, 0, 1, 4, 3, 2)],
        "strengths": winds.get().as_table().rows if seat.is_referee else (),
        "true_course": seen.has_true_course(seat),
        "entries": chronicle.latest(seat, 4),
    }
    return render(request, "voyages/voyage.html", context)


@page(MEMBERS)
def history(request: Seated) -> HttpResponse:
    seat, until = request.seat, request.GET.get("until", "")
    told = past.history(seat, int(until) if until.isdecimal() and len(until) < 10 else None)
    now = seen.voyage(seat)
    context = {
        "voyage": now,
        "history": told,
        "days": [(day, maps.box(day.leg.track) if day.leg and now.at else "") for day in told.days],
        "map": maps.history_map(now, told, _kept(request)),
        "true_course": seen.has_true_course(seat),
    }
    return render(request, "voyages/history.html", context)


@page(MEMBERS)
def plan(request: Seated) -> HttpResponse:
    place, now = request.GET.get("place", "").strip()[:LONGEST_NAME], seen.voyage(request.seat)
    context: dict[str, Any] = {
        "place": place,
        "places": _places(now),
        "ways": [],
        "runs": RUNS,
        "assumptions": ASSUMPTIONS,
    }
    try:
        if place:
            context["name"], context["ways"] = planner.ways(request.seat, place)
    except RefusalError as refusal:
        context["cause"] = refusal
    return render(request, "voyages/plan.html", context | {"map": maps.plan_map(now, context["ways"], _kept(request))})


@page(MEMBERS)
def hex_page(request: Seated) -> HttpResponse:
    seat, place = request.seat, request.GET.get("place", "").strip()[:LONGEST_NAME]
    fleet, found = Fleet.of(seat.campaign), None
    chart, at = seen.chart_for(seat, fleet)
    with suppress(RefusalError):
        if chart and at:
            found = hexes.see_hex(seat, fleet, chart, locate(hopeful(chart), place)[0] if place else at)
    return render(
        request,
        "voyages/hex.html",
        {
            "hex": found,
            "pages": found and notebook.pages(seat, [found.number, *(site.name for site in found.sites)]),
            "place": place,
            "tables": table.roll_tables(seat),
        },
    )


@page(MEMBERS)
def ships(request: Seated) -> HttpResponse:
    seat, fleet = request.seat, Fleet.of(request.seat.campaign)
    context = {
        "fleet": seen_ships.own_ships(fleet),
        "enemies": [ship for ship in seen_ships.afloat(seat, fleet) if not ship.ours],
        "vessels": Vessel.objects.filter(campaign=seat.campaign) if seat.is_referee else (),
        "correctable": CORRECTABLE,
    }
    return render(request, "voyages/ships.html", context)


@page(MEMBERS)
def sea_fight(request: Seated) -> HttpResponse:
    seat, battle = request.seat, seen_ships.battle(request.seat)
    context = {
        "battle": battle,
        "ships": seen_ships.afloat(seat, Fleet.of(seat.campaign)),
        "bestiary": Foe.objects.filter(campaign=seat.campaign, kind="man") if seat.is_referee else (),
        "correctable": CORRECTABLE,
        "entries": chronicle.latest(seat, 8, battle.uid) if battle else (),
    }
    return render(request, "voyages/sea_fight.html", context)


@page(MEMBERS)
def larder(request: Seated) -> HttpResponse:
    fleet = Fleet.of(request.seat.campaign)
    return render(request, "voyages/_larder.html", {store: fleet.days_of(store) for store in ("food", "water")})


def _places(now: seen.Voyage) -> list[str]:
    return sorted({site.name for site in now.chart.sites}) if now.chart else []


def _kept(request: Seated) -> list[str]:
    return request.headers.get("Naus-Kept", "").split()
