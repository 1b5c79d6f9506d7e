"""Numbers from an address."""

from django.http import HttpRequest


def number(request: HttpRequest, name: str) -> int | None:
    given = request.GET.get(name, "").strip()
    return int(given) if given.isascii() and given.isdecimal() and len(given) < 8 else None
