"""Readying the database for a command, and saying plainly what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import Error, connection, transaction

from campaign.actions.beginning import copy_tables
from campaign.keeping import schema
from campaign.keeping.backups import back_up
from campaign.keeping.shelf import place_for
from campaign.models import Campaign
from campaign.project.connections import direct, driver_error
from campaign.rules.refusal import RefusalError

_MIGRATING = 0x6E617573  # an advisory lock's number


@contextmanager
def plainly() -> Iterator[None]:
    try:
        if connection.vendor == "postgresql":
            # The pool would only time out; a direct try gives the server's own reason.
            with direct() as own:
                _refuse_another_encoding(own.info.parameter_status("server_encoding"))
        yield
    except (Error, driver_error()) as error:
        where = "DATABASE_URL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        raise CommandError(f"Can't use the database at {where}: {error}") from None
    except OSError as error:
        raise CommandError(f"{error.filename or 'A file'}: {error.strerror or error}.") from None
    except RefusalError as refusal:
        raise CommandError(str(refusal)) from None


def _refuse_another_encoding(encoding: str | None) -> None:
    if encoding != "UTF8":
        raise RefusalError(
            f"The database at DATABASE_URL is encoded as {encoding}, and Naus needs UTF-8. "
            "Make one with: createdb --encoding=UTF8 --locale=C --template=template0 NAME"
        )


def refuse_a_newer_database() -> None:
    if newer := schema.unknown(schema.applied()):
        raise RefusalError(
            f"This database was last used by a newer Naus (it has the migration {'.'.join(min(newer))}). Nothing was "
            "changed. Upgrade Naus, or restore a backup from before the upgrade into an empty database."
        )


def migrate() -> None:
    """Bring the database up to date, having first backed up whatever it held."""
    with plainly(), _one_at_a_time():
        refuse_a_newer_database()
        applied = schema.applied()
        if not applied:
            schema.create()
        elif not applied >= schema.latest():
            back_up(place_for("before-migration"))
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        for campaign in Campaign.objects.all():
            with transaction.atomic():
                copy_tables(campaign)  # a newer Naus may roll on more


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several processes may start together on one Postgres."""
    if connection.vendor != "postgresql":
        yield
        return
    # A lock of the session's would outlive us on a pooler's connection, and hang the next start.
    with direct() as own, own.transaction():
        own.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATING])
        yield
