"""Moving goods and wealth, for the actions that do. Everything changes by a difference, never to a total."""

from dataclasses import asdict, replace

from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import lowered
from characters.actions import prices
from characters.models import Character, Holder, Item, Posting, Relic
from characters.rules.goods import Good, given_away
from characters.rules.money import Wealth
from characters.rules.names import is_called as is_called


def valued_good(play: Play, name: str, value: int | None = None) -> Good:
    """The thing of that name on the price list, or else plain goods; at `value` each, if one is given."""
    return prices.at_worth(prices.typed_good(play, name) or Good(name), value)


def add_wealth(play: Play, holder: Holder, wealth: Wealth, why: str) -> None:
    after = holder.wealth + wealth
    if min(after.cattle, after.gold, after.silver) < 0:
        raise RefusalError(f"That takes {holder.wealth.coinage.wealth() + -wealth}, and {holder} has {holder.wealth}.")
    holder.cattle, holder.gold, holder.silver = after.cattle, after.gold, after.silver
    holder.save()
    if wealth:
        _post(play, holder, why, **wealth.amounts)


def receive(play: Play, holder: Holder, good: Good, quantity: int, why: str, slot: str = "") -> None:
    """Where cattle are money, a cow is no item."""
    if prices.means_cattle(play, good.name):
        add_wealth(play, holder, Wealth(cattle=quantity), why)
    else:
        add_goods(holder, good, quantity, slot)
        _post(play, holder, why, goods=good.name, quantity=quantity)


def part_with(play: Play, item: Item, quantity: int, why: str) -> Good:
    require_free(play, item)
    good = take_goods(item, quantity)
    _post(play, item.holder, why, goods=good.name, quantity=-quantity)
    return given_away(good)


def clings(item: Item) -> bool:
    """A cursed thing holds on to the living, once they have worn or wielded it."""
    relic = Relic.objects.filter(uid=item.relic, cursed=True).first() if item.relic else None
    return bool(relic and relic.is_in_use(item) and item.holder.character.state == Character.State.ALIVE)


def require_free(play: Play, item: Item) -> None:
    if clings(item):
        play.warn(f"The {lowered(item.name)} will not leave {item.holder}.")


def _post(play: Play, holder: Holder, why: str, **change: object) -> None:
    Posting.objects.create(campaign=play.campaign, holder=holder, day=play.game.day, why=why[:200], **change)


def pay(play: Play, holder: Holder, price: int, why: str, cattle_too: bool = False, dear: bool = False) -> Wealth:
    """`dear` is for a price that its card gives in gold, as a ship's or a tomb's."""
    has = holder.wealth if cattle_too else replace(holder.wealth, cattle=0)
    if price > has.value:
        aside = ", not counting cattle" * (has != holder.wealth)
        cost = has.coinage.dear(price) if dear else has.coinage.words(price)
        raise RefusalError(f"That costs {cost}, and {holder} has {has}{aside}.")
    paid = has.coinage.tender(has, price)
    add_wealth(play, holder, -paid, why)
    return paid


def add_goods(holder: Holder, good: Good, quantity: int, slot: str = "") -> None:
    """Like things that are carried make one stack. This leaves the ledger alone: see `receive`."""
    stack = None if slot else holder.items.filter(slot="", **asdict(good)).first()
    stack = stack or Item(campaign_id=holder.campaign_id, holder=holder, quantity=0, slot=slot, **asdict(good))
    stack.quantity += quantity
    stack.save()


def take_goods(item: Item, quantity: int) -> Good:
    if quantity > item.quantity:
        raise RefusalError(f"There are not {quantity} of “{item}” to take, only {item.quantity}.")
    good = item.good
    if quantity == item.quantity:
        item.delete()
    else:
        item.quantity -= quantity
        item.save()
    return good


def stow(item: Item) -> None:
    """Stop wearing or holding it."""
    if item.holder.items.filter(slot="", **asdict(item.good)).exists():
        add_goods(item.holder, take_goods(item, 1), 1)
    else:
        item.slot = ""
        item.save()


def place(item: Item, slot: str) -> None:
    """Wear or hold one of a stack, stowing whatever was there."""
    if other := item.holder.items.filter(slot=slot).first():
        stow(other)
        item.refresh_from_db()  # the other may have joined this very stack
    if item.quantity > 1:
        add_goods(item.holder, take_goods(item, 1), 1, slot)
    else:
        item.slot = slot
        item.save()
