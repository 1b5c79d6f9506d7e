"""Server-sent events that say only "your counter is now N".

This is raw ASGI, with its own host, session and membership checks, because a Django view would hold a database
connection for as long as its stream stayed open.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, close_old_connections
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from campaign.live.watcher import Listener, watcher
from campaign.models import Member

PATH = re.compile(r"/c/([a-z0-9]{1,20})/events/")
HEARTBEAT_SECONDS = 15
MOST_STREAMS = 20  # for one member, from beyond a proxy

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
_doorkeeper = ThreadPoolExecutor(1, thread_name_prefix="doorkeeper")


async def stream(scope: Message, receive: Receive, send: Send, campaign: str) -> None:
    loop = asyncio.get_running_loop()
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    session = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if not validate_host(split_domain_port(headers.get("host", ""))[0], settings.ALLOWED_HOSTS):
        return await _refuse(send, 400)
    if scope["method"] != "GET":
        return await _refuse(send, 405)
    member = await loop.run_in_executor(_doorkeeper, _admit, campaign, session)
    if isinstance(member, int):
        return await _refuse(send, member)

    if "x-forwarded-for" in headers and watcher.count(member.pk) >= MOST_STREAMS:
        return await _refuse(send, 429)  # the page polls instead
    counters: asyncio.Queue[int | None] = asyncio.Queue()

    def deliver(counter: int | None) -> None:
        loop.call_soon_threadsafe(counters.put_nowait, counter)

    async def await_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        counters.put_nowait(None)

    listener = Listener(member.pk, session, member.counter, deliver)
    watcher.add(listener)
    leaving = asyncio.create_task(await_disconnect())
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await _relay(send, counters, member.counter)
    finally:
        watcher.remove(listener)
        leaving.cancel()
    return None


async def _relay(send: Send, counters: asyncio.Queue[int | None], counter: int | None) -> None:
    while counter is not None and not watcher.closed:
        await send({"type": "http.response.body", "body": b"data: %d\n\n" % counter, "more_body": True})
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                counter = await counters.get()
        except TimeoutError:
            continue  # saying it again shows the page that the line is alive
    await send({"type": "http.response.body", "body": b""})


def _admit(campaign: str, session: str) -> Member | int:
    """The member whose session this is, or the status to refuse with."""
    request = HttpRequest()
    request.session = SessionStore(session if session.isalnum() else None)
    try:
        user = get_user(request)
        if not user.is_authenticated:
            return 401
        return Member.objects.filter(campaign=campaign, user=user.pk, seated=True).first() or 404
    except Error:
        return 503
    finally:
        close_old_connections()


async def _refuse(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [(b"cache-control", b"no-store")]})
    await send({"type": "http.response.body", "body": b""})
