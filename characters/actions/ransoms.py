"""Captives, ours and theirs."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, sentence, some
from characters.actions import health, prices, stock
from characters.actions.holdings import require_in_play
from characters.actions.notebook import enter_in_notebook
from characters.actions.renown import noise_abroad
from characters.actions.ruleset import coinage_in
from characters.forms import ALIVE, Amount, AmountOrBlank, OwnHolder, OwnItem, Pile, PileOrBlank, wealth_fields
from characters.models import Acquaintance, Captive, Character, Holder, Item, Payment
from characters.rules import money, ransom, renown
from characters.rules.advancement import MOST_HD
from characters.rules.goods import Good, cost

HELD = Q(state=Captive.State.HELD)


def _worth_fields(pile: type[Pile] = Pile) -> dict[str, Any]:
    return {"gold_worn": pile("gold", "Gold worn"), "rank": Choice("Rank", ransom.RANKS, required=False)}


def _secret_fields() -> dict[str, Any]:
    return {
        "hd": Number("HD", 1, MOST_HD, default=1),
        "royal": Flag("Of royal descent"),
        "secret": Words("Secret note", 500, required=False),
        **_worth_fields(),
    }


@action(
    "Take a captive",
    REFEREES,
    name=Words("Name", 60),
    claims=Words("Claims to be", 200, required=False),
    other_side=Words("Who would pay", required=False),
    **_secret_fields(),
)
def take_captive(play: Play, **facts: Any) -> Captive:
    captive = Captive(campaign=play.campaign, day=play.game.day, **facts)
    is_one_of_a_mob = captive.name[-1].isdecimal()  # such as Pirate 3
    page = None if is_one_of_a_mob else enter_in_notebook(play, captive.name)
    if isinstance(page, Acquaintance):
        _as_prepared(play, captive, page)
    captive.save()
    claims = f", who claims to be {captive.claims.rstrip('.')}" if captive.claims else ""
    _tell(play, captive, f"The company took a captive: {captive}{claims}.", kind="captured", what=captive.claims)
    _appraise(play, captive)
    return captive


@action("Correct a captive's worth", REFEREES, needs="worth", captive=Row(Captive, "Captive"), **_secret_fields())
def reappraise(play: Play, captive: Captive, **facts: Any) -> None:
    for name, value in facts.items():
        setattr(captive, name, value)
    captive.save()
    _appraise(play, captive)


@action(
    "Lose a hero to captors",
    REFEREES,
    hero=Row(Character, "Hero", ALIVE),
    other_side=Words("Held by"),
    **_worth_fields(PileOrBlank),
)
def capture_hero(play: Play, hero: Character, **facts: Any) -> None:
    if held := hero.captivities.filter(HELD).first():
        raise RefusalError(f"{hero} is already held by {held.other_side}.")
    hero.rely_on()
    if facts.get("gold_worn") is None:
        facts["gold_worn"] = hero.gold_worn
    captive = Captive(campaign=play.campaign, day=play.game.day, hero=hero, name=hero.name, **facts)
    captive.hd = hero.hd
    captive.royal = "royal" in hero.traits
    captive.save()
    _tell(play, captive, f"{hero} was taken captive by {captive.other_side}.", kind="taken", what=captive.other_side)
    _appraise(play, captive)


@action(
    "Name a ransom",
    PLAYERS,
    captive=Row(Captive, "Captive"),
    stage=Choice("Stage", ["asked", "agreed"]),
    amount=Amount("Ransom", great=True, required=True),
)
def name_ransom(play: Play, captive: Captive, stage: str, amount: int) -> None:
    _require_standing(captive)
    setattr(captive, stage, amount)
    captive.save()
    price = coinage_in(play).great(amount)
    kind = "ransom agreed" if stage == "agreed" else ""
    _tell(play, captive, f"The ransom {stage} for {captive}: {price}.", kind=kind, what=price)


@action(
    "Record a ransom payment",
    PLAYERS,
    captive=Row(Captive, "Captive"),
    holder=OwnHolder(),
    goods=Words("Goods received", required=False),
    item=OwnItem("Goods paid", required=False),
    quantity=Number("How many", 1, 100_000, default=1),
    value=AmountOrBlank("Worth of each"),
    **wealth_fields(),
)
def pay_ransom(
    play: Play,
    captive: Captive,
    holder: Holder,
    goods: str,
    item: Item | None,
    quantity: int,
    value: int | None,
    **amounts: int,
) -> None:
    """For a captive of ours it comes into `holder`; for a captured hero it goes out. An item is its owner's payment."""
    _require_standing(captive)
    wealth, outgoing = coinage_in(play).wealth(**amounts), captive.hero is not None
    if (goods and outgoing) or (item and not outgoing):
        raise RefusalError("Those goods are going the wrong way for this ransom.")
    if not (wealth or item or goods):
        raise RefusalError("Say what was paid, in money or in goods.")
    captive.rely_on()
    why, was_owed = f"The ransom of {captive}", captive.owed
    facts = {"campaign": play.campaign, "captive": captive, "day": play.game.day}
    payments = {holder: Payment(holder=holder.name, **facts, **amounts)} if wealth or goods else {}
    stock.add_wealth(play, holder, -wealth if outgoing else wealth, why)
    if item:
        require_in_play(item)
        payment = payments.setdefault(item.holder, Payment(holder=item.holder.name, **facts))
        _add_goods(play, payment, stock.part_with(play, item, quantity, why), quantity, value)
    elif goods:
        goods, quantity = prices.counted_name(play, goods, quantity)
        good = stock.valued_good(play, goods, value)
        _add_goods(play, payments[holder], good, quantity, value)
        stock.receive(play, holder, good, quantity, why)
    for payment in payments.values():
        payment.save()
    verb = "paid" if outgoing else "received"
    deeds = listed(f"{who} {verb} {_in_words(play, payment)}" for who, payment in payments.items())
    text = sentence(f"{deeds} for {captive}.") + _balance(play, captive)
    is_in_full = captive.agreed is not None and not captive.owed
    paid = listed(_in_words(play, payment) for payment in payments.values())
    _tell(play, captive, text, *payments, kind="ransom paid", what=paid, how="in full" if is_in_full else "")
    if was_owed:
        _let_it_be_known(play, captive)


