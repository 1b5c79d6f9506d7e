from django.http import HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.seen import chronicle
from campaign.views.access import Seated, page
from campaign.views.kept import kept
from combat.models import Field, Fight, Foe
from combat.rules.deadliness import TACTICS
from combat.rules.rulesets import FIGHT_RULES
from combat.seen import fight as seen
from combat.seen import turn
from combat.seen.deadliness import how_deadly


@page(MEMBERS)
@kept
def fight(request: Seated) -> HttpResponse:
    seat, latest = request.seat, seen.latest(request.seat, over="aftermath" in request.GET)
    field = latest and Field.of(latest)
    context = {
        "fight": field and seen.see_fight(seat, field),
        "bestiary": Foe.objects.filter(campaign=seat.campaign).order_by("kind", "name") if seat.is_referee else (),
    }
    if not (field and field.fight.state == Fight.State.FIGHTING):
        return render(request, "combat/lull.html", context)
    one = turn.whose_turn(seat, field, request.GET.get("fighter", ""))
    fighting = {
        "turn": one and turn.see_turn(seat, field, one),
        "entries": chronicle.latest(seat, 8, field.fight.uid),
        "conditions": field.rules.conditions,
    }
    return render(request, "combat/fight.html", context | fighting)


@page(REFEREES)
def deadly(request: Seated) -> HttpResponse:
    latest = seen.unfinished(request.seat)
    field = latest and Field.of(latest)
    context = {
        "fight": field and seen.see_fight(request.seat, field),
        "odds": field and how_deadly(request.seat, field),
        "tactics": (*TACTICS, *FIGHT_RULES[request.seat.campaign.rules].tactics),
    }
    return render(request, "combat/deadly.html", context)
