from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaign import seating
from campaign.keeping.imports import import_campaign
from campaign.management.database import migrate, plainly
from campaign.models import User
from campaign.views.trial import try_pages


class Command(BaseCommand):
    help = "Add a campaign from an export, beside any that are here."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--referee", metavar="NAME", help="the account to referee it; without one, a link is printed"
        )

    def handle(self, *args: Any, file: Path, referee: str | None, **options: Any) -> None:
        migrate()
        user = User.objects.filter(folded=User.fold(referee)).first() if referee else None
        if referee and not user:
            raise CommandError(f"There is no account called “{referee}”.")
        with plainly():
            seat = import_campaign(file, try_pages)
            self.stdout.write(f"Added “{seat.campaign}”, as {seat.campaign_id}.")
            if user:
                seating.take_seat(seat, user)
            else:
                link = reverse("join", args=[seating.offer_seat(seat).token])
                self.stdout.write(
                    f"Whoever opens this link is its referee:\n{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{link}"
                )
