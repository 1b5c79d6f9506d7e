from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.models import RollTable
from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.rules.refusal import RefusalError
from campaign.seen import chronicle, table
from campaign.seen.seat import Seat
from campaign.views.access import Seated, page
from campaign.views.kept import already_has, kept
from combat.models import Foe
from voyages.actions.inventing import stock_on_sight
from voyages.actions.ships import correctable
from voyages.models import Expedition, Fleet, Vessel
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction
from voyages.rules.planner import ASSUMPTIONS, RUNS
from voyages.rules.rulesets import VOYAGE_RULES
from voyages.seen import hexes, key, maps, planner
from voyages.seen import history as past
from voyages.seen import ships as seen_ships
from voyages.seen import voyage as seen
from voyages.seen.fights import under_way
from voyages.seen.key import LONGEST_NAME
from voyages.seen.party import SeenParty, landings


@page(MEMBERS)
@kept
def voyage(request: Seated) -> HttpResponse:
    """Wherever the story is: with the party, while there is one."""
    now = _stocked_voyage(request, follows_the_party=True)
    if not now.party:
        return _helm(request, now)
    template = "voyages/cave.html" if now.party.cave else "voyages/land.html"
    beside = None if now.party.cave else key.for_here(request.seat, *_tap(request))
    return render(request, template, _ashore(request, now, now.party) | {"key": beside})


def on_the_table(request: Seated) -> dict[str, Any]:
    seat, now = request.seat, _stocked_voyage(request, follows_the_party=True)
    if now.in_battle or under_way(seat).fight:  # no map is shown
        return {"party": now.party} | (_sea_fight(seat) if now.in_battle else {})
    return _ashore(request, now, now.party) if now.party else _afloat(request, now)


def _ashore(request: Seated, now: seen.Voyage, party: SeenParty) -> dict[str, Any]:
    seat = request.seat
    context = _voyaging(seat, now) | {"party": party, "tables": table.roll_tables(seat)}
    if party.cave:
        return context
    drawn = maps.party_map(seat, now, party, past.wake(seat), already_has(request))
    return context | {"map": drawn, "standing": party.at}


@page(MEMBERS)
@kept
def helm(request: Seated) -> HttpResponse:
    return _helm(request, _stocked_voyage(request, follows_the_party=False))


def _stocked_voyage(request: Seated, follows_the_party: bool) -> seen.Voyage:
    """With something invented for the hexes whose key a referee is about to be shown."""
    seat, now = request.seat, seen.voyage(request.seat)
    party = now.party if follows_the_party else None
    at = party.at if party else now.at
    if not (seat.is_referee and seat.campaign.is_stocked and now.chart and at):
        return now
    tapped = key.hex_tapped(now.chart, at, *_tap(request))
    named = [tapped] if tapped else key.hexes_at_hand(now.chart, at, ashore=bool(party))
    wild = named if tapped or party else []  # a ship that passes a shore does not comb it
    is_new = stock_on_sight(seat.member, Expedition.of(seat.campaign).map, named, wild)
    return seen.voyage(seat) if is_new else now


def _helm(request: Seated, now: seen.Voyage) -> HttpResponse:
    beside = key.see_key(request.seat, now.chart, now.at, False, *_tap(request))
    return render(request, "voyages/voyage.html", _afloat(request, now) | {"key": beside})


def _afloat(request: Seated, now: seen.Voyage) -> dict[str, Any]:
    seat = request.seat
    winds = RollTable.objects.filter(campaign=seat.campaign, key="wind-strength")
    context = {
        "map": maps.course_map(seat, now, past.wake(seat), already_has(request)),
        "standing": now.at,
        "strengths": winds.get().as_table().rows if seat.is_referee else (),
        "landings": () if now.party else landings(seat, now.chart, now.at),
    }
    return _voyaging(seat, now) | context


def _tap(request: Seated) -> tuple[str, str]:
    return request.GET.get("hex", ""), request.GET.get("from", "")


def _voyaging(seat: Seat, now: seen.Voyage) -> dict[str, Any]:
    return {
        "voyage": now,
        "places": _places(now),
        "directions": [Direction.N.turned(steps) for steps in (-1, 0, 1, 4, 3, 2)],
        "true_course": seen.has_true_course(seat),
    }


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
    return render(
        request, "voyages/plan.html", context | {"map": maps.plan_map(now, context["ways"], already_has(request))}
    )


@page(MEMBERS)
def hex_page(request: Seated) -> HttpResponse:
    """The page of a hex, and of each site in it. It may be on another map than the company's."""
    seat, place = request.seat, request.GET.get("place", "").strip()[:LONGEST_NAME]
    fleet, found = Fleet.of(seat.campaign), None
    chart, at = seen.chart_for(seat, fleet)
    if fleet.party and not at:  # the ship is lost
        at = fleet.party.believed
    if map := hexes.other_map(seat, fleet.expedition, request.GET.get("map", "")):
        chart, at = hexes.chart_of_other(seat, map), map.chart.start
    with suppress(RefusalError):
        if chart and at:
            hex = locate(hopeful(chart), place)[0] if place else at
            shown = map or fleet.expedition.map
            if stock_on_sight(seat.member, shown, [hex], [hex]):
                chart = shown.chart
            found = hexes.see_hex(seat, fleet, chart, hex, map)
    context = {"hex": found, "map": map, "place": place, "tables": table.roll_tables(seat)}
    return render(request, "voyages/hex.html", context)


@page(MEMBERS)
def ships(request: Seated) -> HttpResponse:
    seat, fleet = request.seat, Fleet.of(request.seat.campaign)
    context = {
        "fleet": seen_ships.own_ships(fleet),
        "enemies": [ship for ship in seen_ships.afloat(seat, fleet) if not ship.ours],
        "vessels": Vessel.objects.filter(campaign=seat.campaign) if seat.is_referee else (),
        "correctable": correctable(VOYAGE_RULES[seat.campaign.rules]),
        "benches": seen_ships.benches(seat, fleet),
    }
    return render(request, "voyages/ships.html", context)


@page(REFEREES)
def take_up(request: Seated) -> HttpResponse:
    seat = request.seat
    fleet = Fleet.of(seat.campaign)
    context = {
        "ship": fleet.flagship,
        "vessels": Vessel.objects.filter(campaign=seat.campaign),
        "maps": hexes.maps(seat),
        "places": sorted({site.name for site in fleet.expedition.chart.sites}),
        "members": table.members(seat),
    }
    return render(request, "voyages/take_up.html", context)


@page(MEMBERS)
def sea_fight(request: Seated) -> HttpResponse:
    context = _sea_fight(request.seat)
    entries = chronicle.latest(request.seat, 8, context["battle"].uid) if context["battle"] else ()
    return render(request, "voyages/sea_fight.html", context | {"entries": entries})


def _sea_fight(seat: Seat) -> dict[str, Any]:
    return {
        "battle": seen_ships.battle(seat),
        "ships": seen_ships.afloat(seat, Fleet.of(seat.campaign)),
        "crews": Foe.objects.filter(campaign=seat.campaign, kind="man") if seat.is_referee else (),
        "correctable": correctable(VOYAGE_RULES[seat.campaign.rules]),
    }


@page(MEMBERS)
def larder(request: Seated) -> HttpResponse:
    """What every page has at its head, by itself. No page asks for it, but its address was released."""
    return render(request, "voyages/_larder.html")


def _places(now: seen.Voyage) -> list[str]:
    return sorted({site.name for site in now.chart.sites}) if now.chart else []
