"""Keeping the effects of relics and wards in step with who has what, however the things have changed hands."""

from campaign.models.journal import has_touched
from campaign.play.context import Play
from characters.actions.effects import end_effects, lay_unsaid, remove
from characters.actions.ruleset import rules_in
from characters.actions.wards import thing_for
from characters.models import Character, Effect, Item, Relic, Ward
from characters.models.bearers import Bearer
from characters.models.effects import effects_in
from characters.rules import durations, effects, relics
from characters.rules.effects import Change

WHILE_BORNE = durations.End(durations.LIFTED, words="while worn or wielded")


def attune(play: Play) -> None:
    if play.campaign.ruleset.offers("magic") and has_touched(Item, Relic):
        _attune_relics(play)
        _end_lost_wards(play)


def _attune_relics(play: Play) -> None:
    every = {relic.uid: relic for relic in Relic.objects.filter(campaign=play.campaign)}
    if not every:
        return
    items = Item.objects.filter(campaign=play.campaign).exclude(relic="").select_related("holder__character")
    in_use = [item for item in items if item.relic in every and every[item.relic].is_in_use(item)]
    for relic in every.values():
        if relic.worn_by and not any(item.relic == relic.uid for item in in_use):
            relic.worn_by = ""
            relic.save()
    lying = {(each.bearer, each.maker, each.secrecy): each for each in _made_by(play, Effect.Maker.RELIC)}
    for item in in_use:
        hero, relic = item.holder.character, every[item.relic]
        for name, secrecy, changes in _powers(play, item, relic):
            old = lying.pop((hero.uid, relic.uid, secrecy), None)
            if not old or (old.name, old.changes) != (name, changes):
                relic.rely_on()
                made = {"name": name, "secrecy": secrecy, "made_by": Effect.Maker.RELIC, "maker": relic.uid}
                lay_unsaid(play, [Bearer(hero.uid, hero.name)], changes, WHILE_BORNE, **made)
    for effect in lying.values():
        remove(play, effect)


def _powers(play: Play, item: Item, relic: Relic) -> list[tuple[str, str, tuple[Change, ...]]]:
    """The name, secrecy and modifiers of its effects. Until it is identified, only what anyone could see is open."""
    rules = rules_in(play)
    changes = rules.read_changes(relic.modifiers)
    seen = tuple(each for each in changes if relics.POWERS in relic.known or rules.shows(each))
    unseen = tuple(each for each in changes if each not in seen)
    both = (item.name[:60], effects.OPEN, seen), (relic.name, effects.BY_NUMBER, unseen)
    return [effect for effect in both if effect[2]]


def _end_lost_wards(play: Play) -> None:
    lost = []
    for effect in _made_by(play, Effect.Maker.WARD):
        ward = Ward.objects.filter(pk=effect.maker, spent=False).exclude(thing="").first()
        if ward and not thing_for(Character.objects.get(uid=effect.bearer), ward):
            lost.append(effect)
    end_effects(play, lost)


def _made_by(play: Play, maker: str) -> list[Effect]:
    return [effect for effect in effects_in(play.campaign.pk) if effect.made_by == maker]
