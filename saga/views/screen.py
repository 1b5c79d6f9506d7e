"""A page for a television or a shared window. Whoever opens it, it has only what the whole table knows."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS
from campaign.seen import pictures
from campaign.views.access import Seated, page
from campaign.views.kept import already_has, kept
from characters.seen.company import company
from characters.seen.effects import known_to
from combat.models import Field
from combat.seen import fight
from combat.seen.order import see_order
from voyages.models import Fleet
from voyages.seen import history, maps, rooms, ships
from voyages.seen.voyage import voyage


@page(MEMBERS)
@kept
def screen(request: Seated) -> HttpResponse:
    # The page still follows the counter of whoever is signed in.
    request.seat = seat = replace(request.seat.public, signed_in=request.seat.signed_in)
    now, fighting = voyage(seat), fight.unfinished(seat)
    context: dict[str, Any] = {
        "voyage": now,
        "company": company(seat),
        "showing": pictures.showing(seat) if seat.campaign.pictured_on == seat.game.day else None,
    }
    wake, has = history.wake(seat), already_has(request)
    if fighting:
        field = Field.of(fighting, known_to(seat))
        context |= {"fight": fight.see_fight(seat, field), "order": see_order(seat, field)}
    elif now.in_battle:
        context |= {"battle": ships.battle(seat), "ships": ships.afloat(seat, Fleet.of(seat.campaign))}
    elif now.party and (cave := now.party.cave):
        context |= {"cave": cave, "plan": rooms.floor_plan(seat, None, cave.site_id, cave.room)}
    elif now.party:
        context["map"] = maps.party_map(seat, now, now.party, wake, has)
    else:
        context["map"] = maps.course_map(seat, now, wake, has)
    return render(request, "saga/screen.html", context)
