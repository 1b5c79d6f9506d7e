"""Which price on a list someone means."""

from collections.abc import Sequence
from itertools import chain

from campaign.rules.words import folded
from characters.models.goods import Price
from characters.rules.names import is_called


def price_called(prices: Sequence[Price], typed: str) -> Price | None:
    """Its exact name is best, then any form of its name, then of the name that it was shipped under."""
    exactly = folded(typed)
    found = chain(
        (price for price in prices if folded(price.name) == exactly),
        (price for price in prices if is_called(price.name, typed)),
        (price for price in prices if price.key and is_called(price.key, typed)),
    )
    return next(found, None)
