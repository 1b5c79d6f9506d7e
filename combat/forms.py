from typing import Any

from django.db.models import Q

from campaign.forms.fields import Moment, Row
from campaign.models import Member
from characters.forms import require_control
from combat.models import Band, Fight, Fighter

FIGHTING = Q(band__fight__state=Fight.State.FIGHTING)
BEGUN = ~Q(band__fight__state=Fight.State.PLANNED)


class OwnFighter(Row):
    """A player's own hero; for the referee, anyone."""

    def __init__(self, label: str = "Who", where: Q = FIGHTING) -> None:
        super().__init__(Fighter, label, where)

    def validate(self, fighter: Any) -> None:
        super().validate(fighter)
        require_control(self.member, fighter.band.hero)


def fighting_band(label: str = "Band", **options: Any) -> Row:
    return Row(Band, label, Q(fight__state=Fight.State.FIGHTING), **options)


class ThisRound(Moment):
    unit = "round"

    def seat(self, member: Member) -> None:
        fighting = Fight.objects.filter(campaign=member.campaign_id, state=Fight.State.FIGHTING)
        self.now = fighting.values_list("round", flat=True).first()
