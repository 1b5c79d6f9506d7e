"""Whom the referee can add to a fight."""

from dataclasses import dataclass

from campaign.models.named import first_called
from campaign.seen.seat import Seat
from combat.models import Foe
from combat.models.bestiary import PIRATE, ROWER


@dataclass(frozen=True)
class Muster:
    foes: list[Foe]
    usual: Foe | None
    rower: Foe | None


def see_muster(seat: Seat) -> Muster:
    bestiary = Foe.objects.filter(campaign=seat.campaign).only("name", "names", "kind", "hd")
    foes = list(bestiary.order_by("kind", "name")) if seat.is_referee else []
    return Muster(foes, first_called(foes, PIRATE), first_called(foes, ROWER))
