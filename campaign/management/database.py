import psycopg
from django.core.management import CommandError, call_command
from django.db import Error, connection, transaction

from campaign.actions.beginning import copy_tables
from campaign.models import Campaign


def migrate() -> None:
    """Bring the database up to date, or say plainly why it cannot be reached."""
    try:
        if connection.vendor == "postgresql":
            # The pool would only time out; a direct try gives the server's own reason.
            psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()}).close()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        for campaign in Campaign.objects.all():
            with transaction.atomic():
                copy_tables(campaign)  # a newer Naus may roll on more
    except (Error, psycopg.Error) as error:
        where = "DATABASE_URL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        raise CommandError(f"Can't use the database at {where}: {error}") from None
