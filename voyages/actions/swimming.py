"""Heroes in the water."""

from django.db.models import Q

from campaign.forms.fields import Choice, Row
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from characters.actions.health import meet_fate
from characters.actions.seats import voice_of
from characters.forms import ALIVE
from characters.models import Character
from characters.rules import saves
from voyages.actions.afloat import battle_of


def swim(play: Play, hero: Character) -> None:
    """A Dodging save on entering the water, and each Turn in it. Failing starts the dying clock."""
    battle, modifiers = battle_of(play, begin=True), hero.save_modifiers("dodging", hero.harness())
    check = saves.roll_save(play.dice, "dodging", modifiers, hero.name, voice_of(play, hero).uid, " against drowning")
    battle.in_the_water[hero.uid] = "swimming" if check.passed else "drowning"
    battle.save()
    if not check.passed:
        hero.hp = 0
        hero.save()
    text = (
        f"{hero} is in the water, and {'keeps afloat' if check.passed else 'is drowning: two rounds to be pulled out'}."
    )
    odds = saves.save_odds("dodging", modifiers)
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
    if how == "in":
        return swim(play, hero)
    del battle.in_the_water[hero.uid]
    battle.save()
    if how == "drowned":
        play.confirm(f"Is {hero} dead?", "Dead")
        return meet_fate(play, hero, Character.State.DEAD, "drowned.")
    play.tell(EVERYONE, "blow", f"{hero} was pulled from the water.", about=[battle, hero], topic="drowning")
    return None
