from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q

from campaign.forms.fields import Moment, Row
from campaign.models import Member
from characters.forms import require_control
from combat.models import Band, Fight, Fighter

FIGHTING = Q(band__fight__state=Fight.State.FIGHTING, band__hidden=False)
BEGUN = ~Q(band__fight__state=Fight.State.PLANNED) & Q(band__hidden=False)
ON_THE_FIELD = Q(fight__state=Fight.State.FIGHTING, hidden=False)  # of a band


class InFight(Row):
    """A band or a fighter. If its fight has ended since the page was drawn, the refusal says so."""

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except ValidationError:
            state = "fight__state" if self.model is Band else "band__fight__state"
            rows = self.model._default_manager.filter(campaign=self.member.campaign_id, uid=value)
            if rows.filter(**{state: Fight.State.OVER}).exists():
                raise ValidationError("That fight is over.") from None
            raise


class OwnFighter(InFight):
    """A player's own hero; for the referee, anyone."""

    def __init__(self, label: str = "Who", where: Q = FIGHTING) -> None:
        super().__init__(Fighter, label, where)

    def validate(self, fighter: Any) -> None:
        super().validate(fighter)
        require_control(self.member, fighter.band.hero)


def fighting_band(label: str = "Band", **options: Any) -> Row:
    return InFight(Band, label, ON_THE_FIELD, **options)


class ThisRound(Moment):
    unit = "round"

    def seat(self, member: Member) -> None:
        fighting = Fight.objects.filter(campaign=member.campaign_id, state=Fight.State.FIGHTING)
        self.now = fighting.values_list("round", flat=True).first()
