"""From the dice of an attack to everything that comes of it."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.rules.dice import Check
from characters.rules import saves
from characters.rules.armour import HAND, SHIELD
from combat.actions import harm
from combat.actions.melee import Melee
from combat.actions.shields import Strike
from combat.models import Combatant
from combat.rules import attack as rules
from combat.rules.attack import Blow, Pick, Striker
from combat.rules.house_rules import CRITICALS, FOES_DICE


def strike(fray: Melee, one: Combatant, target: Combatant, striker: Striker, asks: bool, room: bool = True) -> Strike:
    """Roll one attack. With `asks` a person reads the dice; a mob takes the most damage unasked."""
    dice, who = fray.play.dice, fray.who(one, acting=True)
    guard = target.guard(fray.play.game.ruled(CRITICALS), room)
    fray.engage(one, target, close=not striker.weapon.ranged)
    made = rules.attack(
        dice, striker, guard, _picker(fray, one, target, asks), (str(one), str(target)), (who, fray.who(target))
    )
    if target.is_god:  # it is touched or it is not, and the referee says what comes of that
        return Strike(one, target, striker, replace(made, blow=None, critical=False))
    if not (asks and made.blow and "hook" in striker.weapon and _in_hand(target)):
        return Strike(one, target, striker, made)
    options = {"cut": f"Strike: {made.blow}", "hook": "Hook: 3 less, and roll to disarm"}
    if dice.choose(f"{one} can use the hook.", options, who) == "cut":
        return Strike(one, target, striker, made)
    return Strike(one, target, striker, *rules.hook(dice, made, striker, guard, who))


def apply(fray: Melee, struck: Strike, asks: bool) -> list[str]:
    """What came of it, clause by clause."""
    one, weapon, made = struck.attacker, struck.striker.weapon, struck.attack
    if not made.hit:
        came = []
    elif struck.shielded and struck.target.sacrifices:
        came = [harm.sacrifice_shield(struck.target)]
    else:
        came = harm.land(fray, struck.target, made.blow) if made.blow else []
        came += _riders(fray, struck, asks) if struck.target.standing and not struck.target.is_god else []
    if made.broke or "thrown" in weapon:
        harm.lose_weapon(one, weapon, thrown=not made.broke)
    return came + [f"{one}'s {weapon.name.lower()} breaks"] * made.broke


def wrench_out(fray: Melee, one: Combatant, target: Combatant) -> None:
    """In place of an attack: an easy Strength test, for the to-hit bonus in damage past any armour."""
    equal, name = fray.play.game.ruled(saves.EQUAL_TO_STAT), one.weapon().name.lower()
    check = saves.roll_test(
        fray.play.dice, one.score("strength"), 2, equal, f"{one}: Strength test", fray.who(one, True), one.fatigue
    )
    text = f"{one} could not pull the {name} out of {target}."
    if check.passed:
        one.fighter.stuck_in, damage = None, max(one.to_hit, 0)
        text = (
            "; ".join([f"{one} wrenched the {name} out of {target}, for {damage}", *harm.hurt(fray, target, damage)])
            + "."
        )
    fray.tell(text, one, target, check=check, topic="weapons")


def struggle_in_net(fray: Melee, one: Combatant) -> Check:
    equal = fray.play.game.ruled(saves.EQUAL_TO_STAT)
    check = saves.roll_test(
        fray.play.dice, one.score("strength"), 3, equal, f"{one}: Strength test", fray.who(one, True), one.fatigue
    )
    one.mark("tangled", not check.passed)
    return check


def choose_and_disarm(fray: Melee, one: Combatant, target: Combatant, asks: bool = True) -> list[str]:
    held = _in_hand(target)
    if asks and len(held) > 1:
        slot = fray.play.dice.choose(f"What does {one} tear from {target}?", held, fray.who(one, acting=True))
    else:
        slot = next(iter(held), HAND)
    return harm.disarm(target, slot, "loses")


def _in_hand(one: Combatant) -> dict[str, str]:
    weapon, shield = one.weapon(), one.harness.slots.get(SHIELD)
    return ({} if weapon.natural else {HAND: weapon.name}) | ({SHIELD: shield.name} if shield else {})


def _picker(fray: Melee, one: Combatant, target: Combatant, asks: bool) -> Pick:
    def ask(ways: Sequence[Blow]) -> int:
        # The referee is offered the most damage first. A player's cards lie in the order of the dice.
        order = (0, 1) if one.hero or not rules.most_damage(ways) else (1, 0)
        cards = {str(way): ways[way].card for way in order}
        return int(fray.play.dice.choose(f"{one} hits {target}. Where?", cards, fray.who(one, acting=True)))

    rule = "ask" if one.hero else fray.play.game.ruled(FOES_DICE)
    return (
        (lambda ways: 0)
        if rule == "first"
        else ask
        if asks and rule == "ask" and not target.is_god
        else rules.most_damage
    )


def _riders(fray: Melee, struck: Strike, asks: bool) -> list[str]:
    one, target, weapon, made = struck.attacker, struck.target, struck.striker.weapon, struck.attack
    came = []
    if "tangles" in weapon:
        target.mark("tangled")
        came.append(f"{target} is tangled")
    if "sticks" in weapon and made.bites:
        one.fighter.stuck_in = target.fighter
        came.append(f"the {weapon.name.lower()} sticks")
    if struck.hooked or ("rips" in weapon and made.bites and _in_hand(target) and not _endures(fray, target)):
        came += choose_and_disarm(fray, one, target, asks)
    if (
        "bleeds" in weapon
        and made.blow
        and made.blow.damage
        and "bleeding" not in target
        and not _endures(fray, target)
    ):
        target.mark("bleeding")
        came.append(f"{target} is bleeding")
    return came


def _endures(fray: Melee, one: Combatant) -> bool:
    return bool(
        saves.roll_save(fray.play.dice, "physique", one.save_modifiers("physique"), str(one), fray.who(one)).passed
    )
