from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from campaign.keeping import schema
from campaign.keeping.archive import KINDS, open_archive
from campaign.keeping.backups import back_up, restore
from campaign.keeping.exports import export_campaign
from campaign.management.database import plainly
from campaign.models import Campaign


class Command(BaseCommand):
    help = "Pass an older file through an empty database and its migrations. Restore and import run this themselves."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(KINDS))
        parser.add_argument("older", type=Path)
        parser.add_argument("newer", type=Path)

    def handle(self, *args: Any, kind: str, older: Path, newer: Path, **options: Any) -> None:
        with plainly():
            if schema.applied():
                raise CommandError("This needs an empty database.")
            if connection.vendor == "sqlite":
                connection.cursor().execute("PRAGMA synchronous=OFF")  # it is scratch
            archive = open_archive(older, kind)
            schema.create(archive.migrations)
            restore(archive)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            if kind == "site":
                back_up(newer)
            else:
                with newer.open("wb") as out:
                    export_campaign(Campaign.objects.get(), out)
