"""For a game with classes and levels."""

import re
from dataclasses import replace

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, Check
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, counted, folded
from characters.actions import health, stock
from characters.actions.creation import count_roll
from characters.actions.seats import voice_of
from characters.forms import ALIVE, DRAFT, Amount, OwnHero, OwnItem
from characters.models import Advance, Character, Holder, Item
from characters.rules import classes, masterwork, mortality
from characters.rules.rulesets.tyche import Tyche, calling_of

RULES = Tyche()
PROFICIENCIES = {"healing": "healer", "riding": "rider", "navigation": "navigator"}  # those that take effect


@action(
    "Choose a class", PLAYERS, needs="classes", hero=OwnHero(DRAFT), calling=Choice("Class", classes.CLASSES.keys())
)
def choose_class(play: Play, hero: Character, calling: str) -> None:
    RULES.set_class(hero, calling)
    hero.save()
    play.tell(EVERYONE, "hero", f"{hero} is to be {an(calling)}.", routine=True)


@action("Roll abilities", PLAYERS, needs="classes", hero=OwnHero(DRAFT))
def roll_abilities(play: Play, hero: Character) -> None:
    how, hero.stats = count_roll(hero, "abilities") or "rolled", {}
    told = RULES.roll_first(play.dice, hero)
    hero.save()
    play.tell(EVERYONE, "hero", f"{hero} {how} {told}.", routine=True)


@action(
    "Swap two abilities",
    PLAYERS,
    needs="classes",
    hero=OwnHero(DRAFT),
    one=Choice("Swap", classes.ABILITIES),
    other=Choice("With", classes.ABILITIES),
)
def swap_abilities(play: Play, hero: Character, one: str, other: str) -> None:
    if one == other or not hero.stats.keys() >= {one, other}:
        raise RefusalError("Choose two abilities that have scores.")
    for stat, score in ((one, hero.stats[other]), (other, hero.stats[one])):
        RULES.set_number(hero, stat, score)
    hero.save()
    play.tell(EVERYONE, "hero", f"{hero} swapped {one.capitalize()} and {other.capitalize()}.", routine=True)


@action(
    "Note proficiencies",
    PLAYERS,
    needs="classes",
    hero=OwnHero(DRAFT | ALIVE),
    proficiencies=Words("Proficiencies", 400, required=False),
)
def note_proficiencies(play: Play, hero: Character, proficiencies: str) -> None:
    words = re.findall("[a-z]+", folded(proficiencies))
    hero.particulars["proficiencies"] = proficiencies
    others = [trait for trait in hero.traits if trait not in PROFICIENCIES.values()]
    hero.traits = sorted([*others, *(trait for name, trait in PROFICIENCIES.items() if name in words)])
    hero.save()
    play.tell(EVERYONE, "hero", f"{hero}'s proficiencies: {proficiencies or 'none'}.", about=[hero], routine=True)


@action("Gain a level", REFEREES, needs="classes", hero=Row(Character, "Hero", ALIVE), source=Words("For", 100))
def gain_level(play: Play, hero: Character, source: str) -> None:
    if hero.hd >= classes.MOST_LEVELS:
        raise RefusalError(f"There are only {classes.MOST_LEVELS} levels.")
    hero.hd += 1
    gained = classes.hp_for_level(calling_of(hero), hero.hd, hero.own_scores["constitution"])
    hero.max_hp += gained
    hero.change_hp(gained)
    hero.save()
    Advance.objects.create(campaign=play.campaign, hero=hero, kind="hd", hp=gained, source=source, day=play.game.day)
    more = f"{gained} HP and a {'class' if hero.hd % 2 else 'general'} proficiency"
    text = f"{hero} rose to level {hero.hd} ({source}), gaining {more}."
    play.tell(EVERYONE, "advance", text, about=[hero], topic="heroes", did=Deed.of(hero, "rose", count=hero.hd))


@action("Have armour refitted", PLAYERS, needs="masterwork", item=OwnItem(), fee=Amount("The armourer's fee"))
def refit(play: Play, item: Item, fee: int) -> None:
    if item.holder.kind != Holder.Kind.HERO or not masterwork.needs_refitting(item.good):
        raise RefusalError(f"{item} is not a hero's fine armour that was made for someone else.")
    holder, slot = item.holder, item.slot
    stock.pay(play, holder, fee, "An armourer")
    good = stock.take_goods(item, 1)
    stock.add_goods(holder, replace(good, traits=f"{good.traits}, fitted"), 1, slot)
    play.tell(
        EVERYONE, "gear", f"The {good.name.lower()} was refitted for {holder}.", about=[holder], topic="masterwork"
    )


@action("Save to stay conscious", PLAYERS, needs="mortal wounds", hero=OwnHero(ALIVE & Q(hp__lte=0)))
def stay_conscious(play: Play, hero: Character) -> None:
    if hero.down:
        raise RefusalError(f"{hero} is unconscious already.")
    check = cling_on(play, hero, ACTOR)
    hero.save()
    text = f"{hero} {'stayed on their feet' if check.passed else 'fell unconscious'}."
    play.tell(EVERYONE, "wound", text, about=[hero], check=check, topic="dying")


def cling_on(play: Play, hero: Character, who: str) -> Check:
    save = hero.saving_throw("fortitude", apt=play.game.ruled(classes.APT) == "yes")
    check = save.roll(play.dice, hero.name, who, ", to stay conscious")
    if not check.passed:
        hero.particulars["unconscious"] = True
    return check


@action(
    "Treat the unconscious",
    REFEREES,
    needs="mortal wounds",
    hero=Row(Character, "Hero", ALIVE & Q(hp__lte=0)),
    treated=Choice("When", {key: each.name for key, each in mortality.TREATED.items()}),
    healer=Flag("By someone with Healing"),
    other=Number("Other modifier", -30, 30, default=0),
)
def treat_wounds(play: Play, hero: Character, treated: str, healer: bool, other: int) -> None:
    """What the table calls death is only proposed. The referee names any lasting wound."""
    if not hero.down:
        raise RefusalError(f"{hero} is still conscious.")
    who, constitution = voice_of(play, hero).uid, hero.scores["constitution"]
    check, found = mortality.roll_mortal_wound(
        play.dice, hero.hp, hero.max_hp, constitution, healer, treated, other, who
    )
    options = {"lives": "Is brought round in time" if found.within else "Is spared", "dead": "Dies"}
    doubt = f"{hero} is {found.words}{f', and dies unless brought to 1 HP within {found.within}' * bool(found.within)}."
    dies = bool(found.within or found == mortality.DEAD) and play.dice.choose(doubt, options) == "dead"
    abed = f", and needs {counted(found.bed_rest, 'day')} of bed rest" if found.bed_rest and not dies else ""
    spared = "should have died, and was spared" if found == mortality.DEAD and not dies else f"was found {found.words}"
    play.tell(EVERYONE, "wound", f"{hero} {spared}{abed}.", about=[hero], check=check, topic="dying")
    if dies:
        health.meet_fate(play, hero, Character.State.DEAD, "of their wounds.")
        return
    hero.rules.set_hp(hero, 1)
    hero.particulars["bed_rest"] = found.bed_rest
    hero.save()
