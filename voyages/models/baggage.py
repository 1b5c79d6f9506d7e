from django.db.models import Q

from campaign.rules.tables import read_traits
from characters.models import Holder, Item


def baggage(campaign: str, *traits: str) -> list[Item]:
    """What the party has with any of these traits: its own heroes' things, and the common hoard's."""
    with_it = Q(holder__character__ashore=True) | Q(holder__kind=Holder.Kind.HOARD)
    items = Item.objects.filter(with_it, campaign=campaign).exclude(traits="").select_related("holder")
    return [item for item in items if read_traits(item.traits).keys() & set(traits)]
