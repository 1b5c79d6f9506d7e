"""Tags that every template has."""

import re
import zlib
from collections import Counter
from datetime import date
from functools import cache, lru_cache
from itertools import starmap
from typing import Any

from django import forms, template
from django.middleware.csrf import get_token
from django.template.context import RequestContext
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.models.base import new_uid
from campaign.play.catalogue import ACTIONS
from campaign.rules import prose, words
from campaign.rules.box import Proposal
from campaign.rules.calendar import MINUTE
from campaign.seen import menu, notices, table
from campaign.seen.prompts import in_cards, prompts
from campaign.seen.seat import Seat
from campaign.views import parts

GIST = 130  # letters

register = template.Library()
register.filter("signed", words.signed)
register.filter("listed", words.listed)
register.filter("lowered", words.lowered)
register.filter("words", lambda text: text.split())
register.filter("unrolled", lambda result: re.sub(r"\[[^\]]*\]", "…", result))
register.filter("halves", lambda words: words.split(": ", 1))
register.simple_tag(menu.menu, name="see_menu")
register.simple_tag(notices.unread, name="see_notices")
register.simple_tag(table.others, name="see_others")
register.simple_tag(table.roll_tables, name="see_roll_tables")
register.filter("as_date", lambda written: date.fromisoformat(written))


@cache
def _route(name: str, parts: int) -> str:
    # Reversing is slow, and a page has a hundred links.
    return reverse(name, args=["x0x"] * parts).replace("x0x", "{}")


@register.simple_tag(takes_context=True)
def go(context: RequestContext, name: str, *args: str) -> str:
    """The address of a page of this campaign."""
    seat: Seat = context.request.seat  # type: ignore[attr-defined]
    return _route(f"shared:{name}" if seat.token else name, len(args) + 1).format(seat.token or seat.campaign.pk, *args)


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, name: str, label: str, also: str = "", icon: str = "", key: str = "") -> SafeString:
    """A link to a page, marked if it or one of the pages `also` named is this one."""
    here = getattr(context.request.resolver_match, "url_name", "")
    marks = ' aria-current="page"' * (here == name or here in also.split()) + f' data-key="{key}"' * bool(key)
    return mark_safe(f'<a href="{go(context, name)}"{marks}>{icon and draw_icon(icon)}{escape(label)}</a>')


@register.simple_block_tag(takes_context=True)
def form(context: RequestContext, content: str, name: str, /, css: str = "", id: str = "", **hidden: Any) -> SafeString:
    """A form that runs an action, with its request key; or nothing, if this seat or this game has no such action.

    An `id` is for buttons that stand outside it.
    """
    request: Any = context.request
    action, seat = ACTIONS[name], request.seat
    if seat.member.role not in action.roles or seat.campaign.archived or not seat.campaign.ruleset.offers(action.needs):
        return SafeString()
    # The id is how a live refresh knows this form again, so it leaves out what changes.
    # With the names of its part and its template, it keeps that id when a like form comes or goes elsewhere.
    lasting = [(k, str(v)) for k, v in hidden.items() if k not in ("version", "round", "turn")]
    within = getattr(request, "drawn_apart", ""), getattr(context.render_context.template, "name", "")
    same = zlib.crc32(repr([within, lasting]).encode())
    page = request.forms = getattr(request, "forms", None) or _Forms(request)
    element, key = page.next(f"{name}-{same:x}")
    fields = {"csrfmiddlewaretoken": page.token, "key": key, **hidden}
    if "day" in action.form.base_fields:
        fields["day"] = seat.game.day
    if "minute" in action.form.base_fields:
        fields["minute"] = seat.game.time // MINUTE
    inputs = "".join(starmap(_hidden, fields.items()))
    if content.count("<button") > 1 and "<input" in content and "<button data-default" not in content:
        inputs += "<button disabled hidden></button>"  # or Enter in a box would pick the first of several verbs
    url, classes = go(context, "do", name), f' class="{escape(css)}"' if css else ""
    sending = f'method="post" action="{url}" hx-post="{url}" hx-sync="this:drop"'
    return mark_safe(f'<form id="{id or element}"{classes} {sending}>{inputs}{content}</form>')


