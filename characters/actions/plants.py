"""Finding the plants that ward, and keeping them."""

from dataclasses import replace

from django.db.models import Q

from campaign.actions.clock import before_time_passes, move_clock
from campaign.forms.fields import Flag, Number, Row
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, lowered, sentence
from characters.actions import stock
from characters.actions.seats import voice_of
from characters.forms import ALIVE, OwnItem
from characters.models import Character, Item, Ward
from characters.rules import wards
from characters.rules.goods import Good


@action(
    "Search for a plant",
    REFEREES,
    needs="magic",
    hero=Row(Character, "Who searches", ALIVE),
    plant=Row(Ward, "For", Q(plant=True) & ~Q(thing="")),
    chances=Number("Chance in 6", 1, 6, default=2),
    hours=Number("Hours", 0, wards.LONGEST_SEARCH, default=6),
    grows_well=Flag("It grows well here"),
)
def search_for_plant(play: Play, hero: Character, plant: Ward, chances: int, hours: int, grows_well: bool) -> None:
    if hours:
        before_time_passes(play)
    name = plant.thing.lower()
    doses = wards.doses_found(play.dice, name, chances, grows_well, voice_of(play, hero).uid)
    text = f"{hero} spent {counted(hours, 'hour')} looking for {name}" if hours else f"{hero} looked for {name}"
    if doses:
        withers = play.game.day + wards.FRESH_DAYS
        stock.receive(play, hero.holder, Good(plant.thing, withers=withers), doses, "Picked")
        text += f", and found {counted(doses, 'dose')}, fresh until day {withers}."
    else:
        text += ", and found none."
    play.tell(EVERYONE, "magic", text, about=[hero], topic="wards")
    if hours:
        move_clock(play, minutes=60 * hours)


@action("Prepare a plant", PLAYERS, needs="magic", item=OwnItem())
def prepare_plant(play: Play, item: Item) -> None:
    """Dried, pickled or made into a salve, it no longer withers."""
    if not item.withers:
        raise RefusalError(f"{item} will keep as it is.")
    holder, quantity = item.holder, item.quantity
    stock.add_goods(holder, replace(stock.take_goods(item, quantity), withers=0), quantity)
    text = f"The {lowered(item.name)} of {holder} was prepared, and will keep."
    play.tell(EVERYONE, "gear", text, about=[holder], topic="wards", routine=True)


def wither(play: Play) -> None:
    if not play.campaign.ruleset.offers("magic"):
        return
    for item in Item.objects.filter(campaign=play.campaign, withers__range=(1, play.game.day)).select_related("holder"):
        stock.part_with(play, item, item.quantity, "Withered")
        text = sentence(f"{item.holder}'s {lowered(item.name)} withered.")
        play.tell(EVERYONE, "gear", text, about=[item.holder], topic="wards")
