"""Dealing with a settlement: what it will part with, and selling to it."""

from django.core.exceptions import PermissionDenied

from campaign.forms.fields import Flag, Number, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import sentence, some
from characters.actions import prices, stock
from characters.actions.gains import gained
from characters.actions.holdings import require_in_play
from characters.actions.ruleset import coinage_in
from characters.forms import OwnHero, OwnItem
from characters.models import Character, Deal, Holder, Item
from characters.models.markets import dealt_lately, market_for
from characters.rules.goods import Good
from characters.rules.markets import WHOLE_LIST, Market, traded_as

MOST_AT_ONCE = 1000


def market_of(play: Play, hero: Character, at: str, anywhere: bool, *holders: Holder) -> Market:
    """`holders` are those that goods or wealth would come from or go to."""
    if anywhere and not play.member.is_referee:
        raise PermissionDenied("Only the referee can open the whole price list.")
    market = WHOLE_LIST if anywhere else market_for(play.campaign, hero, at)
    hold = next((each for each in holders if each.kind == Holder.Kind.HOLD), None)
    if hold and not market.has_the_ship:
        play.warn(sentence(f"{hold} is not at {market}."))
    return market


def pay_for(play: Play, market: Market, good: Good, bundles: int, payer: Holder) -> int:
    cost = market.asks(good, bundles)
    stock.pay(play, payer, cost, f"Bought {good.name}")
    if not market.site:
        return cost
    left = market.left_to_sell(good, dealt_lately(play.campaign, market, sold=False))
    if not market.sells(good):
        play.warn(f"“{good.name}” is not for sale at {market}.")
    elif left is not None and bundles > left:
        play.warn(f"{market} has {left or 'no'} more of “{good.name}” to sell this month.")
    _note(play, market, good, bundles, sold=False)
    return cost


@action(
    "Sell",
    PLAYERS,
    hero=OwnHero(),
    item=OwnItem(),
    quantity=Number("How many", 1, 100_000, default=1),
    anywhere=Flag("Wherever they are"),
    at=Words("At which market", required=False),
)
def sell(play: Play, hero: Character, item: Item, quantity: int, anywhere: bool, at: str) -> None:
    """The price goes to whoever had the thing. `hero` is the one who is at the market."""
    require_in_play(item)
    holder, market = item.holder, market_of(play, hero, at, anywhere, item.holder)
    if not (market.site or play.member.is_referee):
        raise RefusalError("This campaign has no markets to sell at. Barter instead.")
    if item.relic:
        raise RefusalError(f"No market can put a price on “{item}”. Barter for it instead.")
    good = stock.part_with(play, item, quantity, f"Sold at {market}" if market.site else "Sold")
    paid = market.pays(good, quantity, is_listed=bool(prices.typed_price(play, traded_as(good))))
    if not paid:
        raise RefusalError(f"Nobody will give anything for {some(good.name, quantity)}.")
    if market.site:
        left = market.left_to_buy(good, dealt_lately(play.campaign, market, sold=True))
        if not market.most_bought(good):
            play.warn(f"“{good.name}” is more than a {market.size} can afford.")
        elif quantity > left:
            play.warn(f"{market} can pay for {left or 'no'} more of “{good.name}” this month.")
        _note(play, market, good, quantity, sold=True)
    hero.rely_on()
    stock.add_wealth(play, holder, coinage_in(play).wealth(silver=paid), f"Sold {good.name}")
    where = f" at {market}" if market.site else ""
    whose = "" if holder == hero.holder else f", from {holder},"
    text = f"{hero} sold {some(good.name, quantity)}{whose}{where} for {coinage_in(play).words(paid)}."
    did = gained(play, hero.holder, some(good.name, quantity), paid, "sold", how=coinage_in(play).words(paid))
    play.tell(EVERYONE, "wealth", text, about=[hero, holder], topic="markets", did=did)


def _note(play: Play, market: Market, good: Good, quantity: int, sold: bool) -> None:
    facts = {"site": market.site, "good": traded_as(good), "quantity": quantity, "sold": sold}
    Deal.objects.create(campaign=play.campaign, day=play.game.day, **facts)
