import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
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


def plain_problem(request: HttpRequest, cause: str, status: int, title: str) -> HttpResponse:
    """Drawn with no request, which may have failed before it had a session, and with no database."""
    template = "_problem.html" if is_scripted(request) else "problem.html"
    return HttpResponse(render_to_string(template, {"title": title, "cause": cause}), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    again = "Nothing is half done. Try again: it will not be done twice."
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return plain_problem(request, f"The database is not answering, or its disk is full. {again}", 503, "Not now")
    return plain_problem(
        request, f"Naus could not finish that. {again} The server's log has the cause.", 500, "Something broke"
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = "That request could not be read."
    if isinstance(exception, DisallowedHost):
        cause = "Naus does not answer to this address. Start it with --lan, or set NAUS_PUBLIC_URL to the address."
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        cause = "That is more than one request may carry: 2.5 MB, and 10,000 fields."
    return plain_problem(request, cause, 400, "Not understood")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, str(exception) or "That is not open to you.", 403, "Not for you")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, "There is nothing here, or it is at a table where you have no seat.", 404, "Not found")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin checking failed", "Referer checking failed -")) and "no Referer" not in reason:
        cause = "That was sent from an address that Naus does not know as its own. If it is, set NAUS_PUBLIC_URL to it"
        return problem(request, f"{cause}, such as https://naus.example.org, and start Naus again.", 403)
    return problem(request, "This page could not prove that it came from Naus. Allow cookies, and try again.", 403)


def go_on(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that moves the whole page, whoever asked."""
    return HttpResponseClientRedirect(url) if is_scripted(request) else redirect(url)
