from fractions import Fraction

from django.db.models import Q

from campaign.models import Game
from campaign.rules.tables import Table, read_traits
from characters.models import Holder, Item
from characters.models.company import at_large
from voyages.models.fleet import Fleet
from voyages.models.land import Party
from voyages.rules.overland import REMOUNTS, RIDING
from voyages.rules.rulesets.base import Column


def baggage(campaign: str, *traits: str) -> list[Item]:
    """What the party has with any of these traits: its own heroes' things, and the common hoard's."""
    with_it = Q(holder__character__ashore=True) | Q(holder__kind=Holder.Kind.HOARD)
    items = Item.objects.filter(with_it, campaign=campaign).exclude(traits="").select_related("holder")
    return [item for item in items if read_traits(item.traits).keys() & set(traits)]


def days_march(fleet: Fleet, party: Party, speeds: Table | None, game: Game) -> Fraction:
    """In hexes, over easy ground, before any ship is carried."""
    campaign, riding = party.campaign_id, party.pace in RIDING
    mounts = [
        (each.quantity, read_traits(each.traits).get("miles", 0))
        for each in (riding and baggage(campaign, "mount")) or ()
    ]
    walkers = (
        ()
        if riding
        else at_large(campaign).filter(ashore=True).select_related("holder").prefetch_related("holder__items")
    )
    column = Column(
        party.pace, fleet.party_heads, mounts, [hero.load() for hero in walkers], game.ruled(REMOUNTS) == "yes"
    )
    return fleet.rules.march(speeds, column)
