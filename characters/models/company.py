from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from characters.models.followers import Follower
from characters.models.heroes import Character
from characters.models.ransoms import Captive


@dataclass(frozen=True)
class Headcount:
    heroes: int  # alive, and in nobody else's hands
    captives: int
    followers: int
    oarsmen: int  # those of the followers who row
    navigator: bool  # one of those heroes is


def headcount(campaign: str) -> Headcount:
    held = Captive.objects.filter(campaign=campaign, state=Captive.State.HELD)
    heroes = Character.objects.filter(~Exists(held.filter(hero=OuterRef("pk"))), campaign=campaign, state="alive")
    traits = list(heroes.values_list("traits", flat=True))
    serving = list(
        Follower.objects.filter(campaign=campaign, state=Follower.State.SERVING).values_list("count", "rows")
    )
    hired = sum(count for count, _ in serving), sum(count for count, rows in serving if rows)
    return Headcount(len(traits), held.filter(hero=None).count(), *hired, any("navigator" in each for each in traits))
