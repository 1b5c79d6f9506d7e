from contextlib import nullcontext
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.play.imagining import imagined
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import Seat
from campaign.views.access import Seated, page
from campaign.views.kept import kept
from characters.seen.effects import known_to
from combat.models import Field, Fight, SetPiece
from combat.rules.deadliness import TACTICS
from combat.rules.rulesets import FIGHT_RULES
from combat.seen import fight as seen
from combat.seen import turn
from combat.seen.deadliness import how_deadly
from combat.seen.order import see_order
from combat.seen.scene import in_hand


@page(MEMBERS)
@kept
def fight(request: Seated) -> HttpResponse:
    seat = request.seat
    latest = seen.latest(seat, over="aftermath" in request.GET)
    interlude = None if "plan" in request.GET else _fought_since(seat, latest)
    context = _showing(request, interlude or latest)
    context["plan_waits"] = bool(interlude)
    if "order" not in context:
        return render(request, "combat/lull.html", context)
    return render(request, "combat/fight.html", context)


def on_the_table(request: Seated) -> dict[str, Any]:
    return _showing(request, in_hand(request.seat))


def _showing(request: Seated, shown: Fight | None) -> dict[str, Any]:
    seat = request.seat
    if shown:
        shown.campaign = seat.campaign  # which has the time
    field = shown and Field.of(shown, known_to(seat))
    context = {"fight": field and seen.see_fight(seat, field)}
    if not (field and field.fight.state == Fight.State.FIGHTING):
        return context
    one = turn.whose_turn(seat, field, request.GET.get("fighter", ""))
    return context | {"turn": one and turn.see_turn(seat, field, one), "order": see_order(seat, field)}


def _fought_since(seat: Seat, plan: Fight | None) -> Fight | None:
    """An encounter fought while a plan waited, whose aftermath comes first until the next day."""
    if not plan or plan.state != Fight.State.PLANNED:
        return None
    today = Fight.objects.filter(campaign=seat.campaign, state=Fight.State.OVER, day=seat.game.day)
    return today.filter(pk__gt=plan.pk).last()


@page(REFEREES)
def deadly(request: Seated) -> HttpResponse:
    """Of the fight in hand; or of a prepared `piece`, as it would be mustered now."""
    seat, uid = request.seat, request.GET.get("piece", "")
    piece = SetPiece.objects.filter(campaign=seat.campaign, uid=uid).first() if uid else None
    context: dict[str, Any] = {"piece": piece, "tactics": (*TACTICS, *FIGHT_RULES[seat.campaign.rules].tactics)}
    try:
        with imagined(seat.member, "begin-piece", {"piece": [uid], "plan": ["on"]}) if uid else nullcontext():
            latest = seen.unfinished(seat)
            field = latest and Field.of(latest, known_to(seat))
            context["fight"] = field and seen.see_fight(seat, field)
        context["odds"] = field and how_deadly(seat, field)
    except RefusalError as refusal:
        context["cause"] = refusal
    return render(request, "combat/deadly.html", context)
