"""An Aegean attack: 2d6, of which the attacker takes one as the hit location and the other as the damage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named, net
from campaign.rules.odds import spread
from characters.rules.armour import LIMBS, Harness, Location
from characters.rules.saves import roll_save
from combat.rules.blow import consequences, fells_up_to
from combat.rules.body import Body, Felled, Maimed
from combat.rules.hit import Hit
from combat.rules.outcome import MAIMING, Attack, Blow, Odds, Pick, Wound
from combat.rules.stature import Thresholds
from combat.rules.weapons import Weapon

HIT = 7
HOOK_COST = 3
MOST_EXPLOSIONS = 20
LEATHERY = ("leather", "hide")
LOCATIONS = tuple(Location)


@dataclass(frozen=True)
class Striker:
    weapon: Weapon
    to_hit: int
    damage_bonus: int = 0
    mounted: bool = False
    other: int = 0
    afloat: bool = False
    strain: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Guard:
    """The target, as an attack meets it."""

    armour: tuple[int, ...] = (0,) * 6  # by location, shield included
    leather: tuple[int, ...] = (0,) * 6  # how much of that is leather or hide
    thresholds: Thresholds = Thresholds()
    missing: frozenset[str] = frozenset()  # limbs that are not there to be hit
    parry: int | None = None  # the parrier's to-hit bonus
    exposed: bool = False
    mounted: bool = False
    prone: bool = False
    dodge: tuple[Modifier, ...] | None = None  # for the prone, if they have room to try
    criticals: str = "sever"


def armoured(harness: Harness) -> Guard:
    pieces = [harness.slots.get(location) for location in LOCATIONS]
    leather = (piece.absorbs if piece and piece.material.casefold() in LEATHERY else 0 for piece in pieces)
    return Guard(tuple(map(harness.absorbs, LOCATIONS)), tuple(leather))


def modifiers(striker: Striker, guard: Guard) -> tuple[Modifier, ...]:
    parry = 0 if guard.parry is None or striker.weapon.ranged else -3 - guard.parry
    return named(
        ("To hit", striker.to_hit),
        ("Mounted", 2 * (striker.mounted and not guard.mounted)),
        ("Foe wide open", int(guard.exposed)),
        ("Parried", parry),
        ("From a deck", -2 * (striker.afloat and striker.weapon.ranged)),
        *striker.strain,
        ("Other", striker.other),
    )


def attack(
    dice: Dice,
    striker: Striker,
    guard: Guard,
    pick: Pick,
    names: tuple[str, str] = ("", ""),
    who: tuple[str, str] = (ACTOR, ACTOR),
) -> Attack:
    """`names` and `who` are the attacker's and then the target's."""
    if guard.prone and guard.dodge is not None and roll_save(dice, "dodging", guard.dodge, names[1], who[1]).passed:
        return Attack(None)
    weapon, added = striker.weapon, modifiers(striker, guard)
    faces = dice.roll(f"{names[0]}: attack", "2d6", who[0]).faces
    total, snake_eyes = sum(faces) + net(added), faces == (1, 1)
    check = Check(
        total, added, "no snake eyes" if guard.prone else f"{HIT}+", (guard.prone or total >= HIT) and not snake_eyes
    )
    if not check.passed or "tangles" in weapon:
        return Attack(check, broke=snake_eyes and not weapon.natural)

    critical = total >= guard.thresholds.critical
    ways = [_blow(striker, guard, critical, *order) for order in (faces, faces[::-1])]
    blow = ways[0] if ways[0] == ways[1] else ways[pick(ways)]
    blow = adjusted(blow, _more_damage(dice, striker, guard, blow.parts[0], who[0]), guard, critical)
    broke = "brittle" in weapon and dice.roll(f"Does the {weapon.name.lower()} hold?", "1d6", who[0]).total == 1
    return Attack(check, critical, blow, broke)


def adjusted(blow: Blow, change: int, guard: Guard, critical: bool) -> Blow:
    parts = (*blow.parts, change) if change else blow.parts
    damage = max(sum(parts), 0)
    return Blow(blow.location, parts, damage, _wound(blow.place, damage, critical, guard))


def hook(dice: Dice, struck: Attack, striker: Striker, guard: Guard, who: str = ACTOR) -> tuple[Attack, bool]:
    """Give up 3 damage for a second roll, which can only disarm. Also says whether it does."""
    faces = dice.roll("The hook", "2d6", who).faces
    blow = struck.blow and adjusted(struck.blow, -HOOK_COST, guard, struck.critical)
    caught = faces != (1, 1) and sum(faces) + net(modifiers(striker, guard)) >= HIT
    return replace(struck, blow=blow, broke=struck.broke or (faces == (1, 1) and not striker.weapon.natural)), caught


def most_damage(ways: Sequence[Blow]) -> int:
    return max((0, 1), key=lambda way: (ways[way].damage, _GRAVITY[ways[way].wound], ways[way].place))


def come_to_the_same(ways: Sequence[Blow]) -> bool:
    """To any target, so that not being asked says nothing of its HP."""
    one, other = ((way.damage, way.wound, way.more_dice) for way in ways)
    turns_on_the_place = ways[0].more_dice or ways[0].wound in (Wound.CRIPPLED, Wound.SEVERED)
    return one == other and not turns_on_the_place


def both_fell(ways: Sequence[Blow], hp: int) -> bool:
    return all(fells_up_to(Attack(None, blow=way)) >= hp for way in ways)


def gravest(ways: Sequence[Blow]) -> int:
    """The way that maims, or else may yet."""

    def promise(blow: Blow) -> tuple[bool, bool, int]:
        return blow.wound in MAIMING, bool(blow.more_dice), blow.damage + 4 * (blow.location in LIMBS)

    return max((0, 1), key=lambda way: (promise(ways[way]), ways[way].place))


_GRAVITY = {wound: rank for rank, wound in enumerate((None, Wound.KNOCKED_DOWN, *MAIMING))}


@lru_cache(maxsize=4096)
def odds(striker: Striker, guard: Guard) -> Odds:
    def result(dice: Dice) -> tuple[bool, bool]:
        made = attack(dice, striker, guard, gravest)
        # Against one who is down already, no trait calls for a save, whose dice would only slow this.
        came = consequences(dice, Hit(made, striker.weapon, Body(standing=False)))
        return made.hit, any(isinstance(each, Maimed | Felled) for each in came)

    chances = spread(result)
    return Odds(*(sum((chance for found, chance in chances.items() if found[part]), Fraction(0)) for part in (0, 1)))


def _blow(striker: Striker, guard: Guard, critical: bool, location_die: int, damage_die: int) -> Blow:
    location = LOCATIONS[location_die - 1]
    location = Location.CHEST if location in guard.missing else location
    at, weapon = LOCATIONS.index(location), striker.weapon
    armour = guard.armour[at] - (guard.leather[at] if "pierces" in weapon else 0)
    parts = (damage_die, *filter(None, (weapon.damage + striker.damage_bonus, -armour)))
    more = "explodes" if "explodes" in weapon and damage_die == 6 else "+1d6" if _couched(striker, guard) else ""
    return replace(adjusted(Blow(location, parts, 0, None), 0, guard, critical), more_dice=more)


def _couched(striker: Striker, guard: Guard) -> bool:
    return striker.mounted and not guard.mounted and "couched" in striker.weapon


def _more_damage(dice: Dice, striker: Striker, guard: Guard, damage_die: int, who: str) -> int:
    extra = [damage_die]
    while "explodes" in striker.weapon and extra[-1] == 6 and len(extra) <= MOST_EXPLOSIONS:
        extra.append(dice.roll("Exploding", "1d6", who).total)
    return sum(extra[1:]) + (dice.roll("Couched", "1d6", who).total if _couched(striker, guard) else 0)


def _wound(location: Location, damage: int, critical: bool, guard: Guard) -> Wound | None:
    gentle, cut_through = guard.criticals == "cripple", damage >= guard.thresholds.sever
    if location not in LIMBS and (critical or cut_through):
        return Wound.FELLED if gentle else Wound.MORTAL
    if cut_through or (critical and not gentle):
        return Wound.SEVERED
    if critical or damage >= guard.thresholds.cripple:
        return Wound.CRIPPLED if location in LIMBS else Wound.KNOCKED_DOWN
    return None
