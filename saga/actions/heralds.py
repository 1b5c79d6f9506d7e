"""Telling Discord. Messages are queued with the entry, and sent by a thread once it is committed."""

import logging
import threading
import time
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from campaign.models import Audience
from campaign.play.context import Play
from campaign.rules.words import cut
from saga.actions.webhooks import TIMEOUT, post
from saga.models import Dispatch, Recap, Webhook
from saga.rules import discord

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


def resume() -> None:
    for webhook in Dispatch.objects.order_by().values_list("webhook", flat=True).distinct():
        _wake(webhook)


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
    answer = post(dispatch)
    gone = answer.status == 404
    Webhook.objects.filter(pk=webhook).update(trouble=cut(answer.trouble, 200), gone=gone)
    if answer.may_pass and dispatch.tries + 1 < MOST_TRIES:
        wait = min(answer.retry_after or FIRST_RETRY * 4**dispatch.tries, LONGEST_WAIT)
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
