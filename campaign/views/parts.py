"""A page is a frame and its parts. A browser says which it has, and is sent only those that differ."""

import hashlib
import json
import re
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from html import escape
from typing import Any

from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from campaign.live.drawings import mark, remembered
from campaign.models.base import new_uid
from campaign.views.access import Seated

FRAME = "page"


def blank_copy(request: Seated) -> Seated:
    """A request whose forms are drawn with their token and key left to `fill_in`."""
    own: Any = copy(request)
    own.blanks, own.forms = True, None
    return own  # type: ignore[no-any-return]


def blank(name: str) -> str:
    return f"{mark()}-{name}"


def has_blanks(request: object) -> bool:
    return getattr(request, "blanks", False)


def token_context(request: Any) -> dict[str, str]:
    return {"csrf_token": blank("token")} if has_blanks(request) else {}


def fill_in(request: Seated, html: str) -> str:
    if blank("token") in html:
        html = html.replace(blank("token"), get_token(request))
    return html.replace(blank("key"), new_uid()).replace(blank("counter"), str(request.seat.signed_in.counter))


def as_a_part(html: str) -> str:
    return f"<{mark()}>{html.strip()}</{mark()}>"


def to_be_drawn_apart(template: str, facts: Mapping[str, Any]) -> str:
    return f"<{mark()} {json.dumps([template, facts]).encode().hex()}>"


def draw_apart(request: Seated, template: str, facts: Mapping[str, Any]) -> str:
    """From its `facts` alone, so that it can be kept while the rest changes, or the other way about.

    One that is `public` is drawn once for the whole table. One `of_news` may use the member's count of it.
    """
    own: Any = blank_copy(request)
    own.drawn_apart = template
    own.seat = request.seat.public if facts.get("public") else replace(request.seat, loaded={})
    unread = request.seat.member.unread if facts.get("of_news") else None
    return remembered(own.seat, (template, facts, unread), lambda: render_to_string(template, facts, own)) or ""


def assemble(request: Seated, drawn: str) -> str:
    """The whole page; or if the browser has its frame, only the parts that it lacks."""

    def apart(found: re.Match[str]) -> str:
        return as_a_part(draw_apart(request, *json.loads(bytes.fromhex(found[1]))))

    pieces = re.split(f"</?{mark()}>", re.sub(f"<{mark()} ([0-9a-f]+)>", apart, drawn))
    parts = {_id_of(html): html for html in pieces[1::2]}
    digests = {name: _digest(html) for name, html in parts.items()} | {FRAME: _digest("".join([*pieces[::2], *parts]))}
    listed = " ".join(f"{name}={digest}" for name, digest in digests.items())
    has = request.headers.get("Naus-Has", "").split()
    if f"{FRAME}={digests[FRAME]}" in has:
        lacking = "".join(html for name, html in parts.items() if f"{name}={digests[name]}" not in has)
        html = f'<div id="parts" data-counter="{blank("counter")}" data-parts="{blank("parts")}">{lacking}</div>'
    else:
        html = "".join(pieces)
    return fill_in(request, html.replace(blank("parts"), escape(listed)))


def _id_of(html: str) -> str:
    if not (found := re.match(r'<\w+[^>]*? id="([\w-]+)"', html)):
        raise ValueError(f"A part must be one element with an id, and this is {html[:60]!r}.")
    return found[1]


def _digest(html: str) -> str:
    """A checksum would give away the mark that is in it."""
    return hashlib.blake2b(html.encode(), digest_size=5).hexdigest()
