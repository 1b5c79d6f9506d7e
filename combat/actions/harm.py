"""Writing what the rules say has befallen a body and its gear. Each gives the words for it."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from campaign.rules.dice import SECRET
from campaign.rules.words import lowered
from characters.actions import stock
from characters.models import Item
from characters.rules.armour import HAND, SHIELD, Injury, Location
from combat.actions.melee import Melee
from combat.models import Combatant, Fighter
from combat.rules import body
from combat.rules.blow import wounds
from combat.rules.outcome import Blow
from combat.rules.weapons import Weapon


def write(
    fray: Melee, came: Iterable[body.Consequence], target: Combatant, attacker: Combatant | None = None
) -> list[str]:
    """Gives a clause for each that is worth telling."""
    attacker = attacker or target
    return [words for each in came for words in _write(fray, each, attacker if each.own else target, attacker)]


def _write(fray: Melee, came: body.Consequence, one: Combatant, attacker: Combatant) -> list[str]:
    match came:
        case body.Hurt(damage, lethal):
            return hurt(fray, one, damage, lethal)
        case body.Healed(hp):
            heal(one, hp)
        case body.Felled():
            return fell(fray, one, came)
        case body.Maimed():
            maim(fray, one, came)
        case body.Floored(told):
            words = f"{one} is {'unhorsed' if 'mounted' in one else 'on the ground'}"
            one.mark("prone")
            one.mark("mounted", False)
            return [words] if told else []
        case body.Gains(condition, told):
            one.mark(condition)
            return [f"{one} is {condition}"] if told else []
        case body.Loses(condition):
            one.mark(condition, False)
        case body.Stunned():
            one.fighter.stunned_through = fray.round + one.acted
            return [f"{one} is stunned, and loses a round"]
        case body.Drops(slot, verb):
            return disarm(one, slot, verb)
        case body.WeaponBreaks(weapon):
            lose_weapon(one, weapon, thrown=False)
            return [f"{one}'s {lowered(weapon.name)} breaks"]
        case body.Throws(weapon):
            lose_weapon(one, weapon, thrown=True)
        case body.ShieldBreaks():
            return break_shield(one)
        case body.ShieldTakesIt():
            return [sacrifice_shield(one)]
        case body.Lodges(weapon):
            attacker.fighter.stuck_in = one.fighter
            return [f"the {lowered(weapon.name)} sticks"]
        case body.AttacksAgain():
            return _attack_again(fray, one)
        case _:
            raise NotImplementedError(came)
    return []


def land(fray: Melee, one: Combatant, blow: Blow) -> list[str]:
    """A wound alone, with no attacker and no weapon."""
    return [] if one.is_god else write(fray, wounds(blow, one.frozen(fray.play.game.ruled)), one)


def hurt(fray: Melee, one: Combatant, damage: int, lethal: bool = True) -> list[str]:
    if one.is_god or not damage:
        return []
    fray.hurt += (one.body.uid,)
    before, was_down = one.body.hp, _is_down(one)
    if one.hero:
        one.hero.change_hp(-damage)
    else:
        one.fighter.hp = max(before - damage, 0)
    if was_down or not _is_down(one):
        return [f"{one} is at {one.body.hp} HP, and may faint"] * (one.body.hp <= 0 < before)
    if not one.hero:
        one.fighter.state = Fighter.State.DEAD if lethal else Fighter.State.OUT
    elif lethal:
        fray.start_dying(one)
    else:
        one.fighter.dies_after, one.fighter.stable = None, True
    return [f"{one} falls{', dying' if one.dying else '' if lethal else ', senseless'}"]


def heal(one: Combatant, hp: int) -> None:
    if one.hero:
        one.hero.change_hp(hp)
    else:
        one.fighter.hp = min(one.fighter.hp + hp, one.fighter.max_hp)


def fell(fray: Melee, one: Combatant, felled: body.Felled) -> list[str]:
    if felled.mortal and one.hero and _is_fatal(fray, one, felled.place):
        return [f"{one} is slain"]
    return hurt(fray, one, one.body.hp)


def maim(fray: Melee, one: Combatant, maimed: body.Maimed) -> None:
    one.body.wounds = maimed.added_to(one.body.wounds)
    if len(fray.field.bands[one.band]) == 1:
        fray.shake([one.band], "a limb lost" if maimed.injury is Injury.SEVERED else "badly hurt")


def disarm(one: Combatant, slot: str, verb: str = "drops") -> list[str]:
    """A hero's weapon lies at their feet, to be taken up again."""
    held = one.harness.slots.get(slot) or (one.held(slot) if one.hero else None)
    name = held.name if held else one.weapon().name if slot == HAND and not one.weapon().natural else ""
    if not name:
        return []
    item = one.held(slot)
    if item and stock.clings(item):
        return [f"the {lowered(name)} will not leave {one}"]
    if item:
        stock.stow(item)
        refresh_gear(one)
    elif slot == SHIELD:
        _lose_shield(one)
    else:
        one.mark("disarmed")
    return [f"{one} {verb} the {lowered(name)}"]


