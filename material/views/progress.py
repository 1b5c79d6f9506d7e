"""How far a long import has got. A page asks for this while it waits for its own reply."""

import time

from django.core.cache import cache
from django.http import HttpResponse, JsonResponse

from campaign.play.catalogue import REFEREES
from campaign.views.access import Seated, page
from material.rules.limits import Progress

OFTEN = 0.1  # seconds between two reports
STALE = 120


def watched(request: Seated) -> Progress:
    last = "", 0.0

    def report(doing: str, done: int, total: int) -> None:
        nonlocal last
        if doing != last[0] or time.monotonic() - last[1] > OFTEN:
            last = doing, time.monotonic()
            cache.set(_key(request), {"doing": doing, "done": done, "total": total}, STALE)

    return report


@page(REFEREES)
def progress(request: Seated) -> HttpResponse:
    """Each process has its own cache, so where there are several the answer may be empty."""
    return JsonResponse(cache.get(_key(request), {}))


def _key(request: Seated) -> str:
    watch = "".join(filter(str.isalnum, request.headers.get("Naus-Watch", "")))[:40]
    return f"progress-{request.seat.member.uid}-{watch}"
