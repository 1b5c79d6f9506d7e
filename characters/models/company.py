from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from characters.models.followers import Follower
from characters.models.heroes import Character
from characters.models.ransoms import Captive


@dataclass(frozen=True)
class Headcount:
    """Those aboard, but for `ashore`."""

    heroes: int
    captives: int
    followers: int
    oarsmen: int  # those of the followers who row
    navigator: bool  # one of the heroes is
    ashore: int  # heroes and followers


def at_large(campaign: str) -> QuerySet[Character]:
    """The heroes who are alive, and in nobody else's hands."""
    held = Captive.objects.filter(hero=OuterRef("pk"), state=Captive.State.HELD)
    return Character.objects.filter(~Exists(held), campaign=campaign, state=Character.State.ALIVE)


def headcount(campaign: str) -> Headcount:
    heroes = list(at_large(campaign).values_list("traits", "ashore"))
    serving = list(Follower.objects.filter(campaign=campaign, state=Follower.State.SERVING))
    aboard = [traits for traits, ashore in heroes if not ashore]
    return Headcount(
        heroes=len(aboard),
        captives=Captive.objects.filter(campaign=campaign, state=Captive.State.HELD, hero=None).count(),
        followers=sum(each.count for each in serving if not each.ashore),
        oarsmen=sum(each.count for each in serving if each.rows and not each.ashore),
        navigator=any("navigator" in traits for traits in aboard),
        ashore=len(heroes) - len(aboard) + sum(each.count for each in serving if each.ashore),
    )
