"""The two spells whose saves go their own way."""

from campaign.rules.dice import SECRET
from characters.actions.scenes import Being, Scene
from characters.actions.targeting import take_saves
from characters.models import Boast
from characters.rules import spells
from characters.rules.kinds import UNDEAD
from characters.rules.spells import Reach

FAITHS = {
    "saves": "Each makes a Warding save",
    "hd": "2d6 HD go",
    "boasts": "1d6 go for each fulfilled boast",
}


def faith_of_the_dead(scene: Scene, caster: Being) -> tuple[Reach, str]:
    """How many of them a turning touches, and their save."""
    faith = scene.play.dice.choose("By the faith of these dead, how are they turned?", FAITHS, SECRET)
    if faith == "saves":
        return Reach(noun=UNDEAD), "warding"
    if faith == "hd":
        return spells.read_reach(spells.TURNED_EACH_ROUND), ""
    boasts = Boast.objects.filter(hero=caster.hero, state=Boast.State.FULFILLED).count() if caster.hero else 0
    return Reach(f"{min(boasts, spells.MOST // 6)}d6" if boasts else "0", noun=UNDEAD), ""


def contest_the_body(scene: Scene, caster: Being, host: Being, name: str, peril: str) -> None:
    if host is caster:
        scene.tell(f"{caster} is in that body already.", caster)
        return
    successes = len(take_saves(scene, [caster, host], "warding", 0, peril, f" ({name})").made)
    if successes == 2:
        scene.tell(f"{caster} and {host} now share one body.", caster, host)
    elif successes == 1:
        scene.tell(f"{caster} has taken {host}'s body.", caster, host)
    else:
        dead = scene.slay(host, name)
        scene.tell(f"Neither could hold {host}'s body, and it {'died' if dead else 'fell senseless'}.", caster, host)
