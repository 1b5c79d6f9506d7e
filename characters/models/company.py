from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from campaign.live.reads import once_a_drawing
from campaign.models.prepared import prepared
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


def at_hand(campaign: str, ashore: bool | None = None) -> list[Character]:
    """Those present who are ashore, or who are aboard. Unless told which: the landing party, or else everyone."""
    present = list(at_large(campaign).filter(absent=False))
    if ashore is None:
        return [hero for hero in present if hero.ashore] or present
    return [hero for hero in present if hero.ashore == ashore]


@prepared
def _at_large(campaign: str) -> QuerySet[Character]:
    return at_large(campaign).only("traits", "ashore")


@prepared
def _serving(campaign: str) -> QuerySet[Follower]:
    return Follower.objects.filter(campaign=campaign, state=Follower.State.SERVING, eats=True)


@prepared
def _held(campaign: str) -> QuerySet[Captive]:
    return Captive.objects.filter(campaign=campaign, state=Captive.State.HELD, hero=None)


@once_a_drawing
def headcount(campaign: str) -> Headcount:
    heroes, serving = [(hero.traits, hero.ashore) for hero in _at_large(campaign)], _serving(campaign)
    aboard = [traits for traits, ashore in heroes if not ashore]
    return Headcount(
        heroes=len(aboard),
        captives=len(_held(campaign)),
        followers=sum(each.count for each in serving if not each.ashore),
        oarsmen=sum(each.count for each in serving if each.rows and not each.ashore),
        navigator=any("navigator" in traits for traits in aboard),
        ashore=len(heroes) - len(aboard) + sum(each.count for each in serving if each.ashore),
    )
