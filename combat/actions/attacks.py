"""One fighter's attack."""

from dataclasses import replace

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import lowered
from characters.actions import stock
from characters.models import Item
from characters.rules.goods import Kind
from combat.actions import blows, harm, targets
from combat.actions.melee import Melee, melee
from combat.actions.mobs import band_attacks
from combat.forms import FIGHTING, InFight, OwnFighter
from combat.models import Combatant, Fighter
from combat.rules.rulesets.base import Swing
from combat.rules.tyche import RANGES
from combat.rules.weapons import Weapon, shot_for

__all__ = ["attack", "band_attacks"]


@action(
    "Attack",
    PLAYERS,
    fighter=OwnFighter(),
    target=InFight(Fighter, "Target", FIGHTING),
    flurry=Flag("One attack for each HD, if the foe is mundane"),
    missile=Flag("Throw or shoot"),
    arrows=Row(Item, "Arrows", Q(kind=Kind.AMMUNITION), required=False),
    modifier=Number("Other modifier", -20, 20, default=0),
    no_room=Flag("A prone target has no room to dodge"),
    move=Words("Manoeuvre", 20, required=False),
    reach=Choice("Range", RANGES.keys(), required=False),
    press_on=Flag("Make them all on this foe, or its band"),
)
def attack(
    play: Play,
    fighter: Fighter,
    target: Fighter,
    flurry: bool,
    missile: bool,
    arrows: Item | None,
    modifier: int,
    no_room: bool,
    move: str,
    reach: str,
    press_on: bool = False,
) -> None:
    with melee(play) as fray:
        one, named = fray.field[fighter], fray.field[target]
        if one.is_god:
            raise RefusalError("A god has no numbers. Say what happens, and correct the sheets.")
        was = fray.able(one)
        foe = targets.target_of(fray, one, named)
        shot = _shot(was, arrows)
        weapon = was.weapon(missile, shot)
        _check_weapon(fray, one, weapon, move)
        if _in_flurry(fray, one) and not foe.mundane:
            # Told rather than refused, since learning this is taking the foe's measure.
            fray.engage(foe, close=False)
            fray.tell(
                f"{foe} is no mundane foe, so {one}'s extra attacks cannot be turned there.", one, topic="extra-attacks"
            )
            return
        _ask_leave(fray, one, foe, weapon)
        bonus = _spend_attack(fray, one, flurry and foe.mundane and one.rules.has_flurry(one, weapon))
        swing = Swing(weapon, modifier, bonus, move, reach or "short")
        if objection := one.rules.objects_to(was, swing):
            play.warn(objection)
        fray.turn_of(one).stance = "charge" if move == "charge" else ""
        blows.close_in(fray, one, foe, swing)
        if not fray.memory.then(one).standing:
            return
        struck = blows.strike(fray, one, foe, swing, asks=True, room=not no_room)
        if shot:
            stock.take_goods(shot, 1)
            harm.refresh_gear(one)
        blows.resolve(fray, struck, "" if foe is named else f"{named} {targets.plight(named)}, so ")
        blows.riposte(fray, struck)
        if press_on and not weapon.ranged:
            _press_on(fray, one, foe, swing, room=not no_room)


def _press_on(fray: Melee, one: Combatant, foe: Combatant, first: Swing, room: bool) -> None:
    """The rest of the round's attacks, for as long as nothing happens that would call for a new choice."""
    while fray.attacks_left(one) and (target := foe if foe.standing else targets.next_of_mob(fray, one, foe)):
        fray.memory.changed(one)
        now = fray.memory.then(one)
        is_hindered = now.stunned or "prone" in now or fray.field.stuck_in(now) or not now.can_hold(first.weapon)
        if is_hindered or not now.standing or now.weapon() != first.weapon:
            return
        swing = replace(first, to_hit=_spend_attack(fray, one, flurry=False), move="")
        blows.close_in(fray, one, target, swing)
        if not fray.memory.then(one).standing:
            return
        struck = blows.strike(fray, one, target, swing, asks=True, room=room)
        blows.resolve(fray, struck)
        blows.riposte(fray, struck)
        foe = target


def _shot(one: Combatant, chosen: Item | None) -> Item | None:
    """The stack that a hero's weapon takes a piece from, if it takes any."""
    weapon = one.weapon()
    if chosen and chosen not in one.items:
        raise RefusalError(f"{one} has none of those arrows.")
    if not (one.hero and "arrows" in weapon):
        return None
    if chosen and chosen not in one.ammunition:
        raise RefusalError(f"The {lowered(weapon.name)} shoots {shot_for(weapon)}, and not {lowered(chosen.name)}.")
    if not one.ammunition:
        raise RefusalError(f"{one} has no {shot_for(weapon)} left. Take up another weapon.")
    return next(each for each in one.ammunition if chosen in (None, each))


def _check_weapon(fray: Melee, one: Combatant, weapon: Weapon, move: str) -> None:
    if stuck := fray.field.stuck_in(fray.memory.then(one)):
        raise RefusalError(f"The {lowered(weapon.name)} is stuck in {stuck}. Wrench it out, or take up another weapon.")
    if _in_flurry(fray, one) and weapon.ranged:
        raise RefusalError("Extra attacks are for close combat only.")
    if move and move not in one.rules.moves(one, weapon):
        raise RefusalError(f"{one} cannot do that with the {lowered(weapon.name)}.")


def _in_flurry(fray: Melee, one: Combatant) -> bool:
    return bool(one.rules.flurries and one.hero and fray.attacks_left(one))


def _ask_leave(fray: Melee, one: Combatant, foe: Combatant, weapon: Weapon) -> None:
    """What the referee may allow. It comes after everything that can be refused outright."""
    was = fray.memory.then(one)
    if foe.band.ours == one.band.ours:
        fray.play.warn(f"{foe} is on {one}'s own side.")
    elif other := fray.field.wrestling(was):
        fray.play.warn(f"{one} is wrestling {other}.")
    if not fray.attacks_left(one) and not was.can_hold(weapon):
        fray.play.warn(f"{one} has no sound arm for that.")


def _spend_attack(fray: Melee, one: Combatant, flurry: bool) -> int:
    """Use up one of the round's attacks, and give its to-hit bonus."""
    turn = fray.turn_of(one)
    if fray.attacks_left(one):
        flurry = _in_flurry(fray, one)
    else:
        fray.take_turn(one, upright=not one.rules.stands_freely)
        turn.attacks_left = one.hd if flurry else one.attacks
    bonus = one.rules.flurry_bonus(one, turn.attacks_left, fray.play.game.ruled) if flurry else one.to_hit
    turn.attacks_left -= 1
    return bonus
