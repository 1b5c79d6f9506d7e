import contextlib
import io
import os
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from campaign import registry, seating
from campaign.keeping.shelf import back_up_daily
from campaign.management.database import migrate
from campaign.management.serving import Server as Server
from campaign.management.serving import loaded_server, more_workers
from campaign.project import environment

MOST_WORKERS = 32


class Command(BaseCommand):
    help = "Migrate the database and serve Naus."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")
        parser.add_argument("--lan", action="store_true", help="let phones on this network connect")
        parser.add_argument("--host", default="", help="the address to listen on, as in a container; default loopback")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--workers", type=int, default=1, help="processes, on Postgres; at most one to a core")

    def handle(
        self, *args: Any, port: int, lan: bool, host: str, no_browser: bool, workers: int = 1, **options: Any
    ) -> None:
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers takes a number from 1 to {MOST_WORKERS}, not {workers}.")
        if workers > 1 and connection.vendor != "postgresql":
            raise CommandError("--workers needs Postgres, since SQLite has one writer at a time. Set DATABASE_URL.")
        listening = _listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        port = listening.getsockname()[1]
        migrate()
        here = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        first = here + ("/" if seating.has_owner() else seating.new_setup_path())
        settings.CSRF_TRUSTED_ORIGINS += [
            f"http://{name}:{port}" for name in ("127.0.0.1", "localhost")
        ] * settings.SECURE_SSL_REDIRECT
        kept = "Postgres" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        for resume in registry.on_serving:
            resume()
        connection.close()
        server = loaded_server()
        self.say(f"Naus is at {here}/\nIts data is in {kept}")
        if lan:
            self.invite_phones(port)
        if first != f"{here}/":
            self.say(f"\nMake the first account with this link, which works once:\n{first}")
        self.say("\nPress Ctrl-C to stop.")
        if not no_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
        threading.Thread(target=back_up_daily, name="backups", daemon=True).start()
        with more_workers(workers - 1, listening):
            server.serve_on(listening)

    def invite_phones(self, port: int) -> None:
        settings.ALLOWED_HOSTS += environment.lan_hosts()
        addresses = [f"http://{address}:{port}" for address in environment.lan_addresses()]
        if not addresses:
            self.say("\nThis machine is on no network, so phones cannot reach it. Join the Wi-Fi and start again.")
            return
        settings.LAN_URL = addresses[0]
        code = io.StringIO()
        segno.make_qr(addresses[0]).terminal(out=code, compact=True, border=2)
        self.say(f"\nPhones on this network: {' or '.join(addresses)}")
        with contextlib.suppress(UnicodeEncodeError):  # an old console has no block characters
            self.say(code.getvalue())

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port takes a number from 0 to 65535, not {port}.")
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]  # Python adds the address again
        raise CommandError(f"Can't listen on port {port} of {host}: {cause}. Try another --port or --host.") from None
    # asyncio sets this only on sockets that it made; without it every reply waits 40 ms for an acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
