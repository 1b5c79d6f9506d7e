"""Tags that divide a page into parts."""

import hashlib
from typing import Any

from django import template
from django.core.cache import cache
from django.template.context import RequestContext
from django.utils.safestring import SafeString, mark_safe

from campaign.seen import chronicle
from campaign.seen.seat import Seat
from campaign.templatetags.live_text import live_words
from campaign.views import parts

register = template.Library()


@register.simple_block_tag(takes_context=True)
def part(context: RequestContext, content: str) -> SafeString:
    """One element with an id, which is sent by itself when only it has changed. Parts do not nest."""
    return mark_safe(parts.as_a_part(content) if parts.has_blanks(context.request) else content)


@register.simple_tag(takes_context=True)
def apart(context: RequestContext, name: str, **facts: Any) -> SafeString:
    """A part that is also drawn by itself, from a template that sees only the seat and these plain values."""
    request: Any = context.request
    if parts.has_blanks(context.request):
        return mark_safe(parts.to_be_drawn_apart(name, facts))
    return mark_safe(parts.fill_in(request, parts.draw_apart(request, name, facts)))


@register.simple_tag(takes_context=True)
def page_state(context: RequestContext) -> SafeString:
    """The attributes by which a page knows what it has."""
    if parts.has_blanks(context.request):
        return mark_safe(f'data-counter="{parts.blank("counter")}" data-parts="{parts.blank("parts")}"')
    return mark_safe(f'data-counter="{context["seat"].signed_in.counter:d}"')


@register.simple_tag(takes_context=True)
def logged(context: RequestContext, entry: chronicle.SeenEntry) -> SafeString:
    """An entry of the log. It is drawn once for all the seats that see the same of it."""
    seat: Seat = context["seat"]

    def draw() -> str:
        assert context.template
        return str(context.template.engine.get_template("campaign/_entry.html").render(context))

    if not parts.has_blanks(context.request):
        return mark_safe(draw())
    linked = [live_words(context, line.text) for line in entry.lines if line.is_live]  # as this seat has them today
    same = seat.campaign.pk, seat.campaign.archived, seat.member.role, context.get("starring"), entry, linked
    return mark_safe(cache.get_or_set(f"entry-{hashlib.sha256(repr(same).encode()).hexdigest()}", draw))


@register.simple_tag
def see_log(seat: Seat, count: int, about: str = "", of_play: bool = False) -> list[chronicle.SeenEntry]:
    return chronicle.of_play(seat, count) if of_play else chronicle.latest(seat, count, about)
