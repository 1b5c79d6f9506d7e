"""Event streams are served as ASGI; every page is plain Django on a fixed pool of threads."""

from typing import Any

from a2wsgi import WSGIMiddleware

from campaign.project import environment, wsgi

# isort: split
# This needs the apps that `wsgi` has loaded.
from campaign.live import stream

_pages: Any = WSGIMiddleware(wsgi.application, workers=environment.WORKERS)


async def application(scope: stream.Message, receive: stream.Receive, send: stream.Send) -> None:
    if scope["type"] == "http" and (events := stream.PATH.fullmatch(scope["path"])):
        await stream.stream(scope, receive, send, events[1])
    else:
        await _pages(scope, receive, send)
