"""A Coast attack: a d20, the bonuses and the target's AC must make 20."""

from dataclasses import dataclass, replace

from campaign.rules.dice import Check, Dice, Modifier, named, net, roll_at_least
from characters.rules.saves import Save
from combat.rules.outcome import Attack, Blow, Duel, Effect
from combat.rules.weapons import Weapon

HIT = 20
RIPOSTE_UNDER = 8
HOOK_COST = 3
REBOUNDS_FROM = 4
MOST_EXPLOSIONS = 20
MOST_FLANKERS = 5  # six can surround one
_DODGING, _PHYSIQUE = Save("dodging", 15), Save("physique", 13)


@dataclass(frozen=True)
class Striker:
    weapon: Weapon
    to_hit: int
    allies: int = 0  # who attack the same target
    mounted: bool = False
    aimed: int = 0
    move: str = ""
    others: tuple[Modifier, ...] = ()
    damage: int = 0  # added to the dice


@dataclass(frozen=True)
class Guard:
    ac: int
    shield: int = 0  # how much of that is the shield's
    rigid: bool = False
    mounted: bool = False
    prone: bool = False
    others: tuple[Modifier, ...] = ()
    hd: int = 1
    dodging: Save = _DODGING
    physique: Save = _PHYSIQUE


def modifiers(striker: Striker, guard: Guard) -> tuple[Modifier, ...]:
    """Without the AC, which a riposte does not count."""
    return named(
        ("To hit", striker.to_hit),
        ("Flanked", 2 * min(striker.allies, MOST_FLANKERS)),
        ("Mounted", 3 * (striker.mounted and not guard.mounted)),
        ("Aimed", striker.aimed),
        ("Against metal", 2 * (guard.rigid and "crushes" in striker.weapon)),
        *guard.others,
        *striker.others,
    )


def roll_to_hit(dice: Dice, striker: Striker, guard: Guard, label: str, who: str) -> Check:
    ac = 7 if "levels" in striker.weapon else guard.ac + guard.shield * ("wraps" in striker.weapon)
    return roll_at_least(dice, label, "1d20", HIT, (*modifiers(striker, guard), Modifier("AC", ac)), who)


def aim(dice: Dice, striker: Striker, guard: Guard, duel: Duel) -> Attack:
    close = not striker.weapon.ranged
    if striker.move == "ward":
        caught = not guard.dodging.roll(dice, duel.names[1], duel.who[1]).passed
        return Attack(None, sure=caught, unrolled=caught)
    if guard.prone and close:
        return Attack(None, sure=True, unrolled=True)
    check = roll_to_hit(dice, striker, guard, f"{duel.names[0]}: attack", duel.who[0])
    feeble = check.total - net(check.modifiers[-1:]) < RIPOSTE_UNDER
    return Attack(check, unrolled=bool(check.passed), invites_riposte=close and feeble)


def follow_through(dice: Dice, made: Attack, striker: Striker, guard: Guard, duel: Duel) -> Attack:
    weapon, made = striker.weapon, replace(made, unrolled=False)
    target, who = duel.names[1], duel.who[0]
    if striker.move == "stun":
        if guard.physique.roll(dice, target, duel.who[1]).passed:
            return replace(made, notes=(f"{target} shakes it off",))
        return replace(made, effects=(Effect.STUNS,))
    damage = max(roll_damage(dice, striker, guard, who) + striker.damage, 0)
    options = {"cut": f"Strike for {damage}", "hook": f"Hook: {HOOK_COST} less, and roll to disarm"}
    if duel.may_hook and "hook" in weapon and dice.choose(f"{duel.names[0]} can hook.", options, who) == "hook":
        caught = bool(roll_to_hit(dice, striker, guard, "The hook", who).passed)
        blow = Blow(None, (damage, -HOOK_COST), max(damage - HOOK_COST, 0))
        return replace(made, blow=blow, effects=(Effect.HOOKS,) * caught, notes=("the hook misses",) * (not caught))
    made = replace(made, blow=Blow(None, (damage,), damage))
    if "rebounds" in weapon and "thrown" in weapon and damage >= REBOUNDS_FROM:
        return replace(made, effects=(Effect.REBOUNDS,))
    if "hurls" in weapon and not guard.physique.roll(dice, target, duel.who[1]).passed:
        # The distance would give away its HD.
        far = f"{target} is knocked back {max(damage - guard.hd, 0)} ft."
        return replace(made, notes=(f"{target} reels",), aside=far)
    return made


def roll_damage(dice: Dice, striker: Striker, guard: Guard, who: str) -> int:
    weapon = striker.weapon
    if striker.mounted and "couched" in weapon and not weapon.ranged:
        return dice.roll("Couched", "2d6", who).total
    heavy = "heavy" in weapon or ("finishes" in weapon and guard.prone)
    weight = "heavy" if heavy else "light" if "light" in weapon else ""
    faces = dice.roll(f"Damage, {weight or 'medium'}", "2d6" if weight else "1d6", who).faces
    kept = [max(faces) if heavy else min(faces)]
    while "explodes" in weapon and kept[-1] == 6 and len(kept) <= MOST_EXPLOSIONS:
        kept.append(dice.roll("Exploding", "1d6", who).total)
    return sum(kept)
