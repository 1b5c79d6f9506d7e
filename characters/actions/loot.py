"""Dividing loot, wearing it, and the companions that it draws."""

from collections.abc import Iterable
from fractions import Fraction

from campaign.forms.fields import Choice, Number, Rows, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, sentence
from characters.actions import creation, stock
from characters.actions.ruleset import coinage_in
from characters.forms import ALIVE, OwnHero, OwnHolder, Pile, wealth_fields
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
    **wealth_fields(),
)
def divide_loot(
    play: Play, holder: Holder, heroes: Iterable[Character], rowers: int, rowers_share: str, **amounts: int
) -> None:
    """With no amounts, all of it. Followers' shares leave the company's books, and what will not divide stays."""
    loot, heroes = coinage_in(play).wealth(**amounts) or holder.wealth, list(heroes)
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
    has, limit = hero.companions.filter(ALIVE).count(), hero.rules.companion_limit(hero.gold_worn, hero.holder.worth())
    if hero.patron_id:
        raise RefusalError(f"{hero} is a companion, and has none of their own.")
    if has >= limit:
        play.warn(f"{hero} has wealth enough for {counted(limit, 'companion')}, and has {has}.")
    companion = creation.new_hero(play, name, "", None, everything=True)
    companion.patron, companion.player = hero, hero.player
    companion.save()
    play.tell(
        EVERYONE, "hero", f"{companion} follows {hero}, for half a share.", about=[hero, companion], topic="shares"
    )
    return companion
