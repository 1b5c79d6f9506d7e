"""The effects that a spell lays and lifts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from campaign.play.context import Play
from campaign.rules.dice import SECRET
from campaign.rules.words import folded
from characters.actions.effects import end_effects, lay_on, lay_unsaid
from characters.actions.health import meet_fate
from characters.actions.ruleset import rules_in
from characters.actions.scenes import Being
from characters.actions.targeting import names
from characters.models import Character, Effect
from characters.models.effects import effects_in
from characters.rules import durations, spells, states
from characters.rules.effects import TO_BE_HIT, Change

if TYPE_CHECKING:
    from characters.actions.working import Working


def changes_of(working: "Working") -> tuple[Change, ...]:
    changes = rules_in(working.play).read_changes(working.spell.modifiers)
    if working.spell.special != spells.NAMES_A_KIND:
        return changes
    takes_a_kind = (TO_BE_HIT, "saves", *rules_in(working.play).saves)
    kind = folded(working.named)
    return tuple(each._replace(against=kind) if each.key in takes_a_kind else each for each in changes)


def lay(working: "Working", beings: Sequence[Being]) -> None:
    """What falls on a place, or on someone who has no numbers, is timed on the caster."""
    spell, scene, changes = working.spell, working.scene, changes_of(working)
    if not (spell.lasts or changes):
        return
    if spell.aim == spells.PLACE or not any(being.uid for being in beings):
        _time_on_the_caster(working, beings, changes if spell.aim == spells.PLACE else ())
        return
    beings = [each for each in beings if scene.stands(each) or each.hero]
    singly = spell.fate == spells.CHARMED or any(change.key in states.STATES for change in changes)
    role = Effect.Role.CHARM if spell.fate == spells.CHARMED else ""
    if spell.special == spells.KILLS_THE_CASTER and spell.aim == spells.CASTER:
        role = Effect.Role.FATAL
    if bearers := scene.bearers(beings, singly):
        made = _made(working) | {"maker": spell.pk, "nature": spell.against, "role": role}
        lay_on(working.play, bearers, changes, _end(working, spell.lasts), **made)
        scene.effects_changed(beings)


def _time_on_the_caster(working: "Working", beings: Sequence[Being], changes: Sequence[Change]) -> None:
    play, end = working.play, _end(working, working.spell.lasts)
    name = f"{working.name} (on {working.named})" if working.named else working.name
    bearers = working.scene.bearers([working.caster], singly=True)
    lay_unsaid(play, bearers, changes, end, **_made(working) | {"name": name[:60]})
    holds = "lasts" if working.spell.aim == spells.PLACE else f"lies on {names(beings)}"
    working.scene.tell(f"It {holds} {durations.left(end, play.game.time)}.", working.caster)


def keep_up(working: "Working") -> None:
    lying = effects_in(working.play.campaign.pk).borne_by([working.caster.uid])
    if not any(each.maker == working.spell.pk and each.role == Effect.Role.STANDING for each in lying):
        made = _made(working) | {"maker": working.spell.pk, "role": Effect.Role.STANDING}
        bearers = working.scene.bearers([working.caster], singly=True)
        lay_on(working.play, bearers, (), _end(working, working.spell.stands), **made)


def _end(working: "Working", lasts: str) -> durations.End:
    return durations.read_duration(lasts).starting(working.play.game.time, working.play.dice, working.who)


def _made(working: "Working") -> dict[str, str]:
    """Only the referee reads an effect's source."""
    spell = working.spell
    source = "" if working.known else f"{spell}, by {working.caster}"
    made_by = Effect.Maker.ATTACK if spell.attack else Effect.Maker.SPELL
    return {"name": working.name, "source": source[:80], "made_by": made_by}


def lift(working: "Working", beings: Sequence[Being]) -> None:
    """A hidden effect goes too, and the players are told nothing that shows whether there was one."""
    play, what = working.play, folded(working.spell.lifts)
    lying = effects_in(play.campaign.pk).borne_by(working.scene.borne_under(beings))
    ended = [each for each in lying if _is(each, what)]
    if all(each.hidden for each in ended):
        working.scene.tell("Nothing was seen to change.", *beings)
    end_effects(play, ended, "was lifted from")
    charmed = {each.bearer for each in ended if each.role == Effect.Role.CHARM}
    working.scene.set_free([being for being in beings if being.uid in charmed])
    working.scene.effects_changed([])


def _is(effect: Effect, what: str) -> bool:
    """One of the referee's own goes by its name. Nothing lifts a ward, a relic's power or a maiming."""
    if not effect.made_by:
        return what in folded(effect.name)
    is_magic = effect.made_by in (Effect.Maker.SPELL, Effect.Maker.ATTACK)
    return is_magic and (effect.made_by == what or what in folded(f"{effect.name}, {effect.nature}"))


def claim_the_doomed(play: Play) -> None:
    """Those whose spell has run out, and takes their life with it. The referee confirms each."""
    lying = effects_in(play.campaign.pk)
    for effect in [each for each in lying if each.role == Effect.Role.FATAL and each.has_run_out(play.game.time)]:
        hero = Character.objects.filter(uid=effect.bearer, state=Character.State.ALIVE).first()
        options = {"dead": "Dead", "spared": "Spared"}
        if hero and play.dice.choose(f"{effect} has run out, and kills {hero}.", options, SECRET) == "dead":
            _doomed(play).append((hero.pk, effect.name))


def bury_the_doomed(play: Play) -> None:
    """At the end of the action, since a fight that moved the clock holds its own copy of each hero until then."""
    for pk, spell in _doomed(play):
        meet_fate(play, Character.objects.get(pk=pk), Character.State.DEAD, f"the price of {spell}.")


def _doomed(play: Play) -> list[tuple[int, str]]:
    return play.once("doomed", list)
