"""How large a request may be, and how often one may come. Each process counts for itself."""

import threading
import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaign.rules.pictures import LARGEST_FILE
from campaign.views.errors import plain_problem

MB = 1024 * 1024
USUAL = 3 * MB
UPLOADS = {
    "material": 201 * MB,
    "import-campaign": 65 * MB,
    "add-picture": LARGEST_FILE + MB,
    "set-portrait": LARGEST_FILE + MB,
}
# Routes where a POST checks a password or does seconds of work.
COSTLY = {
    *UPLOADS,
    "login",
    "join",
    "first-account",
    "change-password",
    "close-account",
    "campaigns",
    "add-demo",
    "export",
}


def largest_for(route: str) -> int:
    """In bytes, with room for a form's own fields."""
    return UPLOADS.get(route, USUAL)


def too_large(route: str) -> str:
    most = f"{UPLOADS[route] // MB - 1} MB" if route in UPLOADS else "2.5 MB"
    return f"That is larger than {most}, which is the limit."


class Allowance:
    """So many requests a minute from each address, which may all come at once."""

    def __init__(self, a_minute: int) -> None:
        self.step, self.lock = 60 / a_minute, threading.Lock()
        self.clear_at: dict[str, float] = {}

    def wait(self, address: str) -> float:
        """Zero if this one may go ahead."""
        now = time.monotonic()
        with self.lock:
            if len(self.clear_at) > 10_000:
                self.clear_at = dict(sorted(self.clear_at.items(), key=lambda each: each[1])[-5000:])
            clear_at = max(self.clear_at.get(address, now), now) + self.step
            if clear_at - now > 60:
                return clear_at - now - 60
            self.clear_at[address] = clear_at
        return 0


class Limits(MiddlewareMixin):
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        # A whole club may share one address.
        self.any, self.costly = Allowance(6000), Allowance(60)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match.url_name if request.resolver_match else ""
        size = request.META.get("CONTENT_LENGTH", "")
        if size.isdecimal() and int(size) > largest_for(route or ""):
            return plain_problem(request, too_large(route or ""), 413, "Too large")
        address = request.META.get("REMOTE_ADDR", "")
        if address in ("127.0.0.1", "::1") and "X-Forwarded-For" not in request.headers:
            return None  # whoever is at the server itself
        wait = self.any.wait(address) or (request.method == "POST" and route in COSTLY and self.costly.wait(address))
        if not wait:
            return None
        reply = plain_problem(
            request, "Too many requests have come from your address. Wait a moment.", 429, "Slow down"
        )
        reply["Retry-After"] = str(int(wait) + 1)
        return reply
