from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign import seating
from campaign.management.database import migrate
from campaign.models import User


class Command(BaseCommand):
    help = "Print a link that sets an account's password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--port", type=int, default=8000, help="the port that Naus serves on; default 8000")

    def handle(self, *args: Any, name: str, port: int, **options: Any) -> None:
        migrate()
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"There is no account called {name}.") from None
        self.stdout.write((settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + seating.reset_path(user))