def lose_weapon(one: Combatant, weapon: Weapon, thrown: bool) -> None:
    """It is broken, or thrown. Another of the same comes to hand."""
    if not one.hero:
        one.fighter.broken = [*one.fighter.broken, *[weapon.name] * (not thrown)]  # a foe has missiles enough
    elif (item := _own(one, weapon)) and not (thrown and stock.clings(item)):  # a cursed one comes back
        was_held = item.slot == HAND
        good = stock.take_goods(item, 1)
        one.fighter.thrown = [*one.fighter.thrown, *[asdict(good)] * thrown]
        spare = next((each for each in one.items if not each.slot and each.good == good), None)
        if thrown and was_held and spare:
            stock.place(spare, HAND)
        refresh_gear(one)


def break_shield(one: Combatant) -> list[str]:
    if not one.harness.shield:
        return []
    if item := one.held(SHIELD):
        stock.take_goods(item, 1)
        refresh_gear(one)
    else:
        _lose_shield(one)
    return [f"{one}'s shield breaks"]


def sacrifice_shield(one: Combatant) -> str:
    left, item = one.sacrifices - 1, one.held(SHIELD)
    if item:
        good = stock.take_goods(item, 1)
        if left:
            stock.add_goods(item.holder, replace(good, sacrifices=left), 1, SHIELD)
        refresh_gear(one)
    elif left:
        one.fighter.sacrifices = left
    else:
        _lose_shield(one)
    return "the shield takes it, and holds" if left else "the shield takes it, and is ruined"


def refresh_gear(one: Combatant) -> None:
    one.items = list(Item.objects.filter(holder=one.hero.holder_id)) if one.hero else []


def _attack_again(fray: Melee, one: Combatant) -> list[str]:
    """The extra attack belongs to the round of the blow, and is gone with it."""
    if not one.standing or fray.begun_in != fray.round:
        return []
    one.fighter.attacks_left = one.attacks_left + 1
    one.fighter.acted_in = fray.round
    return [f"{one} may attack again"]


def _own(one: Combatant, weapon: Weapon) -> Item | None:
    """The one in hand; or else one that was dropped or put away while its blow waited for an answer."""
    alike = (item for item in one.items if item.name == weapon.name)
    return min(alike, key=lambda item: item.slot != HAND, default=None)


def _is_down(one: Combatant) -> bool:
    return one.hero.down if one.hero else not one.fighter.hp


def _lose_shield(one: Combatant) -> None:
    one.fighter.sacrifices, one.fighter.broken = 0, [*one.fighter.broken, SHIELD]


def _is_fatal(fray: Melee, one: Combatant, place: Location) -> bool:
    """A hero's death is never automatic."""
    if one.state == "dead" or one in fray.spared:
        return False
    fray.spared.append(one)  # asked once, however many blows come together
    options = {"dead": "Dead", "felled": "Only felled, to 0 HP"}
    if not one.hero or fray.play.dice.choose(f"A mortal blow to {one}'s {place.words}.", options, SECRET) != "dead":
        return False
    fray.deaths.append((one.hero, f"a blow to the {place.words}, in {fray.field.fight}."))
    one.hero.hp, one.fighter.state = 0, Fighter.State.DEAD
    return True
