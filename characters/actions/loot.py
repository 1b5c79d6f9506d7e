"""Dividing loot, wearing it, and the companions that it draws."""

from collections.abc import Iterable
from fractions import Fraction

from campaign.forms.fields import Choice, Number, Row, Rows, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, sentence
from characters.actions import creation, stock
from characters.actions.ruleset import coinage_in
from characters.forms import ALIVE, OwnHero, OwnHolder, Pile, PileOrBlank, wealth_fields
from characters.models import Character, Follower, Holder
from characters.rules import money, shares

ROWERS_SHARES = {"0": "Nothing", "1/36": "A thirty-sixth of a share", "1/2": "Half a share", "1": "A share"}


@action(
    "Divide loot",
    PLAYERS,
    holder=OwnHolder("From"),
    heroes=Rows(Character, "Among", ALIVE),
    rowers=Number("Rowers", 0, 5000, default=0),
    rowers_share=Choice("Each rower takes", ROWERS_SHARES, required=False),
    **wealth_fields(PileOrBlank),
)
def divide_loot(
    play: Play, holder: Holder, heroes: Iterable[Character], rowers: int, rowers_share: str, **amounts: int | None
) -> None:
    """With no amounts, all of it. Followers' shares leave the company's books, and what will not divide stays."""
    heroes = list(heroes)
    typed = {pile: amount for pile, amount in amounts.items() if amount is not None}
    loot = coinage_in(play).wealth(**typed) if typed else holder.wealth
    if typed and not loot:
        raise RefusalError("That is nothing to divide. Leave the amounts blank to divide all of it.")
    if not loot:
        raise RefusalError(sentence(f"{holder} has nothing to divide."))
    hirelings = Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING, takes_share=True)
    groups = [(str(each), each.count, shares.HIRELING) for each in hirelings] + [
        ("The rowers", rowers, Fraction(rowers_share or 0))
    ]
    groups = [(name, count, weight) for name, count, weight in groups if count and weight]
    weights = [shares.COMPANION if hero.patron_id else shares.HERO for hero in heroes]
    parts, left = shares.divide(loot, weights + [weight for _, count, weight in groups for _ in range(count)])
    stock.add_wealth(play, holder, -loot, "Loot, to be divided")
    stock.add_wealth(play, holder, left, "What would not divide")
    said = []
    for hero in heroes:
        part, purse = parts.pop(0), holder if hero.holder_id == holder.pk else hero.holder
        stock.add_wealth(play, purse, part, "A share of the loot")
        said.append(f"{hero}: {part}")
    for name, count, _ in groups:
        said.append(f"{name}: {parts[0]}{' each' * (count > 1)}")
        del parts[:count]
    text = "\n".join([f"{sentence(str(loot))} from {holder} was divided.", *said, f"Left over: {left}"])
    play.confirm(text.replace("was divided.", "would be divided so:", 1), "Divide it")
    play.tell(EVERYONE, "wealth", text, about=[holder, *heroes], topic="shares")


@action("Wear gold", PLAYERS, needs="ornaments", hero=OwnHero(), gold=Pile("gold", "Gold worn"))
def wear_gold(play: Play, hero: Character, gold: int) -> None:
    if gold > hero.holder.gold:
        raise RefusalError(f"{hero} has only {money.gold(hero.holder.gold)}.")
    hero.gold_to_wear = gold
    hero.save()
    play.tell(EVERYONE, "wealth", f"{hero} wears {money.gold(gold)} openly.", about=[hero], topic="shares")


@action(
    "Attract a companion",
    PLAYERS,
    needs="companions",
    then="hero",
    hero=OwnHero(),
    name=Words("Name", 60, required=False),
)
def attract_companion(play: Play, hero: Character, name: str) -> Character:
    _check_room(play, hero)
    companion = creation.new_hero(play, name, "", None, everything=True)
    companion.player = hero.player
    _bind(play, companion, hero)
    return companion


@action(
    "Follow another hero",
    REFEREES,
    needs="companions",
    companion=Row(Character, "Who", ALIVE),
    hero=Row(Character, "Follows", ALIVE),
)
def follow_hero(play: Play, companion: Character, hero: Character) -> None:
    """For a companion whose patron is gone, or has come back."""
    if companion == hero:
        raise RefusalError(f"{hero} must follow someone else.")
    if companion.patron_id == hero.pk:
        raise RefusalError(f"{companion} already follows {hero}.")
    if companion.companions.filter(ALIVE).exists():
        raise RefusalError(f"{companion} has companions, and so cannot be one.")
    _check_room(play, hero)
    _bind(play, companion, hero)


def _check_room(play: Play, hero: Character) -> None:
    if hero.patron_id:
        raise RefusalError(f"{hero} is a companion, and has none of their own.")
    has = hero.companions.filter(ALIVE).count()
    limit = hero.rules.companion_limit(hero.gold_worn, hero.holder.worth())
    if has >= limit:
        play.warn(f"{hero} has wealth enough for {counted(limit, 'companion')}, and has {has}.")


def _bind(play: Play, companion: Character, hero: Character) -> None:
    hero.rely_on()
    companion.patron = hero
    companion.save()
    play.tell(
        EVERYONE, "hero", f"{companion} follows {hero}, for half a share.", about=[hero, companion], topic="shares"
    )
