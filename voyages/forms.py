from typing import Any

from django.db.models import Q

from campaign.forms.fields import Moment, Row
from campaign.models import Member
from voyages.models import Battle, Ship

OURS = Q(state=Ship.State.OURS)
AFLOAT = Q(state__in=(Ship.State.OURS, Ship.State.THEIRS))


def a_ship(where: Q = AFLOAT, label: str = "Ship", **options: Any) -> Row:
    return Row(Ship, label, where, **options)


class ThisTurn(Moment):
    unit = "Turn"

    def seat(self, member: Member) -> None:
        self.now = Battle.objects.filter(campaign=member.campaign_id, over=False).values_list("turn", flat=True).first()
