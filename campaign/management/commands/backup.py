from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.keeping import schema
from campaign.keeping.backups import back_up
from campaign.management.database import plainly, refuse_a_newer_database
from campaign.management.files import refuse_to_overwrite


class Command(BaseCommand):
    help = "Write the whole site to a file. People may go on playing meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the file if it is there")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        with plainly():
            refuse_to_overwrite(file, force)
            if not schema.applied():
                raise CommandError("There is no site here to back up. Check NAUS_DATA_DIR and DATABASE_URL.")
            refuse_a_newer_database()
            back_up(file)
        self.stdout.write(f"The site is backed up in {file}. It holds every secret, so keep it private.")
