"""Heroes in the water."""

from django.db.models import Q

from campaign.forms.fields import Choice, Row
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.odds import chance
from campaign.rules.refusal import RefusalError
from characters.actions.health import meet_fate
from characters.actions.seats import voice_of
from characters.forms import ALIVE
from characters.models import Character
from characters.rules.states import WATER_BREATHING
from voyages.actions.afloat import battle_of, fleet_of


def swim(play: Play, hero: Character) -> None:
    """A roll for each Turn in the water, and in most games on entering it. Failing starts the dying clock."""
    battle, rules, harness = battle_of(play, begin=True), fleet_of(play).rules, hero.harness()
    breathes = WATER_BREATHING in hero.effects.states
    if breathes or (hero.uid not in battle.in_the_water and not rules.swims_at_once):
        battle.in_the_water[hero.uid] = "swimming"
        battle.save()
        text = f"{hero} is in the water, and breathes it." if breathes else f"{hero} is in the water."
        play.tell(EVERYONE, "blow", text, about=[battle, hero], topic="drowning")
        return
    save = hero.saving_throw(hero.rules.swims_by, harness, against="drowning")
    check = rules.swim(play.dice, save, harness, hero.name, voice_of(play, hero).uid)
    battle.in_the_water[hero.uid] = "swimming" if check.passed else "drowning"
    battle.save()
    if not check.passed:
        hero.rules.knock_out(hero)
        hero.save()
    text = (
        f"{hero} is in the water, and {'keeps afloat' if check.passed else 'is drowning: two rounds to be pulled out'}."
    )
    odds = chance(lambda dice: rules.swim(dice, save, harness).passed)
    play.tell(EVERYONE, "blow", text, about=[battle, hero], check=check, odds=odds, topic="drowning")


def tread_water(play: Play) -> None:
    swimming = [uid for uid, how in battle_of(play).in_the_water.items() if how == "swimming"]
    for hero in Character.objects.filter(ALIVE & Q(uid__in=swimming), campaign=play.campaign):
        swim(play, hero)


@action(
    "Put a hero in the water, or out",
    REFEREES,
    hero=Row(Character, "Hero", ALIVE),
    how=Choice("How", {"in": "Falls in", "out": "Is pulled out", "drowned": "Drowns"}),
)
def overboard(play: Play, hero: Character, how: str) -> None:
    battle = battle_of(play, begin=how == "in")
    if (hero.uid in battle.in_the_water) == (how == "in"):
        raise RefusalError(f"{hero} is {'already' if how == 'in' else 'not'} in the water.")
    hero.rely_on()
    if how == "in":
        return swim(play, hero)
    del battle.in_the_water[hero.uid]
    battle.save()
    if how == "drowned":
        play.confirm(f"Is {hero} dead?", "Dead")
        return meet_fate(play, hero, Character.State.DEAD, "drowned.")
    play.tell(EVERYONE, "blow", f"{hero} was pulled from the water.", about=[battle, hero], topic="drowning")
    return None
