"""Barter, gifts, debts, wagers and the smith."""

from fractions import Fraction

from django.db.models import Q

from campaign.forms.fields import Choice, Number, Row, Text, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed, sentence, some
from characters.actions import stock
from characters.actions.notebook import enter_in_notebook
from characters.actions.prices import at_worth, items_called, keyed_good, means_cattle, typed_good, typed_price
from characters.actions.renown import noise_abroad
from characters.actions.ruleset import coinage_in
from characters.forms import IN_PLAY, OwnHolder
from characters.models import Boast, Debt, Holder
from characters.models.boasts import WAGERED
from characters.rules import money, renown, trade
from characters.rules.goods import COW, Good, cost

Goods = list[tuple[Good, int, bool]]  # each thing, how many, and whether its worth was agreed


@action(
    "Barter",
    PLAYERS,
    holder=OwnHolder("For the company"),
    party=Words("With"),
    give=Text("We give", 1000, required=False),
    get=Text("We get", 1000, required=False),
    prices=Number("Their prices, in per cent of the list's", 1, 1000, default=100),
    terms=Choice("The difference", {"debt": "Is owed", "gift": "Is a gift"}),
)
def barter(play: Play, holder: Holder, party: str, give: str, get: str, prices: int, terms: str) -> None:
    """With only one side it is a gift, a loan, or a debt being paid."""
    ours, theirs = _read(play, give), _read(play, get)
    if ours == theirs == trade.Lot():
        raise RefusalError("Say what is given, what is got, or both.")
    debts = Debt.objects.filter(campaign=play.campaign)
    debt = next(
        (each for each in debts if folded(each.party) == folded(party)), Debt(campaign=play.campaign, party=party)
    )
    why = f"{'A gift' if terms == 'gift' else 'Barter'}, with {debt}"
    given, got = _take(play, holder, ours, why), _wares(play, theirs)
    _put(play, holder, theirs, got, why)
    paid, had = _worth(ours, given, 100), _worth(theirs, got, prices)
    sides = [
        f"{side}: {_words(lot, goods)}, worth {coinage_in(play).words(worth)}."
        for side, lot, goods, worth in (("Given", ours, given, paid), ("Got", theirs, got, had))
        if lot != trade.Lot()
    ]
    if terms == "debt":
        debt.owed_to_us += paid - had
        debt.save()
        enter_in_notebook(play, debt.party)
        sides.append(_standing(play, debt))
    play.confirm("\n".join([f"The terms with {debt}", *sides]), "Strike the bargain")
    text = " ".join([sentence(f"{holder} dealt with {debt}."), *sides])
    play.tell(EVERYONE, "wealth", text, about=[holder], topic="barter")
    if terms == "gift" and paid - had >= coinage_in(play).unit:
        noise_abroad(play, renown.GIFT, f"a gift of {_words(ours, given)}", party)


@action("Forgive a debt", PLAYERS, debt=Row(Debt, "Debt", ~Q(owed_to_us=0)))
def forgive_debt(play: Play, debt: Debt) -> None:
    if debt.owed_to_us < 0:
        play.warn(f"It is for {debt} to forgive what the company owes.")
    play.tell(
        EVERYONE, "wealth", f"The debt of {coinage_in(play).words(debt.size)} with {debt} was forgiven.", topic="barter"
    )
    debt.owed_to_us = 0
    debt.save()


@action(
    "Settle a wager",
    PLAYERS,
    needs="boasts",
    boast=Row(Boast, "Wager", WAGERED),
    payer=OwnHolder("Paid by", required=False),
    winner=Row(Holder, "Paid to", IN_PLAY, required=False),
    stake=Text("The stake", 1000, required=False),
)
def settle_wager(play: Play, boast: Boast, payer: Holder | None, winner: Holder | None, stake: str) -> None:
    """Either side may be someone outside the company."""
    if payer and payer == winner:
        raise RefusalError("Nobody pays a wager to themselves.")
    lot, why = _read(play, stake), f"The wager on {boast.speaker}'s boast"
    goods = _take(play, payer, lot, why) if payer else _wares(play, lot)
    if winner:
        _put(play, winner, lot, goods, why)
    boast.wager_settled = True
    boast.save()
    paid = f": {_words(lot, goods)}, from {payer or 'outside'} to {winner or 'outside'}" if lot != trade.Lot() else ""
    play.tell(EVERYONE, "wealth", f"{why} was settled{paid}.", about=[boast, payer, winner])


