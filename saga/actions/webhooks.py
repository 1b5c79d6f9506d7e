"""One call to Discord, and what its answer means."""

import json
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings

from campaign.project import environment
from saga.models import Dispatch

TIMEOUT = 10
VERSION = "v10"
NEEDS_A_POST = 220001  # Discord's code for a message to a forum channel that names no thread
FORUM = "That is a forum channel. Open one of its posts, and add ?thread_id= and the post's ID to the address."


@dataclass(frozen=True)
class Answer:
    status: int  # 0 if there was none
    trouble: str = ""
    retry_after: float = 0

    @property
    def may_pass(self) -> bool:
        return self.status in (0, 429) or self.status >= 500


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def post(dispatch: Dispatch) -> Answer:
    webhook = dispatch.webhook
    thread = f"&thread_id={webhook.thread}" if webhook.thread else ""
    url = f"{settings.DISCORD_API}/{VERSION}{webhook.path}?wait=true{thread}"
    body = json.dumps({"content": dispatch.text, "allowed_mentions": {"parse": []}}).encode()
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {environment.version() or '0'}) Naus"
    request = Request(url, body, {"Content-Type": "application/json", "User-Agent": agent})
    try:
        with build_opener(_StayPut).open(request, timeout=TIMEOUT) as reply:
            return Answer(reply.status)
    except HTTPError as refused:
        with refused:
            return _refusal(refused)
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        return Answer(0, f"Discord could not be reached: {getattr(cause, 'strerror', None) or cause}.")


def _refusal(refused: HTTPError) -> Answer:
    said = _body(refused)
    if said.get("code") == NEEDS_A_POST:
        return Answer(refused.code, FORUM)
    reason = f": {str(said['message']).rstrip('.')}" if said.get("message") else ""
    try:
        wait = float(refused.headers.get("Retry-After") or said.get("retry_after", 0))
    except (ValueError, TypeError):
        wait = 0
    return Answer(refused.code, f"Discord answered {refused.code}{reason}.", wait if wait > 0 else 0)


def _body(refused: HTTPError) -> dict[str, Any]:
    """A proxy on the way may answer with anything."""
    try:
        return dict(json.loads(refused.read(4096)))
    except (ValueError, TypeError, OSError, HTTPException):
        return {}
