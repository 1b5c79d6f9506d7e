"""Finding a thing on the campaign's price list, by what someone typed or by what a rule knows it as."""

from dataclasses import replace

from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_traits
from campaign.rules.words import folded
from characters.actions.ruleset import coinage_in
from characters.models import Holder, Item, Price
from characters.models.price_names import price_called
from characters.rules.goods import COW, Good, Kind, shipped_goods
from characters.rules.names import is_called, trait_meant
from characters.rules.trade import read_count


def typed_price(play: Play, typed: str) -> Price | None:
    return price_called(_price_list(play), typed)


def typed_good(play: Play, typed: str) -> Good | None:
    """The listed thing that is meant. A general word, such as "lantern" or "arrows", means the cheapest."""
    if price := typed_price(play, typed):
        return price.good
    if not (trait := trait_meant(typed)):
        shot = (each for each in _price_list(play) if each.kind == Kind.AMMUNITION and _ends_in(each, typed))
        return min((each.good for each in shot), key=lambda good: good.price, default=None)
    listed = [price.good for price in _price_list(play)]
    # A list that has none, like that of a campaign older than its lamps, borrows the game's.
    for goods in (listed, _shipped(play)):
        if of_the_kind := [good for good in goods if trait in read_traits(good.traits)]:
            return min(of_the_kind, key=lambda good: good.price)
    return None


def names_like(play: Play, typed: str) -> list[str]:
    """Those on the list that end in the same noun, or are of that kind. Any that begin alike come first."""
    first, noun = folded(typed).partition(" ")[0], typed.rpartition(" ")[2]
    near = [each for each in _price_list(play) if _ends_in(each, noun) or is_called(each.kind, noun)]
    return [each.name for each in sorted(near, key=lambda each: (not folded(each.name).startswith(first), each.price))]


def _ends_in(price: Price, noun: str) -> bool:
    return is_called(price.name.rpartition(" ")[2], noun)


def counted_name(play: Play, typed: str, quantity: int) -> tuple[str, int]:
    """The name and how many, when someone has typed "3 torches" for a listed thing's name."""
    name, count = read_count(typed)
    if name == typed or typed_price(play, typed) or not typed_good(play, name):
        return typed, quantity
    if not count:
        raise RefusalError(f"“{typed}” is nothing at all.")
    if 1 not in (count, quantity) and count != quantity:
        raise RefusalError(f"Is that {count} or {quantity}? Say how many only once.")
    return name, max(count, quantity)


def keyed_price(play: Play, key: str) -> Price | None:
    """The row that was shipped under that name, or else one that the referee has made in its place."""
    prices = _price_list(play)
    found = [price for price in prices if price.key == key] or [price for price in prices if price.name == key]
    return found[0] if found else None


def keyed_good(play: Play, key: str) -> Good:
    """What a rule names. If its row has been deleted, it is as it was shipped."""
    if price := keyed_price(play, key):
        return price.good
    return next((good for good in _shipped(play) if good.name == key), Good(key))


def at_worth(good: Good, each: int | None) -> Good:
    """With an agreed worth in place of its list price, if there is one."""
    return good if each is None else replace(good, price=each * good.bundle)


def means_cattle(play: Play, name: str) -> bool:
    """Whether that is a cow, in a game where cows are money and not items."""
    if "cattle" not in coinage_in(play).piles:
        return False
    return any(is_called(cow, name) for cow in (COW, "cattle", keyed_good(play, COW).name))


def items_called(play: Play, holder: Holder, typed: str) -> list[Item]:
    """What the holder has of that, carried things first. An item keeps the name that it had when it was got."""
    names = [typed]
    if price := typed_price(play, COW if is_called("cattle", typed) else typed):
        names += [price.name, price.key or price.name]
    items = list(holder.items.order_by("slot", "pk"))
    called = [item for item in items if is_called(item.name, typed) or item.goes_by(*names)]
    trait = "" if price else trait_meant(typed)
    return called or [item for item in items if trait in read_traits(item.traits)]


def _price_list(play: Play) -> list[Price]:
    return play.once("prices", lambda: list(Price.objects.filter(campaign=play.campaign)))


def _shipped(play: Play) -> list[Good]:
    return list(shipped_goods(play.campaign.rules, coinage_in(play)))
