"""Event streams are served as ASGI; every page is plain Django on a fixed pool of threads."""

from typing import Any

from a2wsgi import WSGIMiddleware

from campaign.project import environment, wsgi

# isort: split
# These need the apps that `wsgi` has loaded.
from campaign.live import stream
from campaign.project import bodies, lanes

_pages: Any = WSGIMiddleware(wsgi.application, workers=environment.WORKERS)


async def _in_its_lane(scope: stream.Message, receive: stream.Receive, send: stream.Send) -> None:
    async with lanes.lane_for(scope["path"]):
        await _pages(scope, receive, send)


async def application(scope: stream.Message, receive: stream.Receive, send: stream.Send) -> None:
    if scope["type"] == "http" and (events := stream.PATH.fullmatch(scope["path"])):
        await stream.stream(scope, receive, send, events[1])
    elif scope["type"] == "http":
        await bodies.pass_whole(_in_its_lane, scope, receive, send)
    else:
        await _pages(scope, receive, send)
