from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection
from django.utils import timezone

from campaign.keeping import schema
from campaign.keeping.archive import open_archive
from campaign.keeping.backups import restore
from campaign.keeping.loading import checked, up_to_date
from campaign.keeping.shelf import place_for
from campaign.management.database import migrate, plainly
from campaign.models import Campaign, User


class Command(BaseCommand):
    help = "Make this site what a backup holds. The backup may be from either database, and from an older Naus."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace a site that has accounts or campaigns")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        with plainly(), up_to_date(open_archive(file, "site")) as archive:
            for _ in checked(archive, schema.models_at(archive.migrations)):
                pass
            if force and connection.vendor == "sqlite" and not _usable():
                self.stdout.write(f"The database that was here could not be used. It is now {_set_aside()}.")
            migrate()
            is_in_use = User.objects.exists() or Campaign.objects.exists()
            if is_in_use and not force:
                raise CommandError("There is a site here already, and nothing was changed. Add --force to replace it.")
            kept = place_for("before-restore") if is_in_use else None
            restore(archive, kept)
            if kept:
                self.stdout.write(f"The site that was here is backed up in {kept}.")
            migrate()
            self.stdout.write(f"Restored. Accounts: {User.objects.count()}. Campaigns: {Campaign.objects.count()}.")


def _usable() -> bool:
    try:
        sound = connection.cursor().execute("PRAGMA quick_check").fetchone() == ("ok",)
        return sound and not schema.unknown(schema.applied())
    except OperationalError:  # busy, or out of room
        raise
    except DatabaseError:
        return False


def _set_aside() -> Path:
    connection.close()
    path = Path(connection.settings_dict["NAME"])
    aside = path.with_name(f"{path.name}.{timezone.now():%Y-%m-%d-%H%M%S}")
    for ending in ("", "-wal", "-shm"):
        if Path(f"{path}{ending}").exists():
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside
