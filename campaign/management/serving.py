"""The processes that answer on a socket. Django is not loaded at import, since a new one starts from here."""

import contextlib
import gc
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Iterator
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings

from campaign.project.cli import load_django

GRACE = 5  # seconds, for replies that are on their way
SET_BY_SERVE = ("ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS", "LAN_URL")


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        from campaign.live.watcher import watcher

        watcher.close()  # uvicorn waits for open responses, and a stream never ends by itself
        super().handle_exit(sig, frame)

    def serve_on(self, listening: socket.socket) -> None:
        gc.freeze()
        with contextlib.suppress(KeyboardInterrupt):
            self.run(sockets=[listening])


def loaded_server() -> Server:
    config = uvicorn.Config(
        "campaign.project.asgi:application",
        lifespan="off",
        log_config=None,  # so that its lines go through the formatter that hides tokens
        log_level="warning",
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        access_log=False,  # an address can hold an invitation's token
        server_header=False,
        timeout_graceful_shutdown=GRACE,
    )
    config.load()
    return Server(config)


@contextlib.contextmanager
def more_workers(count: int, listening: socket.socket) -> Iterator[None]:
    """On the same socket. Uvicorn's own supervisor has no way to end a worker's streams."""
    spawn = multiprocessing.get_context("spawn")
    changed = {name: getattr(settings, name) for name in SET_BY_SERVE}
    workers = [spawn.Process(target=_work, args=(listening, changed), daemon=True) for _ in range(count)]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(2 * GRACE)


def _work(listening: socket.socket, changed: dict[str, Any]) -> None:
    with contextlib.suppress(KeyboardInterrupt):
        load_django()
        for name, value in changed.items():
            setattr(settings, name, value)
        threading.Thread(target=_end_with_the_parent, daemon=True).start()
        loaded_server().serve_on(listening)


def _end_with_the_parent() -> None:
    """A worker that outlived it would hold the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
