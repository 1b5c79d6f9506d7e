"""Granting an effect, revealing it and lifting it."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaign.forms.fields import GONE, Choice, Row, Rows, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed, sentence
from characters.actions.ruleset import rules_in
from characters.models.bearers import FAILED, Bearer, bearers_in, called_roll
from characters.models.effects import COMPANY, Effect, ReadyEffect, effects_in
from characters.rules import durations, effects
from characters.rules.durations import End
from characters.rules.effects import Change
from characters.rules.states import STATES


class Bearers(forms.MultipleChoiceField):
    """Their ids are looked up by the action, since they are of several kinds."""

    default_error_messages = {"required": "Choose whom it lies on."}

    def valid_value(self, value: Any) -> bool:
        return True


@action(
    "Grant an effect",
    REFEREES,
    bearers=Bearers(),
    ready=Row(ReadyEffect, "Effect", required=False),
    name=Words("Name", 60, required=False),
    modifiers=Words("Modifiers", 200, required=False),
    lasts=Words("Lasts", 80, required=False),
    words=Words("What the players are told", 300, required=False),
    secret=Words("Secret", 300, required=False),
    source=Words("From", 80, required=False),
    secrecy=Choice("Players see", {"": "As usual", **effects.SECRECY}, required=False),
)
def grant_effect(play: Play, bearers: list[str], ready: ReadyEffect | None, source: str = "", **typed: str) -> None:
    """Whatever is typed takes the place of what the ready effect says."""
    said = {name: words or getattr(ready, name, "") for name, words in typed.items()}
    if not said["name"]:
        raise RefusalError("Name the effect, or choose one from the list.")
    changes = rules_in(play).read_changes(said.pop("modifiers"))
    duration = durations.read_duration(said.pop("lasts"))
    said["secrecy"] = said["secrecy"] or effects.OPEN
    chosen = _chosen(play, bearers)
    if duration.by == durations.ROLL and not any(each.key in (effects.MORALE, effects.REACTION) for each in changes):
        chosen = _one_by_one(play, chosen)
    rules_in(play).check_secrecy(changes, said["secrecy"])
    for bearer in chosen:
        _check(bearer, changes)
    is_open = said["secrecy"] == effects.OPEN and not all(bearer.unseen for bearer in chosen)
    end = duration.starting(play.game.time, play.dice, ACTOR if is_open else SECRET)
    lay_on(play, chosen, changes, end, source=source, **said)


def lay_on(play: Play, bearers: Iterable[Bearer], changes: Iterable[Change], end: End, **worded: str) -> None:
    _tell_of_lying(play, lay_unsaid(play, bearers, changes, end, **worded))


def lay_unsaid(
    play: Play, bearers: Iterable[Bearer], changes: Iterable[Change], end: End, **worded: str
) -> list[Effect]:
    """The same effect again takes the place of the first, and the later end counts."""
    lying, laid = effects_in(play.campaign.pk), []
    for bearer in bearers:
        new = Effect(campaign=play.campaign, bearer=bearer.uid, bearer_name=bearer.name, **worded)
        if bearer.unseen and not new.hidden:
            new.secrecy = effects.BY_NUMBER
        new.modifiers = [list(change) for change in changes]
        new.ends_by, new.ends_at, new.ends_when = end
        for old in lying.borne_by([bearer.uid]):
            if (old.maker or folded(old.name), old.hidden) == (new.maker or folded(new.name), new.hidden):
                if durations.outlasts(old.end, end):
                    new.ends_by, new.ends_at, new.ends_when = old.end
                remove(play, old)
        if bearer.row:
            bearer.row.rely_on()
        new.save()
        lying.append(new)
        laid.append(new)
    return laid


@action("Reveal an effect", REFEREES, effect=Row(Effect, "Effect"))
def reveal_effect(play: Play, effect: Effect) -> None:
    """Its secret stays the referee's."""
    if effect.made_by == Effect.Maker.RELIC:
        raise RefusalError("That is a relic's. Identify its powers instead.")
    if not effect.hidden:
        raise RefusalError(f"The players know of {effect} already.")
    if any(bearer.unseen for bearer in bearers_in(play.campaign.pk) if bearer.uid == effect.bearer):
        raise RefusalError(f"The players have not seen {effect.bearer_name} yet.")
    effect.secrecy = effects.OPEN
    effect.save()
    _tell_of_lying(play, [effect])


