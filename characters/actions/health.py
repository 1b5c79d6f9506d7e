"""HP, rest and death."""

from campaign.forms.fields import Choice, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.calendar import SEASONS
from campaign.rules.deeds import Deed
from campaign.rules.house_rules import SEASON_DAYS
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, lowered, stopped
from characters.actions import boasts, funerals, stock
from characters.actions.wearing_off import days_of_wasting, wake
from characters.forms import ALIVE, FINISHED, OwnHero
from characters.models import Captive, Character, Funeral
from characters.rules.armour import LIMBS, SHIELD, Injury, Location

NOTHING = "no HP"
RESTS = {"night": "a night's rest", "tended": "a night in a healer's care", "day": "a full day's rest"}


@action(
    "Lose or regain HP",
    PLAYERS,
    hero=OwnHero(),
    way=Choice("Way", ["lose", "regain"]),
    amount=Number("HP", 1, 999, default=1),
    reason=Words("From", required=False),
)
def change_hp(play: Play, hero: Character, way: str, amount: int, reason: str) -> None:
    before = hero.hp
    hero.change_hp(-amount if way == "lose" else amount)
    if hero.hp == before:
        raise RefusalError(f"{hero} is already at {before} of {hero.max_hp} HP.")
    hero.save()
    text = f"{hero} {'lost' if way == 'lose' else 'regained'} {abs(hero.hp - before)} HP"
    now = f"{hero.hp} of {hero.max_hp}{', and down' * hero.down}"
    if reason:
        text += f" ({reason})"
    text += f": {now}."
    if spare := amount - abs(hero.hp - before):
        text += f" The other {spare} made no difference."
    downed = Deed.of(hero, "downed", who="", whom=hero.name, how=reason) if hero.down and way == "lose" else None
    play.tell(EVERYONE, "wound", text, about=[hero], did=downed)
    if way == "lose":
        wake(play, [hero.uid])


@action("Rest", PLAYERS, hero=OwnHero(), kind=Choice("Rest", RESTS))
def rest(play: Play, hero: Character, kind: str) -> None:
    """One hero's rest, off the clock. Days that the referee passes heal everyone by themselves."""
    if not _is_hurt(hero):
        raise RefusalError(f"{hero} has no wounds to heal.")
    if kind == "tended" and "healer" not in hero.rules.traits:
        raise RefusalError("This game has no healers.")
    gained = _heal(hero, full_day=kind == "day", healer=kind == "tended")
    text = f"{hero} regained {gained} from {RESTS[kind]}: {hero.hp} of {hero.max_hp}."
    play.tell(EVERYONE, "wound", text, about=[hero], topic="healing")


def heal_the_company(play: Play, days: Days) -> None:
    heroes = list(Character.objects.filter(ALIVE, campaign=play.campaign))
    sleepers = [hero for hero in heroes if not (hero.ashore and days.night_told)]
    for hero in (each for each in sleepers if each.fatigue or each.weary):
        hero.fatigue, hero.weary = max(hero.fatigue - days.count, 0), False
        hero.save()
    nights = {hero: days.count - days_of_wasting(play, hero, days.count) for hero in sleepers if _is_hurt(hero)}
    wounded = [hero for hero in nights if nights[hero]]
    if not wounded:
        return
    away = set(Captive.objects.filter(campaign=play.campaign, state=Captive.State.HELD).values_list("hero", flat=True))
    healers = {
        hero.ashore: hero for hero in heroes if "healer" in hero.traits and not hero.down and hero.pk not in away
    }
    carers = {hero: None if hero.pk in away else healers.get(hero.ashore) for hero in wounded}
    for healer in dict.fromkeys(carers.values()):
        tended = [hero for hero in wounded if carers[hero] == healer]
        gains = [f"{hero} regained {_heal(hero, days.resting, bool(healer), nights[hero])}" for hero in tended]
        how = (
            "With a day's rest"
            if days.resting
            else f"In {healer}'s care"
            if healer
            else "Overnight"
            if days.count == 1
            else "In that time"
        )
        told = "; ".join(gains) if any(" and " in gain for gain in gains) else listed(gains)
        play.tell(EVERYONE, "wound", f"{how}, {told}.", about=tended, topic="healing")


