"""The odds on a fighter's target buttons, for whatever has been chosen above them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from campaign.rules.odds import percent
from campaign.seen.seat import Seat
from characters.models import Item
from combat.models import Combatant, Field
from combat.rules.house_rules import ODDS
from combat.rules.modifiers import turns_aside
from combat.rules.rulesets.base import Swing


@dataclass(frozen=True)
class Target:
    uid: str
    name: str
    odds: str
    flurry_odds: str
    chance: str = ""  # these two are for a button
    flurry_chance: str = ""


class _Odds(NamedTuple):
    in_full: str = ""
    in_brief: str = ""


def in_brief(odds: Fraction) -> str:
    """To the nearest whole number. It is never rounded to a certainty."""
    return f"{min(max(round(odds * 100), 1), 99)}%" if 0 < odds < 1 else percent(odds)


@dataclass(frozen=True)
class Choices:
    """The fields of the attack's form that bear on its odds."""

    missile: bool = False
    arrows: Item | None = None
    modifier: int = 0
    no_room: bool = False
    move: str = ""
    reach: str = ""


def enemies_of(field: Field, one: Combatant) -> list[Combatant]:
    """One of each band: one who is awake and not wrestling, if there is any."""
    return [
        min(standing, key=lambda each: (each.helpless, bool(field.wrestling(each))))
        for band in field.bands
        if band.ours != one.band.ours and (standing := field.standing(band))
    ]


def swings(seat: Seat, one: Combatant, choices: Choices) -> tuple[Swing, Swing | None]:
    """Its next attack; and the first of a hero's extra attacks, if those may be begun instead."""
    weapon = one.weapon(choices.missile, choices.arrows)
    swing = Swing(weapon, choices.modifier, one.to_hit, choices.move, choices.reach or "short")
    if not one.rules.has_flurry(one, weapon):
        return swing, None
    extra = replace(swing, to_hit=one.rules.flurry_bonus(one, one.attacks_left or one.hd, seat.game.ruled))
    if one.attacks_left:
        return extra, None
    return swing, None if one.acted and not one.may_act_again else extra


def see_targets(seat: Seat, field: Field, one: Combatant, choices: Choices) -> list[Target]:
    swing, extra = swings(seat, one, choices)
    targets = []
    for enemy in enemies_of(field, one):
        may_be_mundane = enemy.mundane or not (seat.is_referee or enemy.band.engaged)
        odds = _odds(seat, field, one, enemy, swing, choices)
        flurry = _odds(seat, field, one, enemy, extra, choices) if extra and may_be_mundane else _Odds()
        targets.append(Target(enemy.uid, str(enemy), odds.in_full, flurry.in_full, odds.in_brief, flurry.in_brief))
    return targets


def _odds(seat: Seat, field: Field, one: Combatant, enemy: Combatant, swing: Swing, choices: Choices) -> _Odds:
    rules, ruled, room = one.rules, seat.game.ruled, not choices.no_room
    if swing.move and swing.move not in rules.moves(one, swing.weapon):
        return _Odds("not with that weapon", "not with that weapon")
    if ruled(ODDS) == "hidden" and not seat.is_referee:
        return _Odds()
    if turns_aside(enemy.burden.states, swing.weapon):
        return _Odds("cannot be hit", "cannot be hit")
    full = seat.is_referee and not enemy.is_god
    guard = rules.guard(enemy, ruled, room=full and room)  # a foe's Dodging would give away its traits
    hit, maim = rules.odds(rules.striker(one, field.swing(one, enemy, swing), ruled), guard)
    if full and maim is not None:
        return _Odds(f"{percent(hit)} to hit, {percent(maim)} to maim", in_brief(hit))
    if not full and rules.may_dodge(rules.guard(enemy, ruled, room)):
        return _Odds(f"{percent(hit)} to hit, unless it dodges", in_brief(hit))
    return _Odds(f"{percent(hit)} to hit", in_brief(hit))
