from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from campaign.models import Campaign
from characters.models.heroes import Character
from characters.models.ransoms import Captive


@dataclass(frozen=True)
class Headcount:
    heroes: int  # alive, and in nobody else's hands
    captives: int


def headcount(campaign: Campaign) -> Headcount:
    held = Captive.objects.filter(campaign=campaign, state=Captive.State.HELD)
    heroes = Character.objects.filter(~Exists(held.filter(hero=OuterRef("pk"))), campaign=campaign, state="alive")
    return Headcount(heroes.count(), held.filter(hero=None).count())
