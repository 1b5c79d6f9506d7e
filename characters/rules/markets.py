"""What a settlement sells, what it pays, and how much it will deal in. All the numbers are the project's own."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor

from campaign.rules.house_rules import HouseRule
from campaign.rules.tables import read_data
from campaign.rules.words import folded, lowered, plural
from characters.rules.goods import Good
from characters.rules.money import Coinage, read_amount
from characters.rules.names import is_called

ANYWHERE, LOCAL = "anywhere", "local"
MARKETS = HouseRule(
    "markets",
    "Where can heroes shop?",
    {ANYWHERE: "Anywhere, from the whole price list", LOCAL: "At a settlement, from what it has and at its prices"},
    topic="markets",
    when_stocked=LOCAL,
)
SIZES = ("village", "town", "city")
MONTH = 30  # days before a market is ready to deal in as much again
# Shares of the list price.
ASKED_IN_PLENTY = Fraction(1, 2)
PAID, PAID_IN_PLENTY, PAID_IN_WANT = Fraction(1, 2), Fraction(1, 4), Fraction(3, 2)


@dataclass(frozen=True)
class Size:
    dearest: int | None  # of what it sells, apart from what it has in plenty
    depth: int  # the worth of any one thing that it will sell, or buy, in a month


@dataclass(frozen=True)
class Market:
    name: str
    site: str  # its id
    size: str
    limits: Size
    plenty: Sequence[str]
    want: Sequence[str]
    has_the_ship: bool = True  # so that her hold can be loaded and unloaded
    others: Sequence[str] = ()  # the names of the other markets within reach

    def __str__(self) -> str:
        return self.name

    def has_plenty(self, good: Good) -> bool:
        return _is_among(good, self.plenty)

    def wants(self, good: Good) -> bool:
        return _is_among(good, self.want) and not self.has_plenty(good)

    def sells(self, good: Good) -> bool:
        is_within_its_means = self.limits.dearest is None or good.price <= self.limits.dearest
        return self.has_plenty(good) or (is_within_its_means and not self.wants(good))

    def asks(self, good: Good, bundles: int = 1) -> int:
        return ceil(good.price * bundles * (ASKED_IN_PLENTY if self.has_plenty(good) else 1))

    def pays(self, good: Good, quantity: int, is_listed: bool) -> int:
        """Treasure, which is on no price list, fetches its worth."""
        if self.has_plenty(good):
            share = PAID_IN_PLENTY
        elif self.wants(good):
            share = PAID_IN_WANT
        else:
            share = PAID if is_listed else Fraction(1)
        return floor(Fraction(good.price * quantity, good.bundle) * share)

    def left_to_sell(self, good: Good, sold: Mapping[str, int]) -> int | None:
        """Bundles, given how many of each thing it has sold this month. What is free has no limit."""
        if not (good.price and self.site):
            return None
        return max(max(self.limits.depth // good.price, 1) - sold.get(traded_as(good), 0), 0)

    def left_to_buy(self, good: Good, bought: Mapping[str, int]) -> int:
        return max(self.most_bought(good) - bought.get(traded_as(good), 0), 0)

    def most_bought(self, good: Good) -> int:
        """In a month. A city can find the price of any one thing."""
        return max(self.limits.depth * good.bundle // max(good.price, 1), int(self.limits.dearest is None))


# The whole price list, at its own prices and without end.
WHOLE_LIST = Market("", "", "", Size(None, 0), (), ())


@cache
def sizes(rules: str, coinage: Coinage) -> dict[str, Size]:
    def amount(written: str) -> int:
        return read_amount(written, coinage=coinage)

    return {
        name: Size(amount(size["dearest"]) if "dearest" in size else None, amount(size["depth"]))
        for name, size in tomllib.loads(read_data("characters", rules, "markets.toml")).items()
    }


def traded_as(good: Good) -> str:
    """A sword with a name of its own is still a sword."""
    return good.like or good.name


def ware_name(name: str) -> str:
    """As a trader says it: "wine" for an amphora of it, and "goats"."""
    stuff = name.partition(" of ")[2]
    return stuff or plural(lowered(name))


def write_trade(plenty: Sequence[str], want: Sequence[str]) -> str:
    lists = {"Plenty": plenty, "Wanted": want}
    return " ".join(f"{label}: {', '.join(wares)}." for label, wares in lists.items() if wares)


def read_trade(key: str) -> tuple[list[str], list[str]] | None:
    """From a key's line "Trade. Plenty: wine, goats. Wanted: bronze." None if it has no such line."""
    line = re.search(r"^\W*Trade\b.*", key.replace("*", ""), re.M)
    if not line:
        return None

    def after(label: str) -> list[str]:
        found = re.search(rf"\b{label}: ([^.;]*)", line[0], re.I)
        return [ware.strip() for ware in re.split(",| and ", found[1]) if ware.strip()] if found else []

    return after("plenty"), after("want(?:ed|s)?")


def _is_among(good: Good, wares: Sequence[str]) -> bool:
    return bool(wares) and _is_named_among(traded_as(good), tuple(wares))


@lru_cache(maxsize=32_768)
def _is_named_among(name: str, wares: tuple[str, ...]) -> bool:
    return any(folded(ware) == folded(ware_name(name)) or is_called(name, ware) for ware in wares)