def _hidden(name: str, value: object) -> str:
    values = value if isinstance(value, list) else [value]
    return "".join(f'<input type="hidden" name="{name}" value="{escape(each)}">' for each in values)


@register.simple_block_tag(takes_context=True)
def proposed(context: RequestContext, content: str, proposal: Proposal) -> SafeString:
    """The form that would carry out what the box has made of some words."""
    return form(context, content, proposal.action, "", "", **proposal.fields)


@register.simple_tag
def field(action: str, name: str, /, css: str = "", value: Any = None, **attributes: str | bool) -> SafeString:
    """One of an action's fields with its label, as the action declares it."""
    if value is None:
        return _empty_field(action, name, css, tuple(attributes.items()))
    return _field(action, name, css, value, attributes)


@lru_cache(maxsize=1024)
def _empty_field(action: str, name: str, css: str, attributes: tuple[tuple[str, str | bool], ...]) -> SafeString:
    return _field(action, name, css, None, dict(attributes))


def _field(action: str, name: str, css: str, value: Any, attributes: dict[str, str | bool]) -> SafeString:
    declared = ACTIONS[action].form.base_fields[name]
    control = declared.widget.render(name, value, dict(attributes))
    if isinstance(declared, forms.BooleanField):
        return format_html('<label class="check">{} {}</label>', control, declared.label)
    return format_html('<label class="{}">{} {}</label>', css, declared.label, control)


class _Forms:
    """The forms of one page."""

    def __init__(self, request: Any) -> None:
        if parts.has_blanks(request):
            self.token, self.nonce = parts.blank("token"), parts.blank("key")
        else:
            self.token, self.nonce = get_token(request), new_uid()
        self.named = Counter[str]()

    def next(self, name: str) -> tuple[str, str]:
        """An id and a key."""
        self.named[name] += 1
        element = f"{name}-{self.named[name]}"
        return element, f"{self.nonce}-{zlib.crc32(element.encode()):x}"


@register.filter
def own(name: str, seat: Seat) -> list[str]:
    """For `include`: the game's own version of a template, if it has one."""
    return [f"games/{seat.campaign.rules}/{name.rpartition('/')[2]}", name]


@register.filter
def markdown(text: str) -> SafeString:
    """With nothing to tap or follow, as for print."""
    return SafeString(prose.render(text, prose.Pen()))


@register.filter
def gist(text: str) -> str:
    """Its first words, as a reader would see them."""
    return words.cut(next(iter(prose.paragraphs(text)), ""), GIST) if text else ""


@register.simple_tag(name="icon")
@cache
def draw_icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', _sprite(), name)


@register.simple_tag
def sprite() -> str:
    return _sprite()


@register.simple_tag
@lru_cache(maxsize=512)
def die(face: int, sides: int) -> SafeString:
    """One die, drawn as a die: pips for a d6, and a number on its shape for the rest."""
    shape = f"pips-{face}" if sides == 6 else f"d{sides}" if sides in (4, 8, 10, 12, 20) else "d100"
    number = "" if sides == 6 else format_html('<text x="12" y="15.5">{}</text>', face)
    drawn = '<svg class="die" viewBox="0 0 24 24" role="img" aria-label="{}"><use href="{}#{}"/>{}</svg>'
    return format_html(drawn, face, _sprite("img/dice.svg"), shape, number)


@cache
def _sprite(name: str = "vendor/lucide/icons.svg") -> str:
    return static(name)


@register.inclusion_tag("campaign/_prompts.html", takes_context=True)
def waiting_prompts(context: RequestContext) -> dict[str, Any]:
    seat = context["seat"]
    return {"cards": in_cards(prompts(seat)) if seat.plays else [], "request": context.request}
