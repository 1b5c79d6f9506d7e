"""Pages that are drawn once for each state of a campaign, and then sent again as they are."""

import hashlib
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.core.cache import cache
from django.http import HttpResponse
from django.utils.text import compress_string

from campaign.views.access import Seated, View

LARGEST = 100_000  # bytes, compressed


def kept(view: View) -> View:
    """For a page that depends on nothing but the campaign, the seat and the address.

    Its request keys come again too. That is safe, because using one changes the campaign's edition.
    """

    @wraps(view)
    def remembering(request: Seated, **kwargs: Any) -> HttpResponse:
        seat, token = request.seat, request.META.get("CSRF_COOKIE")
        if not token or "gzip" not in request.headers.get("Accept-Encoding", "") or len(get_messages(request)):
            return view(request, **kwargs)
        member = seat.member.pk, seat.member.types_dice, seat.member.unread
        asked = *member, token, request.get_full_path(), request.headers.get("Naus-Kept")
        key = f"{seat.signed_in.pk}-{hashlib.sha256(repr(asked).encode()).hexdigest()}"
        edition, packed = cache.get(key, (None, b""))
        if edition != seat.campaign.edition:
            reply = view(request, **kwargs)
            if reply.status_code != 200:
                return reply
            packed = compress_string(reply.content, max_random_bytes=100)
            if len(packed) <= LARGEST:
                cache.set(key, (seat.campaign.edition, packed))
        return HttpResponse(packed, headers={"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})

    remembering.kept = True  # type: ignore[attr-defined]
    return remembering


def already_has(request: Seated) -> list[str]:
    """The ids of the parts that the browser is keeping, such as a chart, and that need not be sent again."""
    return request.headers.get("Naus-Kept", "").split()