def grow_older(play: Play, days: Days) -> None:
    if not play.campaign.ruleset.offers("ageing"):
        return
    year = len(SEASONS) * int(play.game.ruled(SEASON_DAYS))
    for hero in Character.objects.filter(ALIVE, campaign=play.campaign):
        if change := hero.rules.grow_older(hero, days.count, year):
            play.tell(EVERYONE, "hero", f"{hero} {change}.", about=[hero], topic="ageing")
        hero.save()


def _is_hurt(hero: Character) -> bool:
    return bool(hero.particulars.get("bed_rest")) or hero.hp < hero.max_hp or Injury.CRIPPLED in hero.wounds.values()


def _heal(hero: Character, full_day: bool, healer: bool, days: int = 1) -> str:
    """What was regained, in words."""
    before = hero.hp
    hero.rules.heal(hero, full_day, healer, days)
    return mend(hero, before)


def mend(hero: Character, before: int) -> str:
    """What else a night's rest does. Gives all that was regained since the hero had `before` HP."""
    mended = [limb for limb in LIMBS if hero.wounds.get(limb) == Injury.CRIPPLED]
    hero.wounds = {limb: wound for limb, wound in hero.wounds.items() if limb not in mended}
    hero.save()
    limbs = [f"the use of the {limb.words}" for limb in mended]
    return listed([f"{hero.hp - before} HP"] * (hero.hp > before) + limbs) or NOTHING


@action(
    "Correct a wound",
    REFEREES,
    needs="locations",
    hero=Row(Character, "Hero", FINISHED),
    limb=Choice("Limb", {limb.value: limb.words for limb in LIMBS}),
    wound=Choice("Wound", ["whole", *Injury]),
)
def correct_wound(play: Play, hero: Character, limb: str, wound: str) -> None:
    hero.wounds = {at: was for at, was in {**hero.wounds, limb: wound}.items() if was != "whole"}
    hero.save()
    play.tell(EVERYONE, "ruling", f"The referee ruled {hero}'s {Location(limb).words} {wound}.", about=[hero])
    if hero.harness().shield_arm_lost and (shield := hero.holder.items.filter(slot=SHIELD).first()):
        stock.stow(shield)
        play.tell(EVERYONE, "gear", f"{hero} cannot bear the {lowered(shield.name)}, and put it away.", about=[hero])


@action(
    "Settle a hero's fate",
    PLAYERS,
    hero=OwnHero(FINISHED),
    fate=Choice("Fate", ["dead", "retired", "alive"]),
    how=Words("How", 200, required=False),
)
def settle_fate(play: Play, hero: Character, fate: str, how: str) -> None:
    if fate == hero.state:
        raise RefusalError(f"{hero} is already {fate}.")
    if fate == "alive":
        play.warn(f"{hero} is {hero.state}.")
    elif fate == "dead":
        play.confirm(f"Is {hero} dead?", "Dead")
    meet_fate(play, hero, fate, how)


def meet_fate(play: Play, hero: Character, fate: str, how: str = "") -> None:
    deed = {"dead": "died", "retired": "left the company", "alive": "is with the company again"}[fate]
    text = stopped(f"{hero} {deed}: {how}" if how else f"{hero} {deed}")
    did = Deed.of(hero, {"dead": "died", "retired": "left", "alive": "returned"}[fate], how=how, what=str(hero.state))
    play.tell(EVERYONE, "death" if fate == "dead" else "hero", text, about=[hero], did=did)
    if fate != "alive":
        boasts.close_for_good(play, hero)
        for companion in hero.companions.filter(ALIVE):
            _unbind(play, companion, hero)
    if fate == "dead":
        hero.captivities.filter(state=Captive.State.HELD).update(state=Captive.State.DIED)
        hero.hp = min(hero.hp, 0)
        Funeral.objects.get_or_create(
            campaign=play.campaign, hero=hero, defaults={"name": hero.name, "hd": hero.hd, "day": play.game.day}
        )
    elif fate == "alive":
        if funeral := Funeral.objects.filter(hero=hero).first():
            funerals.call_off(play, funeral)
        if hero.patron and hero.patron.state != Character.State.ALIVE:
            _unbind(play, hero, hero.patron)
    hero.state = fate
    hero.save()


def _unbind(play: Play, companion: Character, patron: Character) -> None:
    companion.patron = None
    companion.save()
    text = f"With {patron} gone, {companion} follows nobody, and takes a whole share."
    play.tell(EVERYONE, "hero", text, about=[companion, patron], topic="shares")
