from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.keeping.archive import whole_or_nothing
from campaign.keeping.exports import export_campaign
from campaign.management.database import migrate, plainly
from campaign.management.files import refuse_to_overwrite
from campaign.models import Campaign
from campaign.rules.words import folded


class Command(BaseCommand):
    help = "Write one campaign to a file, with its secrets, and with no accounts, passwords or links."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name, or the id in its address")
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the file if it is there")

    def handle(self, *args: Any, campaign: str, file: Path, force: bool, **options: Any) -> None:
        migrate()
        every = list(Campaign.objects.order_by("created"))
        meant = [each for each in every if folded(campaign) in (each.pk, folded(each.name))]
        if len(meant) != 1:
            choices = "".join(f"\n  {each.pk}  {each}" for each in meant or every)
            raise CommandError(
                f"{'Several campaigns are' if meant else 'No campaign is'} called “{campaign}”.{choices}"
            )
        with plainly():
            refuse_to_overwrite(file, force)
            with whole_or_nothing(file) as out:
                export_campaign(meant[0], out)
        self.stdout.write(f"“{meant[0]}” is exported to {file}.")
