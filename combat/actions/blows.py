"""From the dice of an attack to everything that comes of it."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.rules.dice import Check
from characters.rules import saves
from characters.rules.armour import HAND, SHIELD
from combat.actions import harm
from combat.actions.melee import Melee
from combat.actions.shields import Strike, offer_shields
from combat.models import Combatant
from combat.rules.attack import most_damage
from combat.rules.house_rules import FOES_DICE
from combat.rules.outcome import Attack, Blow, Duel, Effect, Pick
from combat.rules.rulesets.base import Swing


def strike(
    fray: Melee, one: Combatant, target: Combatant, swing: Swing, asks: bool, room: bool = True, acting: bool = True
) -> Strike:
    """Roll one attack. With `asks` a person reads the dice; a mob takes the most damage unasked."""
    rules, ruled, who = one.rules, fray.play.game.ruled, (fray.who(one, acting), fray.who(target))
    attacker, defender = fray.memory.then(one), fray.memory.then(target)
    swing = fray.field.swing(one, target, swing)
    allies, covered = fray.memory.fact(f"help for {one.uid} at {target.uid}", lambda: (swing.allies, swing.covered))
    swing = replace(swing, allies=allies, covered=covered, aimed=attacker.fighter.aimed)
    striker, guard = rules.striker(attacker, swing, ruled), rules.guard(defender, ruled, room)
    may_hook = asks and not target.is_god and bool(_in_hand(defender))
    duel = Duel((str(one), str(target)), who, _picker(fray, one, target, asks), may_hook)
    fray.engage(one, target, close=not swing.weapon.ranged)
    made = rules.aim(fray.play.dice, striker, guard, duel)
    if swing.aimed and not fray.moved_on(one):
        one.fighter.aimed = 0
    if swing.aimed:
        fray.memory.changed(one)
    if target.is_god and made.hit:  # it is touched or it is not, and the referee says what comes of that
        made = Attack(made.check, sure=made.sure, broke=made.broke)
    return Strike(one, target, swing, made, (striker, guard, duel))


def apply(fray: Melee, struck: Strike, asks: bool) -> list[str]:
    """What came of it, clause by clause."""
    one, target, weapon, stood = struck.attacker, struck.target, struck.swing.weapon, struck.target.standing
    came = []
    if struck.attack.hit and struck.shielded and target.sacrifices:
        came = [harm.sacrifice_shield(target)]
    elif struck.attack.hit:
        if struck.attack.unrolled:
            struck.attack = one.rules.follow_through(fray.play.dice, struck.attack, *struck.terms)
        came = harm.land(fray, target, struck.attack.blow) if struck.attack.blow else []
        came += _riders(fray, struck, asks) if target.standing and not target.is_god else []
    made = struck.attack
    if made.hit:
        fray.memory.changed(target)
    if made.broke or made.effects:
        fray.memory.changed(one)
    again = Effect.REBOUNDS in made.effects or ("cleaves" in weapon and stood and not target.standing)
    if not again and (made.broke or "thrown" in weapon):
        harm.lose_weapon(one, weapon, thrown=not made.broke)
    still_held = not one.hero or one.weapon().name == weapon.name
    if Effect.DROPS in made.effects and "thrown" not in weapon and still_held:
        came += harm.disarm(one, HAND)
    if Effect.SLIPS in made.effects:
        came += _trip(one)
    if made.aside:
        fray.asides.append(made.aside)
    if made.broke:
        came.append(f"{one}'s {weapon.name.lower()} breaks")
    # The extra attack belongs to the round of the blow, and is gone with it.
    if again and one.standing and fray.begun_in == fray.round:
        one.fighter.acted_in, one.fighter.attacks_left = fray.round, one.attacks_left + 1
        came.append(f"{one} may attack again")
    return [*made.notes, *came]


def resolve(fray: Melee, struck: Strike, opening: str = "", asks: bool = True) -> None:
    """Land a lone attack, and tell it."""
    one, (striker, guard, _) = struck.attacker, struck.terms
    odds = one.rules.odds(striker, guard).hit if struck.attack.check and not one.rules.may_dodge(guard) else None
    offer_shields(fray, [struck])
    came = apply(fray, struck, asks)
    text = "; ".join([_told(struck), *came])
    fray.tell(f"{opening}{text}.", one, struck.target, check=struck.attack.check, odds=odds, topic="attacks")


def close_in(fray: Melee, one: Combatant, target: Combatant, swing: Swing) -> None:
    """A target who is ready for it strikes first."""
    if swing.weapon.ranged or not one.rules.stances:
        return
    # It is whoever was there when the dice were rolled who does so, though the attack may have passed to another.
    met = fray.memory.fact(f"met by {fray.memory.moment(one)}", lambda: target.fighter.pk)
    facing, target = target.fighter, fray.field.find(met) or target
    attacker, defender = fray.memory.then(one), fray.memory.then(target)
    closing = attacker.fighter.facing_id != target.fighter.pk and defender.fighter.facing_id != one.fighter.pk
    if not fray.moved_on(one):
        one.fighter.facing = facing
    fray.memory.changed(one)
    if _can_answer(defender) and (answer := one.rules.meets(defender, swing, closing)):
        if not fray.moved_on(target):
            target.fighter.stance = ""
        fray.memory.changed(target)
        resolve(fray, strike(fray, target, one, answer, False, acting=False), f"As {one} came on, ", False)


def riposte(fray: Melee, struck: Strike) -> None:
    one, foe = struck.target, struck.attacker
    if not (struck.attack.invites_riposte and foe.standing):
        return
    was = fray.memory.then(one)
    counted_in = max(fray.begun_in, one.fighter.riposted_in or 0)  # only the latest round's count is stored
    made = one.ripostes_in(counted_in)
    if _can_answer(was) and made < was.weapon().value("riposte"):
        one.fighter.ripostes, one.fighter.riposted_in = made + 1, counted_in
        resolve(fray, strike(fray, one, foe, Swing(was.weapon()), False, acting=False), "A riposte: ", False)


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
        order = (0, 1) if one.hero or not most_damage(ways) else (1, 0)
        cards = {str(way): ways[way].card for way in order}
        # The same cards are the same question, so a pick holds if the blow passes to the next of a mob.
        label = fray.memory.fact(f"cards {cards}", lambda: f"{one} hits {target}. Where?")
        return int(fray.play.dice.choose(label, cards, fray.who(one, acting=True)))

    rule = "ask" if one.hero else fray.play.game.ruled(FOES_DICE)
    return (lambda ways: 0) if rule == "first" else ask if asks and rule == "ask" and not target.is_god else most_damage


def _riders(fray: Melee, struck: Strike, asks: bool) -> list[str]:
    one, target, weapon, made = struck.attacker, struck.target, struck.swing.weapon, struck.attack
    came = [words for effect in made.effects for words in _suffer(fray, target, effect)]
    if "tangles" in weapon:
        target.mark("tangled")
        came.append(f"{target} is tangled")
    if "sticks" in weapon and made.bites:
        one.fighter.stuck_in = target.fighter
        came.append(f"the {weapon.name.lower()} sticks")
    if Effect.HOOKS in made.effects or (
        "rips" in weapon and made.bites and _in_hand(target) and not _endures(fray, target)
    ):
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


def _suffer(fray: Melee, one: Combatant, effect: Effect) -> list[str]:
    if effect is Effect.STUNS:
        one.fighter.stunned_through = fray.round + one.acted
        return [f"{one} is stunned, and loses a round"]
    if effect is Effect.BREAKS_WEAPON and not (weapon := one.weapon()).natural:
        harm.lose_weapon(one, weapon, thrown=False)
        return [f"{one}'s {weapon.name.lower()} breaks"]
    if effect is Effect.BREAKS_SHIELD:
        return harm.break_shield(one)
    return harm.disarm(one, HAND, "loses") if effect is Effect.DISARMS else _trip(one) if effect is Effect.TRIPS else []


def _trip(one: Combatant) -> list[str]:
    words = f"{one} is {'unhorsed' if 'mounted' in one else 'on the ground'}"
    one.mark("prone")
    one.mark("mounted", False)
    return [words]


def _can_answer(one: Combatant) -> bool:
    return one.standing and not (one.is_god or one.stunned or "prone" in one or "unaware" in one)


def _endures(fray: Melee, one: Combatant) -> bool:
    return bool(one.saving_throw("physique").roll(fray.play.dice, str(one), fray.who(one)).passed)


def _told(struck: Strike) -> str:
    one, foe, made, weapon = struck.attacker, struck.target, struck.attack, struck.swing.weapon
    subject = f"{one}'s {weapon.name.lower()}" + f" ({struck.swing.move})" * (struck.swing.move not in ("", "ward"))
    if not made.hit:
        return f"{subject} missed {foe}" if made.check else f"{foe} rolled clear of {subject}"
    return f"{subject} {'caught' if 'tangles' in weapon else 'struck'} {foe}" + (f": {made.blow}" if made.blow else "")
