"""Telling members that there is something new for them."""

import threading
from collections.abc import Collection

from django.db import connection, transaction
from django.db.models import F, Q

from campaign.live import editions
from campaign.models import Member, Role

CHANNEL = "naus_counters"

stirred = threading.Event()  # set when any counter may have moved


def announce(campaign: str, readers: Collection[int | None] | None = None) -> None:
    """Raise the counters of the referees and of these members; of everyone if `readers` is None."""
    editions.renew(campaign)
    members = Member.objects.filter(campaign=campaign)
    if readers is not None:
        members = members.filter(Q(role=Role.REFEREE) | Q(pk__in=[pk for pk in readers if pk]))
    members.update(counter=F("counter") + 1)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}")  # delivered on commit, to every process
    transaction.on_commit(stirred.set)