@action(
    "Smith",
    PLAYERS,
    needs="smithing",
    holder=OwnHolder(),
    thing=Choice("Make", {name: name for name in trade.YIELDS}),
    count=Number("How many", 1, 1000, default=1),
)
def smith(play: Play, holder: Holder, thing: str, count: int) -> None:
    """What is left of an ingot is kept for next time."""
    made = keyed_good(play, thing)
    ingot = trade.YIELDS[thing][0]
    metal = keyed_good(play, ingot).name
    why = f"Smithing {some(made.name, count)}"
    needed = trade.metal_for(thing, count) - holder.offcuts.get(ingot, 0)
    ingots = max(-(-needed // trade.INGOT), 0)
    if ingots:
        _take(play, holder, trade.Lot(wares=(trade.Ware(metal, ingots),)), why)
    holder.offcuts = {
        name: left for name, left in {**holder.offcuts, ingot: ingots * trade.INGOT - needed}.items() if left
    }
    holder.save()
    stock.receive(play, holder, made, count, why)
    used = money.figure(trade.metal_for(thing, count), trade.INGOT)
    play.tell(
        EVERYONE,
        "wealth",
        f"The smith made {some(made.name, count)} for {holder}, from {used} {metal.lower()}.",
        about=[holder],
        topic="barter",
    )


def _read(play: Play, text: str) -> trade.Lot:
    return trade.read_lot(text, coinage_in(play), lambda name: typed_price(play, name))


def _take(play: Play, holder: Holder, lot: trade.Lot, why: str) -> Goods:
    stock.add_wealth(play, holder, -lot.wealth, why)
    return [
        (at_worth(good, ware.each), count, ware.each is not None)
        for ware in lot.wares
        for good, count in _take_ware(play, holder, ware, why)
    ]


def _take_ware(play: Play, holder: Holder, ware: trade.Ware, why: str) -> list[tuple[Good, int]]:
    """What is carried goes before what is worn."""
    items = items_called(play, holder, ware.name)
    if not items and means_cattle(play, ware.name):
        stock.add_wealth(play, holder, money.Wealth(-ware.quantity), why)
        return [(keyed_good(play, COW), ware.quantity)]
    if (has := sum(item.quantity for item in items)) < ware.quantity:
        raise RefusalError(sentence(f"{holder} has {has or 'none'} of “{ware.name}”, not {ware.quantity}."))
    taken = []
    left = ware.quantity
    for item in items:
        if count := min(left, item.quantity):
            taken.append((stock.part_with(play, item, count, why), count))
            left -= count
    return taken


def _wares(play: Play, lot: trade.Lot) -> Goods:
    goods = []
    for ware in lot.wares:
        good = typed_good(play, ware.name)
        if not good and ware.each is None:
            example = f"{ware.name} at {coinage_in(play).words(2 * coinage_in(play).unit)}"
            raise RefusalError(f"“{ware.name}” is not on the price list. Say what each is worth: {example}.")
        goods.append((at_worth(good or Good(ware.name), ware.each), ware.quantity, ware.each is not None))
    return goods


def _put(play: Play, holder: Holder, lot: trade.Lot, goods: Goods, why: str) -> None:
    stock.add_wealth(play, holder, lot.wealth, why)
    for good, count, _ in goods:
        stock.receive(play, holder, good, count, why)


def _worth(lot: trade.Lot, goods: Goods, prices: int) -> int:
    """Local prices move what the list says, and not what was agreed."""
    worths = (Fraction(cost(good, count) * (100 if agreed else prices), 100) for good, count, agreed in goods)
    return lot.wealth.value + round(sum(worths))


def _words(lot: trade.Lot, goods: Goods) -> str:
    return listed([*lot.wealth.parts(), *(some(good.name, count) for good, count, _ in goods)])


def _standing(play: Play, debt: Debt) -> str:
    if not debt.owed_to_us:
        return "They are square."
    return (
        f"{debt} owes {coinage_in(play).words(debt.size)}."
        if debt.owed_to_us > 0
        else f"The company owes {coinage_in(play).words(debt.size)}."
    )
