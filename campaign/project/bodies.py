"""A request reaches Django only once all of it is here.

Django takes a body that was cut short for a whole one, and would hold one of its few threads while a slow one arrived.
"""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from campaign.live.stream import Message, Receive, Send
from campaign.project.limits import USUAL, largest_for, too_large

Application = Callable[[Message, Receive, Send], Awaitable[None]]

PATIENCE = 15.0  # seconds for a body, and a second more for each `SLOWEST` bytes of it that have come
SLOWEST = 10_000
CHUNK = 256 * 1024


class _RefusedError(Exception):
    def __init__(self, status: int, title: str, cause: str) -> None:
        self.status, self.title, self.cause = status, title, cause


async def pass_whole(application: Application, scope: Message, receive: Receive, send: Send) -> None:
    headers = dict(scope["headers"])
    if b"content-length" not in headers and b"transfer-encoding" not in headers:
        return await application(scope, receive, send)
    with SpooledTemporaryFile(USUAL) as body:
        try:
            size = await _read(receive, body, _route(scope["path"]), int(headers.get(b"content-length", 0)))
        except _RefusedError as refused:
            return await _refuse(send, refused, scripted=headers.get(b"hx-request") == b"true")
        body.seek(0)

        async def replay() -> Message:
            return {"type": "http.request", "body": body.read(CHUNK), "more_body": body.tell() < size}

        others = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
        return await application({**scope, "headers": [*others, (b"content-length", b"%d" % size)]}, replay, send)


def _route(path: str) -> str:
    try:
        return resolve(path).url_name or ""
    except Resolver404:
        return ""


async def _read(receive: Receive, body: IO[bytes], route: str, declared: int) -> int:
    """Gives its size."""
    began = asyncio.get_running_loop().time()
    more = True
    while max(declared, body.tell()) <= largest_for(route):
        if not more:
            return body.tell()
        try:
            async with asyncio.timeout_at(began + PATIENCE + body.tell() / SLOWEST):
                message = await receive()
        except TimeoutError:
            raise _RefusedError(
                408, "Too slow", "That did not arrive in time, so nothing was done. Try again."
            ) from None
        if message["type"] == "http.disconnect":
            raise _RefusedError(400, "Cut short", "That was cut short, so nothing was done. Try again.")
        body.write(message.get("body", b""))
        more = message.get("more_body", False)
    raise _RefusedError(413, "Too large", too_large(route))


async def _refuse(send: Send, refused: _RefusedError, scripted: bool) -> None:
    template = "_problem.html" if scripted else "problem.html"
    page = render_to_string(template, {"title": refused.title, "cause": refused.cause})
    headers = [(b"content-type", b"text/html; charset=utf-8"), (b"cache-control", b"no-store")]
    if refused.status != 413:  # a browser that is still sending reads the reply only if the rest is taken from it
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": refused.status, "headers": headers})
    await send({"type": "http.response.body", "body": page.encode()})
