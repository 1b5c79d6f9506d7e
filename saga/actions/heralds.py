"""Telling Discord. Messages are queued with the entry, and sent by a thread once it is committed."""

import json
import logging
import threading
import time
from datetime import timedelta
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from campaign.models import Audience
from campaign.play.context import Play
from saga.models import Dispatch, Recap, Webhook
from saga.rules import discord

TIMEOUT = 10
MOST_TRIES = 5
MOST_WAITING = 200
LONGEST_WAIT = 300
PAUSE = 0.5  # between messages, which keeps under Discord's own limit
FIRST_RETRY = 2.0

_sending: dict[int, bool] = {}  # the webhooks that have a thread, and whether more has come for them
_lock = threading.Lock()


def hear(play: Play) -> None:
    news = [
        (line, about)
        for line, about in play.lines
        if line.audience == Audience.EVERYONE and line.kind in Webhook.KINDS and not line.routine
    ]
    if not (news and (webhook := Webhook.objects.filter(campaign=play.campaign, gone=False).first())):
        return
    for line, about in (each for each in news if each[0].kind in webhook.kinds):
        recap = Recap.objects.filter(uid__in=about, published=True).first() if line.kind == "recap" else None
        queue(
            webhook,
            f"## {discord.as_text(str(recap.session))}\n\n{recap.text}" if recap else discord.as_text(line.text),
        )


def queue(webhook: Webhook, text: str) -> None:
    if webhook.dispatches.count() < MOST_WAITING:
        Dispatch.objects.bulk_create(Dispatch(webhook=webhook, text=piece) for piece in discord.pieces(text))
    transaction.on_commit(lambda: _wake(webhook.pk), robust=True)


def send_next(webhook: int) -> float | None:
    """Try the oldest message. Gives the seconds until the next try, or None when nothing waits."""
    dispatch = Dispatch.objects.filter(webhook=webhook, webhook__gone=False).select_related("webhook").first()
    if not dispatch:
        return None
    now, row = timezone.now(), Dispatch.objects.filter(pk=dispatch.pk)
    if dispatch.due > now:
        return (dispatch.due - now).total_seconds()
    # Another process may be at the same work.
    if not row.filter(tries=dispatch.tries).update(tries=dispatch.tries + 1, due=now + timedelta(seconds=3 * TIMEOUT)):
        return PAUSE
    status, retry_after = _post(dispatch)
    sent, gone, passing = 200 <= status < 300, status in (401, 403, 404), status in (0, 429) or status >= 500
    trouble = f"Discord answered {status}." if status else "Discord could not be reached."
    Webhook.objects.filter(pk=webhook).update(trouble="" if sent else trouble, gone=gone)
    if passing and dispatch.tries + 1 < MOST_TRIES:
        wait = min(retry_after or FIRST_RETRY * 4**dispatch.tries, LONGEST_WAIT)
        row.update(due=timezone.now() + timedelta(seconds=wait))
        return wait
    (Dispatch.objects.filter(webhook=webhook) if gone else row).delete()
    return PAUSE


def _wake(webhook: int) -> None:
    with _lock:
        if webhook not in _sending:
            threading.Thread(target=_send_all, args=[webhook], name="herald", daemon=True).start()
        _sending[webhook] = True


def _send_all(webhook: int) -> None:
    while True:
        with _lock:
            _sending[webhook] = False
        try:
            wait = send_next(webhook)
        except Exception:
            logging.getLogger(__name__).exception("A message for Discord is left waiting.")
            wait = None
        finally:
            connection.close()
        with _lock:
            if wait is None and not _sending[webhook]:
                del _sending[webhook]
                return
        time.sleep(wait or 0)


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def _post(dispatch: Dispatch) -> tuple[int, float]:
    """The status, or 0 if there was none; and any wait that was asked for."""
    webhook = dispatch.webhook
    url = f"{settings.DISCORD_API}{webhook.path}?wait=true{f'&thread_id={webhook.thread}' * bool(webhook.thread)}"
    body = json.dumps({"content": dispatch.text, "allowed_mentions": {"parse": []}}).encode()
    request = Request(url, body, {"Content-Type": "application/json", "User-Agent": "Naus"})
    try:
        with build_opener(_StayPut).open(request, timeout=TIMEOUT) as reply:
            return reply.status, 0
    except HTTPError as refused:
        with refused:
            return refused.code, _retry_after(refused)
    except (OSError, HTTPException):
        return 0, 0


def _retry_after(refused: HTTPError) -> float:
    try:
        seconds = float(refused.headers.get("Retry-After") or json.loads(refused.read(4096))["retry_after"])
    except (ValueError, KeyError, TypeError, OSError, HTTPException):
        return 0
    return seconds if seconds > 0 else 0
