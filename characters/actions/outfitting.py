"""The shop: what a new hero has to spend, and list prices after that."""

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, some
from characters.actions import markets, prices, stock
from characters.actions.holdings import of_quality
from characters.actions.ruleset import coinage_in
from characters.forms import ALIVE, DRAFT, OwnHero, OwnHolder, OwnItem
from characters.models import Character, Holder, Item, Price
from characters.rules import masterwork
from characters.rules.armour import BODY, HAND, SHIELD, Harness, slots_for
from characters.rules.goods import Good, Kit, ready_kits
from characters.rules.markets import WHOLE_LIST


@action(
    "Buy",
    PLAYERS,
    hero=OwnHero(DRAFT | ALIVE),
    price=Row(Price, "Item"),
    quality=Choice("Quality", masterwork.QUALITIES, required=False),
    quantity=Number("How many", 1, markets.MOST_AT_ONCE, default=1),
    payer=OwnHolder("Paid by", required=False),
    into=OwnHolder("Goes to", required=False),
    anywhere=Flag("From the whole list"),
    at=Words("At which market", required=False),
)
def buy(
    play: Play,
    hero: Character,
    price: Price,
    quality: str,
    quantity: int = 1,
    payer: Holder | None = None,
    into: Holder | None = None,
    anywhere: bool = False,
    at: str = "",
) -> None:
    """`quantity` is of what the price buys: two, of arrows that come in tens, is twenty."""
    good = of_quality(play, price.good, quality, fitted=True)
    if hero.state != Character.State.DRAFT:
        payer, into = payer or hero.holder, into or hero.holder
        market = markets.market_of(play, hero, at, anywhere, payer, into)
        cost = markets.pay_for(play, market, good, quantity, payer)
    elif payer or into:
        raise RefusalError(f"Until {hero} is finished, all that they buy is their own, and from their own purse.")
    else:
        payer, into, market, cost = hero.holder, hero.holder, WHOLE_LIST, good.price * quantity
        _require_budget(play, hero, good, cost)
    into = payer if payer == into else into  # one copy of the row, since a cow is money too
    if into == hero.holder:
        _receive(play, hero, good, quantity, into)
    else:
        stock.receive(play, into, good, good.bundle * quantity, "From the shop")
    clauses = [f"{hero} bought {some(good.name, good.bundle * quantity)}"]
    if market.name:
        clauses.append(f"at {market}")
    if into != hero.holder:
        clauses.append(f"for {into}")
    paid = coinage_in(play).price(cost) + ("" if payer == hero.holder else f", from {payer}")
    others = [each for each in dict.fromkeys([payer, into]) if each != hero.holder]
    play.tell(EVERYONE, "wealth", f"{' '.join(clauses)} ({paid}).", about=[hero, *others], routine=not others)


def _require_budget(play: Play, hero: Character, good: Good, cost: int) -> None:
    budget, coinage = hero.rules.budget(hero), coinage_in(play)
    if not budget:
        raise RefusalError(f"Roll what {hero} has to spend first.")
    if (over := hero.holder.worth() + cost - budget) > 0 and cost:
        play.warn(f"{good.name} would put {hero} {coinage.words(over)} over the {coinage.words(budget)}.")


@action("Put back", PLAYERS, item=OwnItem())
def put_back(play: Play, item: Item) -> None:
    if not Character.objects.filter(DRAFT, holder=item.holder).exists():
        raise RefusalError("Only a hero who is still being made can put things back.")
    stock.part_with(play, item, min(item.bundle, item.quantity), "Put back")
    play.tell(EVERYONE, "wealth", f"{item.holder} put back {item}.", routine=True)


@action("Take a ready kit", PLAYERS, hero=OwnHero(DRAFT), kit=Words("Kit"))
def take_kit(play: Play, hero: Character, kit: str) -> None:
    kits = ready_kits(play.campaign.rules)
    if kit not in kits:
        raise RefusalError("That is not one of the kits.")
    if not hero.rules.budget(hero):
        raise RefusalError(f"Roll what {hero} has to spend first.")
    if hero.holder.items.exists():
        play.confirm(f"The kit takes the place of all that {hero} has now.", "Take the kit")
    outfit(play, hero, kits[kit])


def outfit(play: Play, hero: Character, kit: Kit) -> None:
    """Replace what the hero has with as much of the kit as they can afford, and are trained to wear."""
    hero.holder.items.all().delete()
    hero.holder.postings.all().delete()
    hero.holder.cattle = 0
    hero.holder.save()
    left = hero.rules.budget(hero)
    missing = []
    suited = False
    for key in [key for key, bundles in kit.goods for _ in range(bundles)]:
        price = prices.keyed_price(play, key)
        if price and price.covers == BODY and (suited or hero.rules.objects_to(hero, price.good)):
            continue  # a kit lists its suits from the best down
        if price and price.price <= left:
            suited = suited or price.covers == BODY
            left -= price.price
            _receive(play, hero, price.good)
        else:
            missing.append(price.name if price else key)
    without = f", without {listed(dict.fromkeys(missing))}: this campaign's prices do not allow it" if missing else ""
    play.tell(EVERYONE, "wealth", f"{hero} took the kit “{kit.name}”{without}.", about=[hero], routine=True)


def free_slot(hero: Character, good: Good) -> str:
    """Where it would be worn or held at once, or blank if there is no place free for it."""
    taken = hero.harness().slots
    slot = next((slot for slot in slots_for(good) if slot not in taken and not hero.rules.objects_to(hero, good)), "")
    after = Harness({**taken, slot: good}, hero.wounds)
    clash = slot in (HAND, SHIELD) and bool(after.shield_idle or after.weapon_idle)
    return "" if clash or good.bundle > 1 else slot


def _receive(play: Play, hero: Character, good: Good, bundles: int = 1, holder: Holder | None = None) -> None:
    """The first is worn or held, if there is a place free for it."""
    hero.rely_on()
    holder, slot = holder or hero.holder, free_slot(hero, good)
    if slot:
        stock.receive(play, holder, good, good.bundle, "From the shop", slot)
    if carried := bundles - bool(slot):
        stock.receive(play, holder, good, good.bundle * carried, "From the shop")
