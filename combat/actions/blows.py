"""From the dice of an attack to everything that comes of it."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.rules.dice import UNSEEN, UNTOLD, Check, Modifier
from campaign.rules.words import lowered, signed
from characters.rules import saves
from characters.rules.armour import HAND
from combat.actions import harm
from combat.actions.melee import Melee
from combat.actions.shields import Strike, offer_shields
from combat.models import Combatant
from combat.rules import blow, conditions
from combat.rules.attack import both_fell, come_to_the_same, most_damage
from combat.rules.body import Body, Drops, To
from combat.rules.hit import Hit
from combat.rules.house_rules import FOES_DICE, ODDS
from combat.rules.modifiers import felt, turns_aside
from combat.rules.outcome import Attack, Blow, Duel, Pick
from combat.rules.rulesets.base import Swing
from combat.rules.traits import WRENCH_DICE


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
    may_hook = asks and not target.is_god and bool(defender.holds)
    duel = Duel((str(one), str(target)), who, _picker(fray, one, target, asks), may_hook)
    fray.engage(one, target, close=not swing.weapon.ranged)
    fray.hostile += (one.body.uid,)
    if turns_aside(defender.burden.states, swing.weapon):
        made = Attack(None, turned_aside=True)
    else:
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
    one, target, weapon = struck.attacker, struck.target, struck.swing.weapon
    shielded = struck.attack.hit and struck.shielded and target.sacrifices > 0
    if struck.attack.unrolled and not shielded:
        struck.attack = one.rules.follow_through(fray.play.dice, struck.attack, *struck.terms)
    made = struck.attack
    body = target.frozen(fray.play.game.ruled) if made.hit else Body()  # a mob's misses are quicker without it
    fells = target.hp_to_lose <= blow.fells_up_to(made)
    came = blow.consequences(fray.play.dice, Hit(made, weapon, body, fells, shielded, struck.terms[2], asks))
    if one.hero and Drops(HAND, own=True) in came and one.weapon().name != weapon.name:
        came.remove(Drops(HAND, own=True))  # it was put away while the blow waited for an answer
    told = harm.write(fray, came, target, one)
    if made.hit:
        fray.memory.changed(target)
    if made.broke or made.effects:
        fray.memory.changed(one)
    if made.aside:
        fray.asides.append(made.aside)
    fray.felt += made.check.modifiers if made.check else ()
    return [*made.notes, *_name_effects(fray, struck), *told]


def _name_effects(fray: Melee, struck: Strike) -> list[str]:
    """Damage and armour have no working of their own, so what effects did to them is said in words."""
    clauses = []
    for one, to in ((struck.attacker, To.DAMAGE), (struck.target, To.ARMOUR)):
        modifiers = felt(one, to) if struck.attack.hit or to is To.ARMOUR else ()
        fray.felt += modifiers
        for cause, value in modifiers:
            if cause != UNTOLD:
                clauses.append(f"{signed(value)} {to} for {cause.lower() if cause == UNSEEN else cause}")
            elif struck.attack.check:  # the number that was needed would give it away
                check = struck.attack.check
                hushed = replace(check, modifiers=(*check.modifiers, Modifier(cause, 0)))
                struck.attack = replace(struck.attack, check=hushed)
    return clauses


def resolve(fray: Melee, struck: Strike, opening: str = "", asks: bool = True) -> None:
    """Land a lone attack, and tell it."""
    one, (striker, guard, _) = struck.attacker, struck.terms
    odds = one.rules.odds(striker, guard).hit if struck.attack.check and not one.rules.may_dodge(guard) else None
    if fray.play.game.ruled(ODDS) == "hidden":
        odds = None
    offer_shields(fray, [struck])
    came = apply(fray, struck, asks)
    text = "; ".join([_told(struck), *came])
    check, weapon = struck.attack.check, lowered(struck.swing.weapon.name)
    fray.tell(f"{opening}{text}.", one, struck.target, check=check, odds=odds, topic="attacks", weapon=weapon)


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
    check, name = _test_strength(fray, one, WRENCH_DICE), lowered(one.weapon().name)
    told = [f"{one} could not pull the {name} out of {target}"]
    if check.passed:
        one.fighter.stuck_in = None
        hurt = blow.wrenched(one.to_hit)
        told = [f"{one} wrenched the {name} out of {target}, for {hurt.damage}"]
        told += harm.write(fray, [hurt], target)
    fray.tell(f"{'; '.join(told)}.", one, target, check=check, topic="weapons")


def struggle_in_net(fray: Melee, one: Combatant) -> Check:
    check = _test_strength(fray, one, conditions.NET_DICE)
    one.mark("tangled", not check.passed)
    return check


def choose_and_disarm(fray: Melee, one: Combatant, target: Combatant, asks: bool = True) -> list[str]:
    duel = Duel((str(one), str(target)), (fray.who(one, acting=True), fray.who(target)))
    hit = Hit(Attack(None, sure=True), one.weapon(), target.frozen(fray.play.game.ruled), duel=duel, asks=asks)
    return harm.write(fray, [hit.tear_away(fray.play.dice)], target)


def _test_strength(fray: Melee, one: Combatant, count: int) -> Check:
    equal, who = fray.play.game.ruled(saves.EQUAL_TO_STAT), fray.who(one, acting=True)
    label = f"{one}: Strength test"
    return saves.roll_test(fray.play.dice, one.score("strength"), count, equal, label, who, added=one.test_modifiers)


def _picker(fray: Melee, one: Combatant, target: Combatant, asks: bool) -> Pick:
    def ask(ways: Sequence[Blow]) -> int:
        if come_to_the_same(ways) or _is_plainly_fatal(fray, target, ways):
            return most_damage(ways)
        # The referee is offered the most damage first. A player's cards lie in the order of the dice.
        order = (0, 1) if one.hero or not most_damage(ways) else (1, 0)
        cards = {str(way): ways[way].card for way in order}
        # The same cards are the same question, so a pick holds if the blow passes to the next of a mob.
        label = fray.memory.fact(f"cards {fray.memory.moment(one)} {cards}", lambda: f"{one} hits {target}. Where?")
        return int(fray.play.dice.choose(label, cards, fray.who(one, acting=True)))

    rule = "ask" if one.hero else fray.play.game.ruled(FOES_DICE)
    return (lambda ways: 0) if rule == "first" else ask if asks and rule == "ask" and not target.is_god else most_damage


def _is_plainly_fatal(fray: Melee, target: Combatant, ways: Sequence[Blow]) -> bool:
    """Only to the referee: a player who was sometimes asked and sometimes not would learn a foe's HP."""
    if target.hero or not fray.play.member.is_referee:
        return False
    return both_fell(ways, fray.memory.fact(f"HP of {fray.memory.moment(target)}", lambda: target.hp_to_lose))


def _can_answer(one: Combatant) -> bool:
    return one.standing and not (one.is_god or one.stunned or one.idle or conditions.off_guard(one.conditions))


def _told(struck: Strike) -> str:
    one, foe, made, weapon = struck.attacker, struck.target, struck.attack, struck.swing.weapon
    subject = f"{one}'s {lowered(weapon.name)}" + f" ({struck.swing.move})" * (struck.swing.move not in ("", "ward"))
    if made.turned_aside:
        return f"{subject} could not touch {foe}"
    if not made.hit:
        return f"{subject} missed {foe}" if made.check else f"{foe} rolled clear of {subject}"
    return f"{subject} {'caught' if 'tangles' in weapon else 'struck'} {foe}" + (f": {made.blow}" if made.blow else "")
