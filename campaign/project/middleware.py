from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from campaign.views.errors import is_scripted, problem

Handler = Callable[[HttpRequest], HttpResponse]


def behind_proxy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Naus speaks no TLS itself. Were it to wait to be told of it, a proxy that did not say would loop for ever.
        if settings.SECURE_SSL_REDIRECT:
            request.META["wsgi.url_scheme"] = "http" if request.headers.get("X-Forwarded-Proto") == "http" else "https"
        return get_response(request)

    return middleware


def guard(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Postgres cannot even compare a null character.
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest("The address has a null character in it.", content_type="text/plain")
        response = get_response(request)
        response["Cache-Control"] = "no-store"  # a shared laptop's Back button must not show the referee's page
        return response

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    def get_login_url(self, view_func: Any) -> str:
        return settings.LOGIN_URL  # the admin has no sign-in page of its own

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if is_scripted(request):
            # A redirect would take away the page, and whatever is typed on it.
            return problem(request, "You are signed out. Sign in from the bar above, then try again.", 401)
        return super().handle_no_permission(request, view_func)
