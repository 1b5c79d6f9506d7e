"""What the attack's form asks as it is filled in, so that its buttons show the odds that will be rolled."""

from django.http import HttpResponse, JsonResponse

from campaign.play.catalogue import ACTIONS, PLAYERS
from campaign.views.access import Seated, page
from characters.seen.effects import known_to
from combat.models import Field
from combat.seen.odds import Choices, see_targets


@page(PLAYERS)
def odds(request: Seated) -> HttpResponse:
    """Each target's odds, plain and with extra attacks. There are none for a form that would be refused."""
    form = ACTIONS["attack"].form(request.seat.member, dict(request.GET.lists()))
    del form.fields["target"], form.fields["flurry"], form.fields["press_on"]
    if not form.is_valid():
        return JsonResponse({})
    chosen = dict(form.cleaned_data)
    fighter = chosen.pop("fighter")
    field = Field.of(fighter.band.fight, known_to(request.seat))
    one = field[fighter]
    if chosen["arrows"] not in one.ammunition:
        chosen["arrows"] = None
    targets = see_targets(request.seat, field, one, Choices(**chosen))
    labels = {each.uid: {"plain": each.odds, "flurry": each.flurry_odds or each.odds} for each in targets}
    for each in targets if "brief" in request.GET else ():
        labels[each.uid] |= {"plain-brief": each.chance, "flurry-brief": each.flurry_chance or each.chance}
    return JsonResponse(labels)
