from collections.abc import Iterable
from typing import Any

from django import template
from django.template.context import RequestContext

from campaign.rules.words import printable
from campaign.seen.seat import Seat
from campaign.views.kept import already_has
from characters.seen.sheet import Sheet
from saga.seen import faces, plans, sifting

register = template.Library()
register.simple_tag(sifting.missed, name="see_missed")
register.filter("printable", printable)
register.simple_tag(plans.see_plans, name="see_plans")
register.simple_tag(faces.portrait_only, name="see_portrait")
register.filter("of", lambda faces, hero: faces.get(hero.uid) if hero else None)


@register.simple_tag
def see_faces(seat: Seat, sheets: Iterable[Sheet]) -> dict[str, faces.Face]:
    return faces.of_heroes(seat, [sheet.hero for sheet in sheets])


@register.simple_tag(takes_context=True)
def see_last_time(context: RequestContext) -> plans.LastTime | None:
    request: Any = context.request
    return plans.last_time(request.seat, already_has(request))


@register.simple_tag
def may_write(seat: Seat) -> bool:
    return seat.plays and not seat.campaign.archived
