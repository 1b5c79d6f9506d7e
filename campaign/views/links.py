"""Addresses to hand to other people."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def shareable(request: HttpRequest, path: str) -> str:
    """The referee's own browser says 127.0.0.1, which means something else on a phone."""
    site = settings.PUBLIC_URL or (settings.LAN_URL if _is_local(request) else "")
    return site + path if site else request.build_absolute_uri(path)


def only_here(request: HttpRequest) -> bool:
    return _is_local(request) and not (settings.PUBLIC_URL or settings.LAN_URL)


def qr_code(link: str) -> SafeString:
    code = segno.make_qr(link, error="m")
    return mark_safe(
        code.svg_inline(omitsize=True, border=3, light="#fff", dark="#211816", svgclass=None, lineclass=None)
    )


def _is_local(request: HttpRequest) -> bool:
    return request.get_host().startswith(("localhost", "127.0.0.1", "[::1]"))
