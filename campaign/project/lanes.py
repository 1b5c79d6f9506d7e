"""Slow pages, and whatever a share link's readers ask for, get only some of the threads. Play always has the rest.

One that must wait does so on the event loop, where it holds nothing.
"""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext

from django.urls import Resolver404, resolve

SLOW = {
    *("deadly", "plan", "history", "charts", "hall", "hero-saga", "book", "map-file"),
    *("export", "import-campaign", "add-demo", "preview", "vault-file", "text-mapper-file", "map-editor"),
}

_slow, _shared = asyncio.Semaphore(3), asyncio.Semaphore(2)


def lane_for(path: str) -> AbstractAsyncContextManager[None]:
    if path.startswith("/s/"):
        return _shared
    try:
        found = resolve(path)
    except Resolver404:
        return nullcontext()
    return _slow if found.url_name in SLOW else nullcontext()
