import secrets
from argparse import ArgumentParser
from itertools import count
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaign import registry
from campaign.management.database import migrate
from campaign.models import User

MOST_DAYS = 100_000


class Command(BaseCommand):
    help = "Add a campaign that has been played for some days, with accounts for a referee and a player."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", choices=sorted(registry.demos), default="aegean")
        parser.add_argument(
            "--days", type=int, default=registry.DEMO_DAYS, help="game days to play; default %(default)s"
        )
        parser.add_argument("--password", help="for both accounts; random if not given")

    def handle(self, *args: Any, rules: str, days: int, password: str | None, **options: Any) -> None:
        if not 0 <= days <= MOST_DAYS:
            raise CommandError(f"--days takes a number from 0 to {MOST_DAYS:,}, not {days}.")
        migrate()
        secret = password or secrets.token_urlsafe(9)
        with transaction.atomic():
            referee, player = (User.objects.create_user(_free(name), password=secret) for name in ("referee", "player"))
            campaign = registry.demos[rules](referee, player, days).campaign
        self.stdout.write(f"Added “{campaign}”, played for {days} days. Start Naus, and sign in as either:")
        for user in (referee, player):
            self.stdout.write(f"  name: {user.username}   password: {'as given' if password else secret}")


def _free(name: str) -> str:
    names = (name if number == 1 else f"{name}{number}" for number in count(1))
    return next(each for each in names if not User.objects.filter(folded=each).exists())
