"""The shop: what a new hero has to spend, and list prices after that."""

from campaign.forms.fields import Choice, Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, so_many
from characters.actions import stock
from characters.actions.holdings import of_quality
from characters.actions.ruleset import coinage_in
from characters.forms import ALIVE, DRAFT, OwnHero, OwnItem
from characters.models import Character, Item, Price
from characters.rules import masterwork
from characters.rules.armour import BODY, HAND, SHIELD, Harness, slots_for
from characters.rules.goods import Good, Kit, ready_kits


@action(
    "Buy",
    PLAYERS,
    hero=OwnHero(DRAFT | ALIVE),
    price=Row(Price, "Item"),
    quality=Choice("Quality", masterwork.QUALITIES, required=False),
)
def buy(play: Play, hero: Character, price: Price, quality: str) -> None:
    good, coinage = of_quality(play, price.good, quality, fitted=True), coinage_in(play)
    paid, budget = coinage.price(good.price), hero.rules.budget(hero)
    if hero.state != Character.State.DRAFT:
        stock.pay(play, hero.holder, good.price, f"Bought {good.name}")
    elif not budget:
        raise RefusalError(f"Roll what {hero} has to spend first.")
    elif (over := hero.holder.worth() + good.price - budget) > 0 and good.price:
        play.warn(f"{good.name} would put {hero} {coinage.words(over)} over the {coinage.words(budget)}.")
    _receive(play, hero, good)
    text = f"{hero} bought {so_many(good.name, good.bundle)} ({paid})."
    play.tell(EVERYONE, "wealth", text, about=[hero], routine=True)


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
    goods = {price.name: price.good for price in Price.objects.filter(campaign=play.campaign)}
    left, missing, suited = hero.rules.budget(hero), [], False
    for name in [name for name, bundles in kit.goods for _ in range(bundles)]:
        if name in goods and goods[name].covers == BODY and (suited or hero.rules.objects_to(hero, goods[name])):
            continue  # a kit lists its suits from the best down
        if name in goods and goods[name].price <= left:
            suited = suited or goods[name].covers == BODY
            left -= goods[name].price
            _receive(play, hero, goods[name])
        else:
            missing.append(name)
    without = f", without {listed(dict.fromkeys(missing))}: this campaign's prices do not allow it" if missing else ""
    play.tell(EVERYONE, "wealth", f"{hero} took the kit “{kit.name}”{without}.", about=[hero], routine=True)


def _receive(play: Play, hero: Character, good: Good) -> None:
    """It is worn or held at once, if there is a place free for it."""
    hero.rely_on()
    taken = hero.harness().slots
    slot = next((slot for slot in slots_for(good) if slot not in taken and not hero.rules.objects_to(hero, good)), "")
    after = Harness({**taken, slot: good})
    clash = slot in (HAND, SHIELD) and after.two_handed and SHIELD in after.slots
    stock.receive(play, hero.holder, good, good.bundle, "From the shop", "" if clash or good.bundle > 1 else slot)
