"""Wearing, giving, gaining and losing things."""

from dataclasses import replace

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import lowered, sentence, some
from characters.actions import prices, stock
from characters.actions.gains import gained
from characters.actions.ruleset import coinage_in
from characters.forms import IN_PLAY, AmountOrBlank, OwnHolder, OwnItem, wealth_fields
from characters.models import Character, Holder, Item
from characters.rules import masterwork
from characters.rules.armour import BODY, HAND, SHIELD, Harness, Location, slots_for
from characters.rules.goods import Good, cost

MOST = 100_000


def _hero_of(holder: Holder) -> Character | None:
    return holder.character if holder.kind == Holder.Kind.HERO else None


def require_in_play(item: Item) -> None:
    hero = _hero_of(item.holder)
    if hero and hero.state == Character.State.DRAFT:
        raise RefusalError(f"{hero} is still being made. Put it back in the shop instead.")


def of_quality(play: Play, good: Good, quality: str, fitted: bool) -> Good:
    if quality and not play.campaign.ruleset.offers("masterwork"):
        raise RefusalError("This game has no such grades of gear.")
    return masterwork.made_well(good, quality, fitted) if quality else good


@action("Wear or wield", PLAYERS, item=OwnItem(), slot=Choice("Where", [*Location, BODY, HAND, SHIELD]))
def equip(play: Play, item: Item, slot: str) -> None:
    hero = _hero_of(item.holder)
    if not hero or slot not in slots_for(item.good) or item.slot == slot:
        raise RefusalError(f"{item} cannot go there.")
    after = Harness({**hero.harness().slots, slot: item.good}, hero.wounds)
    if slot == SHIELD and after.shield_arm_lost:
        raise RefusalError(f"{hero}'s left arm is {hero.wounds[Location.LEFT_ARM]}, and cannot bear a shield.")
    if slot == HAND and after.weapon_idle:
        play.confirm(f"{after.weapon_idle}, so {hero} cannot fight with the {lowered(item.name)}.")
    elif slot in (HAND, SHIELD) and after.shield_idle:
        play.confirm(f"{after.shield_idle}, so the shield will give no armour.")
    if doubt := hero.rules.objects_to(hero, item.good):
        play.confirm(doubt)
    if replaced := item.holder.items.filter(slot=slot).exclude(relic="").first():
        stock.require_free(play, replaced)
    stock.place(item, slot)
    deed = f"took up the {lowered(item.name)}" if slot in (HAND, SHIELD) else f"put on the {lowered(item.name)}"
    side = f" ({Location(slot).words})" if "_" in slot else ""
    play.tell(EVERYONE, "gear", f"{hero} {deed}{side}.", about=[hero], routine=True)


@action("Put away", PLAYERS, item=OwnItem())
def unequip(play: Play, item: Item) -> None:
    if not item.slot:
        raise RefusalError(f"{item} is already put away.")
    stock.require_free(play, item)
    stock.stow(item)
    play.tell(EVERYONE, "gear", f"{item.holder} put away the {lowered(item.name)}.", routine=True)


@action(
    "Give an item",
    PLAYERS,
    item=OwnItem(),
    to=Row(Holder, "To", IN_PLAY),
    quantity=Number("How many", 1, MOST, required=False),
)
def give_item(play: Play, item: Item, to: Holder, quantity: int | None) -> None:
    require_in_play(item)
    giver, quantity = item.holder, quantity or item.quantity
    if to == giver:
        raise RefusalError(f"{sentence(giver.name)} already has it.")
    stock.receive(play, to, stock.part_with(play, item, quantity, f"Given to {to}"), quantity, f"From {giver}")
    text = sentence(f"{some(item.name, quantity)} passed from {giver} to {to}.")
    play.tell(EVERYONE, "wealth", text, about=[giver, to])


@action("Drop an item", PLAYERS, item=OwnItem(), quantity=Number("How many", 1, MOST, required=False))
def drop_item(play: Play, item: Item, quantity: int | None) -> None:
    require_in_play(item)
    quantity = quantity or item.quantity
    stock.part_with(play, item, quantity, "Used or dropped")
    text = f"{item.holder} parted with {some(item.name, quantity)}."
    play.tell(EVERYONE, "wealth", sentence(text), about=[item.holder], routine=True)


@action(
    "Rename or annotate an item",
    PLAYERS,
    item=OwnItem(),
    name=Words("Name"),
    note=Words("Note", 120, required=False),
)
def describe_item(play: Play, item: Item, name: str, note: str) -> None:
    """Rules go on knowing it by the name that it had first."""
    require_in_play(item)
    if (name, note) == (item.name, item.note):
        raise RefusalError("That is what it says already.")
    if name != item.name and prices.means_cattle(play, name):
        raise RefusalError(f"“{name}” would be counted as cattle. Choose another name.")
    text = f"{item.name} is now called {name}." if name != item.name else f"The note on {name} was changed."
    if name != item.name:
        item.like = item.like or item.name
    item.name, item.note = name, note
    item.save()
    play.tell(EVERYONE, "gear", text, about=[item.holder], routine=True)


@action(
    "Gain an item",
    PLAYERS,
    holder=OwnHolder(),
    name=Words("What"),
    quantity=Number("How many", 1, MOST, default=1),
    value=AmountOrBlank("Worth of each"),
    magic=Flag("Magical"),
    quality=Choice("Quality", masterwork.QUALITIES, required=False),
)
def gain_item(
    play: Play, holder: Holder, name: str, quantity: int, value: int | None, magic: bool, quality: str
) -> None:
    """A name on the price list brings that thing's numbers with it."""
    name, quantity = prices.counted_name(play, name, quantity)
    good = stock.valued_good(play, name, value)
    good = replace(good, traits=", ".join(filter(None, [good.traits, "magic"]))) if magic else good
    good = of_quality(play, good, quality, fitted=False)
    stock.receive(play, holder, good, quantity, "Found or given")
    did = gained(play, holder, some(good.name, quantity), cost(good, quantity))
    play.tell(EVERYONE, "wealth", sentence(f"{holder} gained {did.what}."), about=[holder], did=did)


@action(
    "Gain, spend or give wealth",
    PLAYERS,
    holder=OwnHolder(),
    way=Choice("Way", ["gain", "spend", "give"]),
    to=Row(Holder, "To", IN_PLAY, required=False),
    reason=Words("For", 120, required=False),
    **wealth_fields(),
)
def move_wealth(play: Play, holder: Holder, way: str, to: Holder | None, reason: str, **amounts: int) -> None:
    wealth = coinage_in(play).wealth(**amounts)
    if not wealth:
        raise RefusalError("Say how much.")
    receiver = to if way == "give" else None
    if way == "give" and receiver in (None, holder):
        raise RefusalError("Choose someone else to give it to.")
    why = reason or (f"Given to {receiver}" if receiver else "Gained" if way == "gain" else "Spent")
    stock.add_wealth(play, holder, wealth if way == "gain" else -wealth, why)
    if receiver:
        stock.add_wealth(play, receiver, wealth, reason or f"From {holder}")
    deed = f"gave {wealth} to {receiver}" if receiver else f"{'gained' if way == 'gain' else 'spent'} {wealth}"
    text = sentence(f"{holder} {deed}{f' ({reason})' if reason else ''}.")
    did = gained(play, holder, str(wealth), wealth.value, how=reason) if way == "gain" else None
    play.tell(EVERYONE, "wealth", text, about=[holder, receiver], did=did)
