"""Watches the counters for all of a process's open streams, so that a stream holds no thread and no connection."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.utils import timezone

from campaign.live.counters import CHANNEL, stirred
from campaign.models import Member
from campaign.project.connections import direct, driver_error

# Catches what no signal brings: another process on SQLite, a lost LISTEN or a pooler that drops it, a sign-out.
POLL_SECONDS = 1.0

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    member: int
    session: str
    counter: int
    deliver: Callable[[int | None], None]  # None ends the stream


class Watcher:
    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self._lock = threading.Lock()
        self._started = False
        self.closed = False

    def add(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.add(listener)
            if not self._started:
                self._started = True
                threading.Thread(target=self._watch, name="watcher", daemon=True).start()
                if connection.vendor == "postgresql":
                    threading.Thread(target=_listen, name="listener", daemon=True).start()
        stirred.set()  # the counter may have moved since the stream read it

    def count(self, member: int) -> int:
        with self._lock:
            return sum(listener.member == member for listener in self._listeners)

    def remove(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.discard(listener)

    def close(self) -> None:
        """End every stream. This runs in a signal handler, so it takes no lock."""
        self.closed = True
        for listener in self._listeners.copy():
            listener.deliver(None)

    def _watch(self) -> None:
        swept = 0.0
        while not self.closed:
            stirred.wait(POLL_SECONDS)
            stirred.clear()
            with self._lock:
                listeners = list(self._listeners)
            if not listeners:
                continue
            try:
                _deliver(listeners)
                if time.monotonic() - swept >= POLL_SECONDS:
                    swept = time.monotonic()
                    _end_signed_out(listeners)
            except Error as error:
                log.warning("Live updates are waiting for the database: %s", error)
                connection.close()


def _deliver(listeners: list[Listener]) -> None:
    seated = Member.objects.filter(pk__in={listener.member for listener in listeners}, seated=True)
    counters = dict(seated.order_by().values_list("pk", "counter"))
    for listener in listeners:
        counter = counters.get(listener.member)
        if counter != listener.counter:
            listener.counter = counter or 0
            listener.deliver(counter)


def _end_signed_out(listeners: list[Listener]) -> None:
    sessions = Session.objects.filter(pk__in={each.session for each in listeners}, expire_date__gt=timezone.now())
    alive = set(sessions.values_list("pk", flat=True))
    for listener in listeners:
        if listener.session not in alive:
            listener.deliver(None)


def _listen() -> None:
    """Hear of other processes' commits. Async psycopg will not run on uvicorn's Windows loop, hence a thread."""
    while True:
        try:
            with direct() as own:
                own.execute(f"LISTEN {CHANNEL}")
                for _ in own.notifies():
                    stirred.set()
        except driver_error():
            time.sleep(POLL_SECONDS)


watcher = Watcher()
