from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from characters.models.heroes import Character
from characters.models.ransoms import Captive


@dataclass(frozen=True)
class Headcount:
    heroes: int  # alive, and in nobody else's hands
    captives: int
    navigator: bool  # one of those heroes is


def headcount(campaign: str) -> Headcount:
    held = Captive.objects.filter(campaign=campaign, state=Captive.State.HELD)
    heroes = Character.objects.filter(~Exists(held.filter(hero=OuterRef("pk"))), campaign=campaign, state="alive")
    traits = list(heroes.values_list("traits", flat=True))
    return Headcount(len(traits), held.filter(hero=None).count(), any("navigator" in each for each in traits))