@action("Lift an effect", REFEREES, effect=Rows(Effect, "Effect"))
def lift_effect(play: Play, effect: Iterable[Effect]) -> None:
    if relic := next((each for each in effect if each.made_by == Effect.Maker.RELIC), None):
        raise RefusalError(f"{relic} lasts while the thing is worn or wielded. Take it off, or change the relic.")
    end_effects(play, [each for each in effects_in(play.campaign.pk) if each in effect], "was lifted from")


def end_effects(play: Play, ended: Iterable[Effect], how: str = "has left") -> None:
    """What leaves a foe who lies hidden is told to the referee alone."""
    ended = list(ended)
    unseen = {bearer.uid for bearer in bearers_in(play.campaign.pk) if bearer.unseen} if ended else set()
    for alike in _alike(ended, lambda effect: (effect.name, effect.hidden, effect.bearer in unseen)):
        _tell(play, alike, f"{alike[0]} {how} {_names(alike)}.", secret=alike[0].bearer in unseen)
        for effect in alike:
            remove(play, effect)


def remove(play: Play, effect: Effect) -> None:
    effects_in(play.campaign.pk).remove(effect)
    effect.delete()


def _chosen(play: Play, ids: list[str]) -> list[Bearer]:
    there = {bearer.uid: bearer for bearer in bearers_in(play.campaign.pk)}
    chosen = [uid for each in ids for uid in (_who_failed(play, each) if each.startswith(FAILED) else [each])]
    if not chosen:
        raise RefusalError("Nobody failed that roll.")
    if not set(chosen) <= there.keys():
        raise RefusalError(GONE)
    return [there[uid] for uid in dict.fromkeys(chosen)]


def _one_by_one(play: Play, chosen: list[Bearer]) -> list[Bearer]:
    """With each hero in place of the company, so that the first to roll does not spend it for all."""
    ids = {bearer.uid for bearer in chosen}
    return [each for each in bearers_in(play.campaign.pk) if each.uid != COMPANY and _is_meant(each, ids)]


def _is_meant(bearer: Bearer, ids: set[str]) -> bool:
    return bearer.uid in ids or (COMPANY in ids and bearer.kind == "hero")


def _who_failed(play: Play, named: str) -> list[str]:
    roll = called_roll(play.campaign.pk, named.removeprefix(FAILED))
    if not roll:
        raise RefusalError(GONE)
    if roll.awaited:
        play.confirm("Some have yet to roll, and will not get it.")
    return roll.failed


def _check(bearer: Bearer, changes: Iterable[Change]) -> None:
    for change in changes:
        if bearer.feels is not None and change.key not in bearer.feels:
            numbers = (key for key in bearer.feels if key not in STATES)
            feels = listed((effects.WORDS.get(key, key.capitalize()) for key in numbers), "or")
            raise RefusalError(f"“{change}” means nothing to {bearer.name}. Such an effect can change {feels}.")


def _tell_of_lying(play: Play, laid: list[Effect]) -> None:
    for alike in _alike(laid, lambda effect: (effect.hidden, effect.end)):
        effect = alike[0]
        text = f"{effect} lies on {_names(alike)} {durations.left(effect.end, play.game.time)}"
        words = effects.in_words(effect.changes)
        text += "." if words in ("", folded(effect.name)) else f": {words}."
        did = None if effect.made_by else Deed("effect", whom=_names(alike), what=str(effect))
        _tell(play, alike, f"{text} {effect.words}".strip(), did=did)


def _alike(these: Iterable[Effect], by: Any) -> list[list[Effect]]:
    """Those that one sentence can tell of. Open ones come first, so that the order says nothing of the others."""
    groups: dict[Any, list[Effect]] = {}
    for effect in sorted(these, key=lambda effect: effect.hidden):
        groups.setdefault(by(effect), []).append(effect)
    return list(groups.values())


def _names(alike: list[Effect]) -> str:
    return listed(effect.bearer_name for effect in alike)


def _tell(play: Play, alike: list[Effect], text: str, secret: bool = False, did: Deed | None = None) -> None:
    about = [Bearer(effect.bearer, effect.bearer_name) for effect in alike if len(effect.bearer) == len(effect.uid)]
    hearers = REFEREE if secret or alike[0].hidden else EVERYONE
    play.tell(hearers, "effect", sentence(text), about=about, topic="effects", did=did)
