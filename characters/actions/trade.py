"""Barter, gifts, debts, wagers and the smith."""

from dataclasses import replace
from fractions import Fraction

from django.db.models import Q

from campaign.forms.fields import Choice, Number, Row, Text, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed, sentence, so_many
from characters.actions import stock
from characters.actions.ruleset import coinage_in
from characters.forms import IN_PLAY, OwnHolder
from characters.models import Boast, Debt, Holder
from characters.models.boasts import WAGERED
from characters.rules import money, trade
from characters.rules.goods import Good, cost

Goods = list[tuple[Good, int]]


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
    ours, theirs = trade.read_lot(give, coinage_in(play)), trade.read_lot(get, coinage_in(play))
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
        sides.append(_standing(play, debt))
    play.confirm("\n".join([f"The terms with {debt}", *sides]), "Strike the bargain")
    text = " ".join([sentence(f"{holder} dealt with {debt}."), *sides])
    play.tell(EVERYONE, "wealth", text, about=[holder], topic="barter")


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
    lot, why = trade.read_lot(stake, coinage_in(play)), f"The wager on {boast.speaker}'s boast"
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
    ingot, why = trade.YIELDS[thing][0], f"Smithing {so_many(thing, count)}"
    needed = trade.metal_for(thing, count) - holder.offcuts.get(ingot, 0)
    ingots = max(-(-needed // trade.INGOT), 0)
    if ingots:
        _take(play, holder, trade.Lot(wares=(trade.Ware(ingot, ingots),)), why)
    holder.offcuts = {
        name: left for name, left in {**holder.offcuts, ingot: ingots * trade.INGOT - needed}.items() if left
    }
    holder.save()
    stock.receive(play, holder, stock.valued_good(play, thing), count, why)
    used = money.figure(trade.metal_for(thing, count), trade.INGOT)
    play.tell(
        EVERYONE,
        "wealth",
        f"{so_many(thing, count)} was made for {holder}, from {used} {ingot.lower()}.",
        about=[holder],
        topic="barter",
    )


def _take(play: Play, holder: Holder, lot: trade.Lot, why: str) -> Goods:
    """What is carried goes before what is worn."""
    stock.add_wealth(play, holder, -lot.wealth, why)
    taken = []
    for ware in lot.wares:
        items = [item for item in holder.items.order_by("slot", "pk") if stock.is_called(item.name, ware.name)]
        if (has := sum(item.quantity for item in items)) < ware.quantity:
            raise RefusalError(sentence(f"{holder} has {has or 'none'} of “{ware.name}”, not {ware.quantity}."))
        left = ware.quantity
        for item in items:
            if count := min(left, item.quantity):
                good, left = stock.part_with(play, item, count, why), left - count
                taken.append((good if ware.each is None else replace(good, price=ware.each * good.bundle), count))
    return taken


def _wares(play: Play, lot: trade.Lot) -> Goods:
    goods = [(stock.valued_good(play, ware.name, ware.each or 0), ware) for ware in lot.wares]
    if unknown := [ware.name for good, ware in goods if good == Good(ware.name) and ware.each is None]:
        example = f"{unknown[0]} at {coinage_in(play).words(2 * coinage_in(play).unit)}"
        raise RefusalError(f"“{unknown[0]}” is not on the price list. Say what each is worth: {example}.")
    return [(good, ware.quantity) for good, ware in goods]


def _put(play: Play, holder: Holder, lot: trade.Lot, goods: Goods, why: str) -> None:
    stock.add_wealth(play, holder, lot.wealth, why)
    for good, count in goods:
        stock.receive(play, holder, good, count, why)


def _worth(lot: trade.Lot, goods: Goods, prices: int) -> int:
    """Local prices move what the list says, and not what was agreed."""
    agreed = [ware.name for ware in lot.wares if ware.each is not None]
    rates = (100 if any(stock.is_called(good.name, name) for name in agreed) else prices for good, _ in goods)
    return lot.wealth.value + round(
        sum(Fraction(cost(good, count) * rate, 100) for (good, count), rate in zip(goods, rates, strict=True))
    )


def _words(lot: trade.Lot, goods: Goods) -> str:
    return listed([*lot.wealth.parts(), *(so_many(good.name, count) for good, count in goods)])


def _standing(play: Play, debt: Debt) -> str:
    if not debt.owed_to_us:
        return "They are square."
    return (
        f"{debt} owes {coinage_in(play).words(debt.size)}."
        if debt.owed_to_us > 0
        else f"The company owes {coinage_in(play).words(debt.size)}."
    )
