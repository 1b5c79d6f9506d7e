from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django_htmx.http import HttpResponseClientRedirect

from campaign.rules.refusal import EditConflictError


def is_scripted(request: HttpRequest) -> bool:
    """Whether the page that asked is still on screen, and wants a fragment."""
    return request.headers.get("HX-Request") == "true"


def problem(request: HttpRequest, cause: str | Exception, status: int, title: str = "Not done") -> HttpResponse:
    context = {"title": title, "cause": str(cause), "conflict": cause if isinstance(cause, EditConflictError) else None}
    return render(request, "_problem.html" if is_scripted(request) else "problem.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = "That request could not be read."
    if isinstance(exception, DisallowedHost):
        cause = "Naus does not answer to this address. Start it with --lan, or set NAUS_PUBLIC_URL to the address."
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        cause = "That is more than one request may carry: 2.5 MB, and 10,000 fields."
    template = "_problem.html" if is_scripted(request) else "problem.html"
    # With no request: it may have failed before it had a session.
    return HttpResponse(render_to_string(template, {"title": "Not understood", "cause": cause}), status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, str(exception) or "That is not open to you.", 403, "Not for you")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, "There is nothing here, or it is at a table where you have no seat.", 404, "Not found")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, "This page could not prove that it came from Naus. Allow cookies, and try again.", 403)


def go_on(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that moves the whole page, whoever asked."""
    return HttpResponseClientRedirect(url) if is_scripted(request) else redirect(url)
