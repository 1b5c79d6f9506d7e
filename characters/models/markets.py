"""Where a hero can shop, and how much each market has dealt in lately."""

from collections import Counter
from collections.abc import Callable

from django.db import models

from campaign.models import Campaign, PlayModel
from campaign.models.base import UID_LENGTH
from characters.models.heroes import Character
from characters.rules.markets import ANYWHERE, MARKETS, MONTH, WHOLE_LIST, Market

# From the app that knows the map: gives the market that a hero is at, or refuses with the reason why there is none.
MARKET_FINDERS: list[Callable[[Campaign, Character, str], Market]] = []


class Deal(PlayModel):
    """One purchase or sale at a settlement."""

    site = models.CharField(max_length=UID_LENGTH, db_index=True)
    good = models.CharField(max_length=80)
    quantity = models.PositiveBigIntegerField()
    sold = models.BooleanField()  # by the company
    day = models.PositiveIntegerField()


def dealt_lately(campaign: Campaign, market: Market, sold: bool) -> Counter[str]:
    """How many of each thing, within the month."""
    deals = Deal.objects.filter(campaign=campaign, site=market.site, sold=sold, day__gt=campaign.game.day - MONTH)
    dealt = Counter[str]()
    for good, quantity in deals.values_list("good", "quantity") if market.site else ():
        dealt[good] += quantity
    return dealt


def market_for(campaign: Campaign, hero: Character, name: str = "") -> Market:
    """It refuses if there is none. A hero who is being made brings their gear from elsewhere."""
    if hero.state == Character.State.DRAFT or campaign.game.ruled(MARKETS) == ANYWHERE:
        return WHOLE_LIST
    return MARKET_FINDERS[0](campaign, hero, name)
