"""Casting a spell: who may, with what, and at whom."""

from django import forms

from campaign.forms.fields import Number, Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from characters.actions import stock
from characters.actions.effects import Bearers
from characters.actions.scenes import Being, Scene, scene_of
from characters.actions.working import Working
from characters.forms import require_control
from characters.models import DailyUse, Item, Lore, Relic, Spell
from characters.models.arsenal import Arsenal, Source
from characters.models.effects import effects_in
from characters.rules import spells, states


@action(
    "Cast a spell",
    PLAYERS,
    needs="magic",
    spell=Row(Spell, "Spell"),
    caster=Words("Caster", 12, required=False, widget=forms.HiddenInput),
    means=Words("Means", 12, required=False, widget=forms.HiddenInput),
    targets=Bearers(required=False),
    stranger=Words("Who is called", 60, required=False),
    named=Words("On whom or what", 60, required=False),
    blood=Number("HD of blood spilt", 1, spells.MOST, required=False),
)
def cast_spell(
    play: Play, spell: Spell, caster: str, means: str, targets: list[str], stranger: str, named: str, blood: int | None
) -> None:
    """The referee needs no means, and with no `caster` casts for a stranger."""
    with scene_of(play, caster) as scene:
        being = _caster(scene, caster, stranger)
        source = _source(play, spell, being, means)
        _require_details(spell, named, blood)
        working = Working(scene, spell, being, named, blood or 0, _is_known(play, spell, source))
        chosen = working.choose_targets(targets)
        if states.UNABLE_TO_CAST in being.burden.states and not spell.attack:
            play.warn(f"{being} is unable to cast.")
        if spell.special == spells.KILLS_THE_CASTER and being.hero:
            play.confirm(f"This will kill {being}.", "Cast it")
        scene.begin(being, takes_action=not spell.free)
        working.run(chosen, _pay(play, being, source) if source else "")


def _caster(scene: Scene, uid: str, stranger: str) -> Being:
    if not uid:
        require_control(scene.play.member, None)
        return Being(stranger or "Something", called=stranger)
    found = scene.find(uid)
    if not found:
        raise RefusalError("Nobody is standing there to cast it.")
    require_control(scene.play.member, found[0].hero)
    return found[0]


def _source(play: Play, spell: Spell, caster: Being, uid: str) -> Source | None:
    referee, hero = play.member.is_referee, caster.hero
    if not hero or (referee and not uid):
        return None
    arsenal = Arsenal(hero, list(hero.holder.items.all()), effects_in(play.campaign.pk), play.game.day)
    theirs = (each for each in arsenal.sources() if referee or not each.secret)
    source = next((each for each in theirs if (each.spell, each.uid) == (spell, uid)), None)
    if not source:
        raise RefusalError(f"{hero} has no such means at hand. Look at the page again.")
    if source.why_not:
        play.warn(f"{source.name} is {source.why_not}.")
    return source


def _require_details(spell: Spell, named: str, blood: int | None) -> None:
    if spell.special == spells.NAMES_A_KIND and not named:
        raise RefusalError("Name the kind of creature that it is against.")
    if spell.special == spells.TELEPORT and not named:
        raise RefusalError("Name the place.")
    if spell.special == spells.BLOOD and not blood:
        raise RefusalError("Say how many HD of blood are spilt.")


def _is_known(play: Play, spell: Spell, source: Source | None) -> bool:
    """Whether the players may read its name."""
    if spell.attack or (source and not source.secret):
        return True
    return Lore.objects.filter(campaign=play.campaign, spell=spell.pk).exists()


def _pay(play: Play, caster: Being, source: Source) -> str:
    """Gives what was used, in words."""
    for row in source.relies_on:
        row.rely_on()
    if source.daily:
        day = play.game.day
        DailyUse.objects.create(campaign=play.campaign, day=day, source=source.uid, nth=source.nth, what=caster.uid)
    spent = source.spends
    if isinstance(spent, Relic):
        spent.charges = max((spent.charges or 0) - 1, 0)
        spent.save()
    elif isinstance(spent, Item):
        stock.part_with(play, spent, 1, "Spent on a spell")
    elif spent:
        spent.delete()
    if not source.name:
        return ""
    return f"{'with' if spent is None or isinstance(spent, Relic) else 'spending'} {source.name}"
