"""What a blow does to a body and its gear. Each gives the words for it."""

from dataclasses import asdict, replace

from campaign.rules.dice import SECRET
from characters.actions import stock
from characters.models import Item
from characters.rules.armour import HAND, SHIELD, Injury, Location
from combat.actions.melee import Melee
from combat.models import Combatant, Fighter
from combat.rules.outcome import Blow, Wound
from combat.rules.weapons import Weapon


def hurt(fray: Melee, one: Combatant, damage: int, lethal: bool = True) -> list[str]:
    if one.is_god or not damage:
        return []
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


def land(fray: Melee, one: Combatant, blow: Blow) -> list[str]:
    if one.is_god:
        return []
    if blow.wound is Wound.MORTAL and one.hero and _is_fatal(fray, one, blow):
        return [f"{one} is slain"]
    felling = blow.wound in (Wound.MORTAL, Wound.FELLED)
    return _wound(fray, one, blow) + hurt(fray, one, one.body.hp if felling else blow.damage, blow.lethal)


def disarm(one: Combatant, slot: str, verb: str = "drops") -> list[str]:
    """A hero's weapon lies at their feet, to be taken up again."""
    held = one.harness.slots.get(slot) or (one.held(slot) if one.hero else None)
    name = held.name if held else one.weapon().name if slot == HAND and not one.weapon().natural else ""
    if not name:
        return []
    if item := one.held(slot):
        stock.stow(item)
        refresh_gear(one)
    elif slot == SHIELD:
        _lose_shield(one)
    else:
        one.mark("disarmed")
    return [f"{one} {verb} the {name.lower()}"]


def lose_weapon(one: Combatant, weapon: Weapon, thrown: bool) -> None:
    """It is broken, or thrown. Another of the same comes to hand."""
    if not one.hero:
        one.fighter.broken = [*one.fighter.broken, *[weapon.name] * (not thrown)]  # a foe has missiles enough
    elif item := _own(one, weapon):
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


def _own(one: Combatant, weapon: Weapon) -> Item | None:
    """The one in hand; or else one that was dropped or put away while its blow waited for an answer."""
    alike = (item for item in one.items if item.name == weapon.name)
    return min(alike, key=lambda item: item.slot != HAND, default=None)


def _is_down(one: Combatant) -> bool:
    return one.hero.down if one.hero else not one.fighter.hp


def _lose_shield(one: Combatant) -> None:
    one.fighter.sacrifices, one.fighter.broken = 0, [*one.fighter.broken, SHIELD]


def _is_fatal(fray: Melee, one: Combatant, blow: Blow) -> bool:
    """A hero's death is never automatic."""
    if one.state == "dead" or one in fray.spared:
        return False
    fray.spared.append(one)  # asked once, however many blows come together
    options = {"dead": "Dead", "felled": "Only felled, to 0 HP"}
    if (
        not one.hero
        or fray.play.dice.choose(f"A mortal blow to {one}'s {blow.place.words}.", options, SECRET) != "dead"
    ):
        return False
    fray.deaths.append((one.hero, f"a blow to the {blow.place.words}, in {fray.field.fight}."))
    one.hero.hp, one.fighter.state = 0, Fighter.State.DEAD
    return True


def _wound(fray: Melee, one: Combatant, blow: Blow) -> list[str]:
    if blow.wound is Wound.KNOCKED_DOWN:
        one.mark("prone")
        one.mark("mounted", False)
    if blow.wound not in (Wound.CRIPPLED, Wound.SEVERED):
        return []
    two_handed = one.harness.two_handed
    arm = {Location.RIGHT_ARM: HAND, Location.LEFT_ARM: HAND if two_handed else SHIELD}.get(blow.place)
    dropped = disarm(one, arm) if arm else []
    if not arm:
        one.mark("kneeling")
    if blow.wound is Wound.SEVERED or blow.place not in one.body.wounds:
        one.body.wounds = {**one.body.wounds, blow.place.value: Injury(blow.wound).value}
    if len(fray.field.bands[one.band]) == 1:
        fray.shake([one.band], "a limb lost" if blow.wound is Wound.SEVERED else "badly hurt")
    return dropped
