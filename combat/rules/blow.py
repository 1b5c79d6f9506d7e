"""What comes of an attack, in any game. Play, the forecast and the odds on the buttons all ask `consequences`."""

from dataclasses import replace

from campaign.rules.dice import Dice
from characters.rules.armour import HAND, SHIELD, Injury, Location
from combat.rules import traits
from combat.rules.body import (
    AttacksAgain,
    Body,
    Consequence,
    Drops,
    Felled,
    Floored,
    Gains,
    Hurt,
    Maimed,
    ShieldBreaks,
    ShieldTakesIt,
    Stunned,
    Throws,
    WeaponBreaks,
)
from combat.rules.hit import Hit
from combat.rules.outcome import MAIMING, Attack, Blow, Effect, Wound
from combat.rules.weapons import Weapon

ANY_HP = 10**6
LIKELY_DAMAGE = 6  # the most that a blow whose damage is not yet rolled is expected to do


def consequences(dice: Dice, hit: Hit) -> list[Consequence]:
    """In the order in which they happen: the wound, what else the hit does, and what it costs the attacker."""
    came: list[Consequence] = []
    if hit.shielded:
        came = [ShieldTakesIt()]
    elif hit.attack.hit and not hit.target.god:
        came = wounds(hit.attack.blow, hit.target) if hit.attack.blow else []
        if hit.target.standing and hit.fells:
            came += _after_a_kill(dice, hit)
        elif hit.target.standing:
            came += _beyond_the_wound(dice, hit, came)
    return came + _for_the_attacker(hit, again=AttacksAgain(own=True) in came)


def wounds(blow: Blow, target: Body) -> list[Consequence]:
    hurt = Hurt(blow.damage, blow.lethal)
    if blow.wound in (Wound.MORTAL, Wound.FELLED):
        return [Felled(blow.place, mortal=blow.wound is Wound.MORTAL)]
    if blow.wound is Wound.KNOCKED_DOWN:
        return [Floored(told=False), hurt]
    if not blow.wound:
        return [hurt]
    maimed = Maimed(blow.place, Injury(blow.wound))
    if blow.place is Location.RIGHT_ARM:
        return [Drops(HAND), maimed, hurt]
    if blow.place is Location.LEFT_ARM:
        return [Drops(HAND if target.two_handed else SHIELD), maimed, hurt]
    return [Gains("kneeling", told=False), maimed, hurt]


def wrenched(to_hit: int) -> Hurt:
    """What a weapon that has stuck does on its way out, past any armour."""
    return Hurt(max(to_hit, 0))


def fells_up_to(attack: Attack) -> int:
    """The most HP that a target can have to lose, and still fall."""
    if not attack.blow:
        return 0
    return ANY_HP if attack.blow.wound in (Wound.MORTAL, Wound.FELLED) else attack.blow.damage


def is_harmful(attack: Attack, weapon: Weapon) -> bool:
    """Whether a shield would stop anything."""
    wounding = attack.blow and (attack.blow.damage or attack.blow.wound)
    lasting = any(trait.on_hit for trait in traits.set_off(weapon, attack))
    return attack.hit and bool(attack.unrolled or attack.effects or wounding or lasting)


def grave_up_to(attack: Attack) -> int:
    """The most HP at which it could fell or maim, and so is worth a shield."""
    if attack.unrolled:
        return LIKELY_DAMAGE
    return ANY_HP if attack.blow and attack.blow.wound in MAIMING else fells_up_to(attack)


def _after_a_kill(dice: Dice, hit: Hit) -> list[Consequence]:
    does = [trait.on_kill for trait in traits.set_off(hit.weapon, hit.attack) if trait.on_kill]
    return [each for on_kill in does for each in on_kill(dice, hit)]


def _beyond_the_wound(dice: Dice, hit: Hit, wounded: list[Consequence]) -> list[Consequence]:
    """What the manoeuvre does, and then each of the weapon's traits."""
    hit = replace(hit, target=_left_holding(hit.target, wounded))
    came = [each for effect in hit.attack.effects for each in _manoeuvre(dice, hit, effect)]
    for trait in traits.set_off(hit.weapon, hit.attack):
        if trait.on_hit:
            came += trait.on_hit(dice, hit)
    return came


def _left_holding(target: Body, wounded: list[Consequence]) -> Body:
    for each in wounded:
        if isinstance(each, Drops):
            target = target.without(each.slot)
        elif isinstance(each, Maimed) and each.limb is Location.LEFT_ARM:
            target = target.without(SHIELD)
    return target


def _manoeuvre(dice: Dice, hit: Hit, effect: Effect) -> list[Consequence]:
    match effect:
        case Effect.HOOKS:
            return [hit.tear_away(dice)]
        case Effect.DISARMS:
            return [Drops(HAND, "loses")]
        case Effect.STUNS:
            return [Stunned()]
        case Effect.TRIPS:
            return [Floored()]
        case Effect.BREAKS_WEAPON if not hit.target.weapon.natural:
            return [WeaponBreaks(hit.target.weapon)]
        case Effect.BREAKS_SHIELD:
            return [ShieldBreaks()]
    return []


def _for_the_attacker(hit: Hit, again: bool) -> list[Consequence]:
    attack, weapon = hit.attack, hit.weapon
    rebounds = Effect.REBOUNDS in attack.effects
    came: list[Consequence] = []
    if attack.broke:
        came.append(WeaponBreaks(weapon, own=True))
    elif "thrown" in weapon and not (again or rebounds):
        came.append(Throws(weapon, own=True))
    elif Effect.DROPS in attack.effects:
        came.append(Drops(HAND, own=True))
    if Effect.SLIPS in attack.effects:
        came.append(Floored(own=True))
    if rebounds and not again:
        came.append(AttacksAgain(own=True))
    return came