@action("Receive a ransom in full", PLAYERS, captive=Row(Captive, "Captive", Q(hero=None)), holder=OwnHolder())
def settle_ransom(play: Play, captive: Captive, holder: Holder) -> None:
    """In cattle as far as it will go, where the game has them."""
    _require_standing(captive)
    if not (owed := captive.owed):
        raise RefusalError("Agree a ransom first." if captive.agreed is None else f"Nothing is owed for {captive}.")
    cattle, silver = divmod(owed, money.COW) if "cattle" in coinage_in(play).piles else (0, owed)
    pay_ransom(play, captive, holder, "", None, 1, None, cattle=cattle, gold=0, silver=silver)


@action(
    "End a captivity",
    PLAYERS,
    captive=Row(Captive, "Captive", HELD),
    fate=Choice("Fate", ["released", "escaped", "died"]),
)
def end_captivity(play: Play, captive: Captive, fate: str) -> None:
    if not play.member.is_referee and (captive.hero or fate != "released"):
        raise PermissionDenied("That is for the referee to say.")
    if captive.hero and fate == Captive.State.DIED and captive.hero.state == Character.State.ALIVE:
        health.settle_fate(play, captive.hero, Character.State.DEAD, f"a captive of {captive.other_side}.")
        return
    if fate == Captive.State.RELEASED and not captive.hero and (captive.agreed is None or captive.owed):
        play.confirm(f"{captive}'s ransom is not paid.", "Release anyway")
    captive.state = fate
    captive.save()
    deed = {"released": "was released", "escaped": "escaped", "died": "died in captivity"}[fate]
    _tell(play, captive, f"{captive} {deed}.", kind="captivity ended", how=fate)
    _let_it_be_known(play, captive)


def _let_it_be_known(play: Play, captive: Captive) -> None:
    """Once it is over. One who was freed on their word has yet to be paid for."""
    named = f"{captive.other_side}, {captive.name}"
    is_settled = captive.state == Captive.State.RELEASED and not captive.owed
    if is_settled and captive.received:
        noise_abroad(play, renown.RANSOM, f"the ransom of {captive}", named)
    elif is_settled and not captive.hero:
        noise_abroad(play, renown.MERCY, f"that {captive} was freed for nothing", named)
    elif captive.state == Captive.State.DIED and not captive.hero:
        noise_abroad(play, renown.KILLING, f"that {captive} died a captive", named)


def _as_prepared(play: Play, captive: Captive, page: Acquaintance) -> None:
    if page.hd and captive.hd == 1:  # as a blank box gives
        captive.hd = page.hd
    if page.ransom is not None:
        captive.secret = f"The ransom that you prepared: {coinage_in(play).great(page.ransom)}. {captive.secret}"[:500]
        captive.secret = captive.secret.strip()


def _require_standing(captive: Captive) -> None:
    if not captive.ransom_stands:
        raise RefusalError(f"{captive} {captive.state}, so there is no ransom to pay.")


def _add_goods(play: Play, payment: Payment, good: Good, quantity: int, value: int | None) -> None:
    payment.goods = some(good.name, quantity)
    payment.goods_value = cost(prices.at_worth(good, value), quantity)
    if value is None and not payment.goods_value:
        raise RefusalError(f"Say what each of “{good.name}” is taken to be worth.")


def _in_words(play: Play, payment: Payment) -> str:
    parts = payment.wealth.parts()
    if payment.goods:
        parts.append(f"{payment.goods} ({coinage_in(play).words(payment.goods_value)})")
    return listed(parts)


def _balance(play: Play, captive: Captive) -> str:
    if captive.agreed is None:
        return ""
    if (too_much := captive.received - captive.agreed) > 0:
        play.confirm(f"That is {coinage_in(play).great(too_much)} more than was agreed.")
    return f" Still owed: {coinage_in(play).great(owed)}." if (owed := captive.owed) else " The ransom is paid."


def _appraise(play: Play, captive: Captive) -> None:
    if play.campaign.ruleset.offers("worth"):
        items = ransom.worth(captive.hd, captive.gold_worn, captive.royal, captive.rank)
        text = (
            f"{captive} is worth {money.cattle(net(items))}: {listed(f'{value} for {name}' for name, value in items)}."
        )
        play.tell(EVERYONE if captive.hero else REFEREE, "ransom", text, about=[captive], topic="ransom")
    if captive.secret:
        play.tell(REFEREE, "note", captive.secret, about=[captive])


def _tell(play: Play, captive: Captive, text: str, *holders: Holder, kind: str = "", **facts: str) -> None:
    did = Deed.of(captive.hero, kind, whom=captive.name, thread=captive.uid, **facts) if kind else None
    play.tell(EVERYONE, "ransom", text, about=[captive, captive.hero, *holders], topic="ransom", did=did)
