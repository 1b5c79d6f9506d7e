"""A Tyche attack: a d20 and its modifiers must reach the attack throw, plus the target's AC."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named, net
from characters.rules.masterwork import against_sunder
from characters.rules.saves import Save
from combat.rules.outcome import Attack, Blow, Duel, Effect
from combat.rules.weapons import Weapon

RANGES = {"short": 0, "medium": -2, "long": -5}
# What each does on a failed Reflex save.
MANOEUVRES = {
    "disarm": Effect.DISARMS,
    "knock down": Effect.TRIPS,
    "sunder": Effect.BREAKS_WEAPON,
    "sunder shield": Effect.BREAKS_SHIELD,
}
_SHIELD = Weapon("Shield", frozenset({"blade"}))
_REFLEX = Save("reflex", 15)


@dataclass(frozen=True)
class Striker:
    weapon: Weapon
    throw: int
    added: tuple[Modifier, ...] = ()
    die: int = 6
    damage: int = 0
    times: int = 1  # the dice, and not the bonuses
    move: str = ""
    mounted: bool = False
    reflex: Save = _REFLEX
    lethal: bool = True


@dataclass(frozen=True)
class Guard:
    ac: int
    against_shot: int
    against_heavy: int  # what is thrown, or swung in both hands
    weapon: Weapon
    others: tuple[Modifier, ...] = ()
    reflex: Save = _REFLEX
    mounted: bool = False
    rides: bool = False
    prone: bool = False


def monster_throw(hd: int, plus: bool = False) -> int:
    return 10 - bisect_left((1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21), hd + plus)


def sundering(weapon: Weapon) -> tuple[int, tuple[Modifier, ...]]:
    """What the attack takes, and what the save gets."""
    made = next((each for each in ("frail", "shaft", "blade") if each in weapon), "")
    attack, save = {"frail": (-2, -6), "shaft": (-4, -4), "blade": (-6, 4), "": (-6, 0)}[made]
    return attack, named((weapon.name, save), ("Well made", against_sunder(weapon.traits)))


def roll_mishap(dice: Dice, weapon: Weapon, who: str = ACTOR) -> str:
    total = dice.roll("Mishap", "1d20", who).total - 4 * ("hafted" in weapon)
    return next(
        (name for most, name in ((1, "breaks"), (4, "sunder"), (7, "disarm"), (9, "slip")) if total <= most), ""
    )


def roll_to_hit(dice: Dice, striker: Striker, guard: Guard, duel: Duel) -> Check:
    weapon = striker.weapon
    heavy = weapon.ranged or "twohanded" in weapon
    ac = guard.against_shot if "ranged" in weapon else guard.against_heavy if heavy else guard.ac
    cost = sundering(_at_stake(striker, guard))[0] if "sunder" in striker.move else -4 * (striker.move in MANOEUVRES)
    added = named(*striker.added, (striker.move.capitalize(), cost), ("Foe prone", 2 * guard.prone), *guard.others)
    face = dice.roll(f"{duel.names[0]}: attack", "1d20", duel.who[0]).total
    total = face + net(added)
    return Check(total, added, f"{striker.throw + ac}+", face == 20 or (face > 1 and total >= striker.throw + ac))


def attack(dice: Dice, striker: Striker, guard: Guard, duel: Duel) -> Attack:
    check = roll_to_hit(dice, striker, guard, duel)
    face = check.total - net(check.modifiers)
    if not check.passed:
        return _mishap(dice, Attack(check), striker, duel) if face == 1 else Attack(check)
    if striker.move == "knock down" and guard.mounted:
        return _unhorse(dice, Attack(check), guard, duel)
    if striker.move in MANOEUVRES:
        helped = sundering(_at_stake(striker, guard))[1] if "sunder" in striker.move else ()
        if guard.reflex.plus(*helped).roll(dice, duel.names[1], duel.who[1]).passed:
            return Attack(check, notes=(f"{duel.names[1]} saves",))
        return Attack(check, effects=(MANOEUVRES[striker.move],))
    rolled = dice.roll("Damage", f"{striker.times}d{striker.die}", duel.who[0]).total
    blow = Blow(None, (rolled, striker.damage), max(rolled + striker.damage, 1), lethal=striker.lethal)
    jolted = face == 20 or striker.move == "set" or (striker.move == "charge" and striker.mounted)
    made = Attack(check, blow=blow)
    return _unhorse(dice, made, guard, duel) if guard.mounted and jolted else made


def _at_stake(striker: Striker, guard: Guard) -> Weapon:
    return _SHIELD if striker.move == "sunder shield" else guard.weapon


def _unhorse(dice: Dice, made: Attack, guard: Guard, duel: Duel) -> Attack:
    name, who = duel.names[1], duel.who[1]
    if guard.reflex.plus(("Riding", 2 * guard.rides)).roll(dice, name, who, ", to stay mounted").passed:
        return replace(made, notes=(f"{name} stays mounted",))
    fall, blow = dice.roll("The fall", "1d6", duel.who[0]).total, made.blow or Blow(None, (), 0)
    blow = replace(blow, parts=(*blow.parts, fall), damage=blow.damage + fall)
    return replace(made, blow=blow, effects=(Effect.TRIPS,), notes=(f"{fall} of that is from the fall",))


def _mishap(dice: Dice, made: Attack, striker: Striker, duel: Duel) -> Attack:
    """Teeth and fists are neither broken nor dropped."""
    weapon, name, who = striker.weapon, duel.names[0], duel.who[0]
    mishap = roll_mishap(dice, weapon, who)
    if not mishap or (weapon.natural and mishap != "slip"):
        return replace(made, notes=("a natural 1, with no mishap",))
    helped = sundering(weapon)[1] if mishap == "sunder" else ()
    if mishap != "breaks" and striker.reflex.plus(*helped).roll(dice, name, who, ", against a mishap").passed:
        return replace(made, notes=(f"{name} saves against a mishap",))
    effect = {"disarm": (Effect.DROPS,), "slip": (Effect.SLIPS,)}.get(mishap, ())
    return replace(made, broke=not effect, effects=effect)
