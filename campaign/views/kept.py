"""Pages that are drawn again only when something that they read has changed."""

from copy import copy
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.messages import get_messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, QueryDict
from django.urls import resolve

from campaign.live.drawings import remembered
from campaign.project.lanes import SLOW
from campaign.views import parts
from campaign.views.access import Seated, View, address

THE_PAGE = "<!--the page-->"  # as in forms.js


def kept(view: View) -> View:
    """For a page that depends on nothing but the database, the seat and the address."""

    @wraps(view)
    def remembering(request: Seated, **kwargs: Any) -> HttpResponse:
        if len(get_messages(request)):
            return view(request, **kwargs)
        others: list[HttpResponse] = []

        def draw() -> str | None:
            reply = view(parts.blank_copy(request), **kwargs)
            if reply.status_code == 200:
                return reply.content.decode()
            others.append(reply)
            return None

        drawn = remembered(request.seat, (request.get_full_path(), _charts_kept(request)), draw)
        return others[0] if drawn is None else HttpResponse(parts.assemble(request, drawn))

    remembering.kept = True  # type: ignore[attr-defined]
    return remembering


def already_has(request: Seated) -> list[str]:
    """The ids of the parts that the browser is keeping, such as a chart, and that need not be sent again."""
    return request.headers.get("Naus-Kept", "").split()


def _charts_kept(request: Seated) -> list[str]:
    return [each for each in already_has(request) if each.startswith("chart-")]


def with_the_page(request: Seated, reply: HttpResponse) -> HttpResponse:
    """After an action's result, what it has changed on the page that sent it, so that a tap is one request."""
    if page := _page_as_it_now_is(request):
        reply.status_code = 200
        reply.write(f"{THE_PAGE}{page}")
    return reply


def _page_as_it_now_is(request: Seated) -> str:
    """Blank if the browser must ask for it itself."""
    asked = urlsplit(request.headers.get("Naus-Page", ""))
    if not asked.path.startswith(address(request.seat, "home")):
        return ""
    again: Any = copy(request)
    again.method, again.path, again.path_info, again.forms = "GET", asked.path, asked.path, None
    again.META, again.GET = request.META | {"QUERY_STRING": asked.query}, QueryDict(asked.query.replace("%00", ""))
    try:
        again.resolver_match = found = resolve(asked.path)
        if found.url_name in SLOW:
            return ""
        reply = found.func(again, *found.args, **found.kwargs)
    except (Http404, PermissionDenied):
        return ""
    is_a_page = reply.status_code == 200 and not reply.streaming and reply["Content-Type"].startswith("text/html")
    return str(reply.content.decode()) if is_a_page else ""
