"""What a hero can buy and sell where they are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded
from campaign.seen.seat import Seat
from characters.models import Character, Holder, Item, Price
from characters.models.markets import dealt_lately, market_for
from characters.rules.goods import Good
from characters.rules.markets import LOCAL, MARKETS, WHOLE_LIST, Market, traded_as, ware_name
from characters.rules.names import is_called, singulars
from characters.rules.rulesets import HERO_RULES
from characters.seen import company

FEW = 5
CHEAP = "Cheap here"


@dataclass(frozen=True)
class Ware:
    """Its figures are worked out when asked for, since only a page of a long list is shown."""

    price: Price
    market: Market
    sold: Mapping[str, int]  # this month, of each thing
    describe: Callable[[Good], str]

    @property
    def description(self) -> str:
        return self.describe(self.price.good)

    @property
    def asked(self) -> int:
        return self.market.asks(self.price.good)

    @property
    def left(self) -> int | None:
        """If it is few."""
        left = self.market.left_to_sell(self.price.good, self.sold)
        return left if left is not None and left <= FEW else None


@dataclass(frozen=True)
class Offer:
    item: Item
    paid: int  # for `least` of them
    least: int  # the fewest that fetch anything
    most: int  # that the market will take
    is_wanted: bool
    is_too_dear: bool


@dataclass(frozen=True)
class Shop:
    market: Market | None
    closed: str = ""  # why there is none
    is_local: bool = False  # the campaign has markets
    anywhere: bool = False  # the referee has opened the whole list
    shelves: list[tuple[str, list[Ware]]] = field(default_factory=list)
    purses: list[Holder] = field(default_factory=list)  # the hero's own first
    offers: list[Offer] = field(default_factory=list)
    plenty: list[str] = field(default_factory=list)
    want: list[str] = field(default_factory=list)

    @property
    def wares(self) -> list[tuple[str, Ware]]:
        """Each with the name of its shelf."""
        return [(name, ware) for name, shelf in self.shelves for ware in shelf]


def shop(seat: Seat, hero: Character, sought: str, anywhere: bool, at: str = "") -> Shop:
    is_local, anywhere = seat.game.ruled(MARKETS) == LOCAL, anywhere and seat.is_referee
    try:
        market = WHOLE_LIST if anywhere else _market(seat, hero, at)
    except RefusalError as refusal:
        return Shop(None, str(refusal), is_local)
    shelves = company.prices_by_shelf(seat)
    prices = [price for shelf in shelves.values() for price in shelf]
    purses = _purses(seat, hero, market)
    can_sell = hero.state == Character.State.ALIVE and bool(market.site or seat.is_referee)
    return Shop(
        market=market,
        is_local=is_local,
        anywhere=anywhere,
        shelves=_on_sale(seat, market, shelves, sought),
        purses=purses,
        offers=_offers(seat, market, purses, prices, sought) if can_sell else [],
        # By the price list's names, so that nothing else of the referee's key is shown.
        plenty=[*dict.fromkeys(ware_name(price.name) for price in prices if market.has_plenty(price.good))],
        want=[*dict.fromkeys(ware_name(price.name) for price in prices if market.wants(price.good))],
    )


def _market(seat: Seat, hero: Character, at: str) -> Market:
    """The company may have sailed on from the one that was asked for."""
    nearest = market_for(seat.campaign, hero)
    return market_for(seat.campaign, hero, at) if at in nearest.others else nearest


def _on_sale(seat: Seat, market: Market, shelves: dict[str, list[Price]], sought: str) -> list[tuple[str, list[Ware]]]:
    sold, describe = dealt_lately(seat.campaign, market, sold=False), HERO_RULES[seat.campaign.rules].describe
    found: dict[str, list[Ware]] = {name: [] for name in (CHEAP, *shelves)}
    for name, shelf in shelves.items():
        for price in shelf:
            good = price.good
            if market.sells(good) and (not sought or _matches(sought, price.name, f"{name} {describe(good)}")):
                found[CHEAP if market.has_plenty(good) else name].append(Ware(price, market, sold, describe))
    return [(name, shelf) for name, shelf in found.items() if shelf]


def _purses(seat: Seat, hero: Character, market: Market) -> list[Holder]:
    shared = [Holder.Kind.HOARD, Holder.Kind.HOLD] if market.has_the_ship else [Holder.Kind.HOARD]
    if hero.state != Character.State.ALIVE:
        return [hero.holder]
    return [hero.holder, *Holder.objects.filter(campaign=seat.campaign, kind__in=shared)]


def _offers(seat: Seat, market: Market, purses: list[Holder], prices: list[Price], sought: str) -> list[Offer]:
    """What the market wants comes first, and what is worn last."""
    bought = dealt_lately(seat.campaign, market, sold=True)
    listed = {form for price in prices for name in filter(None, (price.name, price.key)) for form in singulars(name)}
    offers = []
    for item in Item.objects.filter(holder__in=purses, relic="", price__gt=0).select_related("holder"):
        good, name = item.good, traded_as(item.good)
        is_listed = not listed.isdisjoint(singulars(name))
        counts = range(1, min(item.quantity, 4 * item.bundle) + 1)
        least = next((count for count in counts if market.pays(good, count, is_listed)), 0)
        most = min(item.quantity, market.left_to_buy(good, bought)) if market.site else item.quantity
        if least and _matches(sought, item.name, item.kind):
            paid, is_too_dear = market.pays(good, least, is_listed), bool(market.site and not market.most_bought(good))
            offers.append(Offer(item, paid, least, most, market.wants(good), is_too_dear))
    return sorted(offers, key=lambda offer: (not offer.is_wanted, bool(offer.item.slot), offer.item.name))


def _matches(sought: str, name: str, more: str) -> bool:
    return is_called(name, sought) or all(word in folded(f"{name} {more}") for word in folded(sought).split())
