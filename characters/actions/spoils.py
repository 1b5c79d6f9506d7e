"""What a key promises the heroes: treasure to award, and HP to lose or regain on dice."""

import re
from collections.abc import Iterable

from campaign.forms.fields import Choice, Row, Rows, Spots, Text, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.finders import WRITTEN_DICE, plain_dice
from campaign.rules.notation import LONGEST, Sum, parse
from campaign.rules.refusal import RefusalError
from campaign.rules.spots import read_spots
from campaign.rules.words import listed, sentence, some
from characters.actions import prices, stock
from characters.actions.gains import gained
from characters.actions.health import change_hp
from characters.actions.ruleset import coinage_in
from characters.forms import ALIVE, IN_PLAY
from characters.models import Character, Haul, Holder
from characters.rules.finders import things_in
from characters.rules.goods import cost
from characters.rules.trade import Lot, read_lot


@action("Award treasure", REFEREES, holder=Row(Holder, "To", IN_PLAY), lot=Text("Treasure", 1000), spots=Spots())
def award_treasure(play: Play, holder: Holder, lot: str, spots: str = "") -> None:
    """Any amount may be dice: "2d6 gold, 1d4 spears"."""
    check_lot(play, lot)
    _remember(play, holder, lot, spots)
    found = _read(play, WRITTEN_DICE.sub(lambda dice: _rolled(play, dice[0]), lot))
    things, worth = found.wealth.parts(), found.wealth.value
    stock.add_wealth(play, holder, found.wealth, "Found")
    for ware in found.wares:
        good = stock.valued_good(play, ware.name, ware.each)
        stock.receive(play, holder, good, ware.quantity, "Found")
        things.append(some(good.name, ware.quantity))
        worth += cost(good, ware.quantity)
    did = gained(play, holder, listed(things), worth)
    play.tell(EVERYONE, "wealth", sentence(f"{holder} gained {did.what}."), about=[holder], did=did)


def check_lot(play: Play, lot: str) -> None:
    """Refuse one that could not be awarded, before any die is asked for."""
    _read(play, WRITTEN_DICE.sub(_stand_in, lot))


def _remember(play: Play, holder: Holder, lot: str, spots: str) -> None:
    """A spot may be followed by "=" and its thing, which is left where it lies if the lot has lost it."""
    awarded = {"", *things_in(lot)}
    offered = (written.partition("=") for written in spots.split())
    taken = [spot for spot, _, thing in offered if read_spots(spot) == [spot] and thing in awarded]
    if earlier := Haul.objects.filter(campaign=play.campaign, spot__in=taken).first():
        play.confirm(f"“{lot}” was taken on day {earlier.day}.", f"Award it again, to {holder}")
    Haul.objects.bulk_create(Haul(campaign=play.campaign, spot=spot, day=play.game.day) for spot in taken)


def _read(play: Play, text: str) -> Lot:
    lot = read_lot(text, coinage_in(play), lambda name: prices.typed_price(play, name))
    if not (lot.wealth or lot.wares):
        raise RefusalError("That is nothing to award.")
    return lot


def _stand_in(dice: re.Match[str]) -> str:
    parse(plain_dice(dice[0]) or dice[0])
    return "1"


def _rolled(play: Play, dice: str) -> str:
    """A hoard that the key lists is never empty."""
    return str(max(parse(plain_dice(dice)).roll(play.dice, "How much").total, 1))


@action(
    "Lose or regain HP on dice",
    REFEREES,
    heroes=Rows(Character, "Heroes", ALIVE),
    way=Choice("Way", ["lose", "regain"]),
    notation=Words("Dice", LONGEST),
    reason=Words("Cause", required=False),
)
def roll_hp(play: Play, heroes: Iterable[Character], way: str, notation: str, reason: str) -> None:
    """Each hero has a roll of their own. Armour takes nothing off it."""
    parsed = parse(notation)
    if not isinstance(parsed, Sum):
        raise RefusalError(f"“{notation}” is a chance, and not a number of HP.")
    for hero in heroes:
        amount = parsed.roll(play.dice, f"{hero}: HP to {way}").total
        if amount < 1:
            play.tell(EVERYONE, "wound", f"{hero} had no HP to {way}: {parsed.text} came to {amount}.", about=[hero])
            continue
        try:
            change_hp(play, hero, way, amount, reason)
        except RefusalError as no_change:  # one hero who is unhurt must not stop the others' healing
            play.tell(EVERYONE, "wound", str(no_change), about=[hero])
