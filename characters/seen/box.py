"""What the box makes of words about heroes and treasure."""

import re
from collections.abc import Iterator, Sequence

from campaign.rules.box import LIKELY, POSSIBLE, SURE, Proposal, fit
from campaign.rules.finders import WRITTEN_DICE
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, quoted, signed
from campaign.seen.seat import Seat
from characters.models import Character, Holder, Price
from characters.models.price_names import price_called
from characters.rules.box import HpChange, Trial, read_hp_change, read_trial, without_the_name
from characters.rules.names import is_called
from characters.rules.rulesets import HERO_RULES
from characters.rules.saves import MOST_TEST_DICE, USUAL_TEST_DICE
from characters.rules.trade import read_lot
from characters.seen.company import own_heroes


def heroes(seat: Seat, words: str) -> Iterator[Proposal]:
    mine = own_heroes(seat)
    for hero in mine:
        for rest in without_the_name(hero.name, words):
            yield from _for_a_hero(seat, hero, rest)
    if seat.is_referee:
        yield from _for_everyone(seat, re.sub(r"^(?:all|everyone|party)[:,]? ", "", words, flags=re.I))
        yield from _awards(seat, words, mine)
    else:  # a player need not name their own
        yield from (proposal for hero in mine for proposal in _for_a_hero(seat, hero, words))


def secret_rolls(seat: Seat, words: str) -> Iterator[Proposal]:
    for name in ("Reaction", "Morale") if seat.is_referee else ():
        if (rank := fit(name, words)) is not None:
            yield Proposal(f"Roll {name}", rank, f"roll-{name.lower()}")


def _for_a_hero(seat: Seat, hero: Character, words: str) -> Iterator[Proposal]:
    rules = HERO_RULES[seat.campaign.rules]
    if change := read_hp_change(words):
        if not rules.coinage.piles_named(change.reason.partition(" ")[0]):  # "-5 gold" is no wound
            yield _change_hp(hero, change)
    elif trial := _read_trial(seat, words):
        what, numbers = _trial(seat, trial)
        if seat.is_referee:
            called = {"heroes": hero.uid, "roll": trial.name}
            yield Proposal(f"Call for {what} from {hero}", SURE, "call-for-roll", called | numbers)
        action, name = ("roll-save", "save") if trial.name in rules.saves else ("roll-test", "stat")
        yield Proposal(f"Roll {what} for {hero}", SURE, action, {"hero": hero.uid, name: trial.name} | numbers)
    elif seat.is_referee and (lot := _lot(seat, words)):
        yield _award(*lot, hero.holder, SURE)


def _change_hp(hero: Character, change: HpChange) -> Proposal:
    words = f"{hero} ({hero.hp} of {hero.max_hp}) {change.way}s {change.amount} HP"
    fields = {"way": change.way, "reason": change.reason}
    if change.amount.isdecimal():
        return Proposal(words, SURE, "change-hp", fields | {"hero": hero.uid, "amount": change.amount})
    return Proposal(words, SURE, "roll-hp", fields | {"heroes": hero.uid, "notation": change.amount})


def _for_everyone(seat: Seat, words: str) -> Iterator[Proposal]:
    if trial := _read_trial(seat, words):
        what, numbers = _trial(seat, trial)
        called = {"everyone": "on", "roll": trial.name}
        yield Proposal(f"Call for {what} from everyone there", LIKELY, "call-for-roll", called | numbers)


def _read_trial(seat: Seat, words: str) -> Trial | None:
    rules = HERO_RULES[seat.campaign.rules]
    trial = read_trial(words, [*rules.saves, *rules.tested])
    has_no_dice = (
        trial and trial.name in rules.tested and trial.number is not None and not 0 < trial.number <= MOST_TEST_DICE
    )
    return None if has_no_dice else trial


def _trial(seat: Seat, trial: Trial) -> tuple[str, dict[str, str]]:
    """In words, and as the fields that calling for it and rolling it have in common."""
    name, purpose = trial.name.capitalize(), f" ({trial.against})" if trial.against else ""
    if trial.name in HERO_RULES[seat.campaign.rules].saves:
        at = f" at {signed(trial.number)}" if trial.number else ""
        return f"a {name} save{at}{purpose}", {"modifier": str(trial.number or 0), "against": trial.against}
    count = USUAL_TEST_DICE if trial.number is None else trial.number
    return f"a test of {name} on {count}d6{purpose}", {"count": str(count), "against": trial.against}


def _awards(seat: Seat, words: str, living: Sequence[Character]) -> Iterator[Proposal]:
    is_for_someone = any(
        re.search(r" (?:to|for) ", words) and any(without_the_name(each.name, words)) for each in living
    )
    if is_for_someone or not (lot := _lot(seat, words)):
        return
    is_counted = re.match(r"[0-9½¼]|an? ", words, re.I)
    hoard = Holder.objects.get(campaign=seat.campaign, kind=Holder.Kind.HOARD)
    yield _award(*lot, hoard, SURE if is_counted else LIKELY)
    yield from (_award(*lot, hero.holder, POSSIBLE) for hero in living)


def _award(lot: str, unlisted: list[str], holder: Holder, rank: int) -> Proposal:
    worthless = f". No price is listed for {listed(map(quoted, unlisted))}" if unlisted else ""
    return Proposal(f"Award {lot} to {holder}{worthless}", rank, "award-treasure", {"holder": holder.uid, "lot": lot})


def _lot(seat: Seat, words: str) -> tuple[str, list[str]] | None:
    """With "a tripod" as the price list has it; and what is not on that. None unless some of it is known treasure."""
    if "prices" not in seat.loaded:
        seat.loaded["prices"] = list(Price.objects.filter(campaign=seat.campaign).only("name", "key"))
    prices: list[Price] = seat.loaded["prices"]

    def is_listed(typed: str) -> bool:
        return price_called(prices, typed) is not None

    try:
        lot = read_lot(WRITTEN_DICE.sub("1", words), HERO_RULES[seat.campaign.rules].coinage, is_listed)
    except RefusalError:
        return None
    unlisted = []
    for ware in (each for each in lot.wares if each.each is None and not is_listed(each.name)):
        ending_so = [price.name for price in prices if is_called(price.name.split()[-1], ware.name)]
        if len(ending_so) == 1:
            words = re.sub(rf"\b{re.escape(ware.name)}\b", ending_so[0].lower().replace("\\", ""), words, count=1)
        else:
            unlisted.append(ware.name)
    return (words, unlisted) if lot.wealth or len(unlisted) < len(lot.wares) else None
