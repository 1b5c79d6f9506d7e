"""Attacks: one fighter's, and a whole mob's at a tap."""

from collections import Counter
from itertools import cycle

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.actions import stock
from characters.models import Item
from characters.rules.advancement import HEROIC
from characters.rules.goods import Kind
from combat.actions import blows, harm
from combat.actions.melee import Melee, melee
from combat.actions.shields import Strike, offer_shields
from combat.forms import FIGHTING, OwnFighter, fighting_band
from combat.models import Band, Combatant, Fighter
from combat.rules import stature
from combat.rules.house_rules import EXTRA_ATTACKS
from combat.rules.rulesets.base import Swing
from combat.rules.tyche import RANGES
from combat.rules.weapons import Weapon


@action(
    "Attack",
    PLAYERS,
    fighter=OwnFighter(),
    target=Row(Fighter, "Target", FIGHTING),
    flurry=Flag("One attack for each HD, if the foe is mundane"),
    missile=Flag("Throw or shoot"),
    arrows=Row(Item, "Arrows", Q(kind=Kind.AMMUNITION), required=False),
    modifier=Number("Other modifier", -20, 20, default=0),
    no_room=Flag("A prone target has no room to dodge"),
    move=Words("Manoeuvre", 20, required=False),
    reach=Choice("Range", RANGES.keys(), required=False),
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
) -> None:
    with melee(play) as fray:
        one, foe = fray.field[fighter], fray.field[target]
        _check_target(fray, one, foe)
        weapon = _ready(fray, one, missile, arrows)
        if move and move not in one.rules.moves(one, weapon):
            raise RefusalError(f"{one} cannot do that with the {weapon.name.lower()}.")
        if one.rules.flurries and one.hero and one.attacks_left and not foe.mundane:
            # Told rather than refused, since learning this is taking the foe's measure.
            fray.engage(foe, close=False)
            fray.tell(
                f"{foe} is no mundane foe, so {one}'s extra attacks cannot be turned there.", one, topic="extra-attacks"
            )
            return
        bonus = _spend_attack(fray, one, flurry and foe.mundane and not weapon.ranged)
        swing = Swing(weapon, modifier, bonus, move, reach or "short")
        if objection := one.rules.objects_to(one, swing):
            play.warn(objection)
        one.fighter.stance = "charge" if move == "charge" else ""
        blows.close_in(fray, one, foe, swing)
        if not one.standing:
            return
        struck = blows.strike(fray, one, foe, swing, asks=True, room=not no_room)
        if "arrows" in weapon and one.hero:
            stock.take_goods(next(each for each in one.ammunition if arrows in (None, each)), 1)
            harm.refresh_gear(one)
        blows.resolve(fray, struck)
        blows.riposte(fray, struck)


@action(
    "Attack with a whole band",
    REFEREES,
    band=fighting_band(),
    target=fighting_band("Target", required=False),
    missile=Flag("Throw or shoot"),
    modifier=Number("Other modifier", -20, 20, default=0),
    charge=Flag("Charge"),
)
def band_attacks(play: Play, band: Band, target: Band | None, missile: bool, modifier: int, charge: bool) -> None:
    """Everyone who has not acted strikes at once, spread over the target band or over the whole enemy."""
    with melee(play) as fray:
        ready = [
            one
            for one in fray.field.standing(band)
            if not (one.acted or one.hero or one.is_god or fray.field.wrestling(one))
        ]
        if not ready:
            raise RefusalError(f"Nobody among {band} is free to attack this round.")
        targets, swings, busy = cycle(_targets(fray, ready[0], target)), [], Counter[str]()
        for one in ready:
            fray.spend_turn(one)
            rose = "prone" in one
            one.mark("prone", False)
            if rose and not one.rules.stands_freely:
                busy["got up"] += 1
            elif "tangled" in one:
                busy["threw off nets" if blows.struggle_in_net(fray, one).passed else "struggled in nets"] += 1
            elif stuck := fray.field.stuck_in(one):
                blows.wrench_out(fray, one, stuck)
            else:
                weapon = one.weapon(missile)
                one.fighter.stance = "charge" if charge and "charge" in one.rules.moves(one, weapon) else ""
                swings += [(one, next(targets), Swing(weapon, modifier, move=one.stance)) for _ in range(one.attacks)]
        for each in swings:  # all close in before any strikes, so that each has the others' help
            blows.close_in(fray, *each)
        strikes = [blows.strike(fray, *each, asks=False) for each in swings if each[0].standing]
        offer_shields(fray, strikes)
        hits = [each for each in strikes if each.attack.hit]
        others = "".join(f", and {count} {deed}" for deed, count in busy.items())
        lines = _volley(fray, strikes)
        fray.tell(f"{band}: {counted(len(strikes), 'attack')}, {len(hits)} hit{others}.", *ready[:1], topic="mobs")
        for text, about in lines:
            fray.tell(text, *about)
        for struck in strikes:
            blows.riposte(fray, struck)


def _check_target(fray: Melee, one: Combatant, foe: Combatant) -> None:
    if one.is_god:
        raise RefusalError("A god has no numbers. Say what happens, and correct the sheets.")
    if one is foe or foe.state in ("dead", "fled", "captive"):
        raise RefusalError(f"{one} cannot attack {foe}, who is {'the attacker' if one is foe else foe.state}.")
    if foe.band.ours == one.band.ours:
        fray.play.warn(f"{foe} is on {one}'s own side.")
    elif other := fray.field.wrestling(one):
        fray.play.warn(f"{one} is wrestling {other}.")


def _ready(fray: Melee, one: Combatant, missile: bool, arrows: Item | None) -> Weapon:
    if arrows and arrows not in one.ammunition:
        raise RefusalError(f"{one} has none of those arrows.")
    weapon = one.weapon(missile, arrows)
    if "arrows" in weapon and one.hero and not one.ammunition:
        raise RefusalError(f"{one} has no arrows left. Take up another weapon.")
    if stuck := fray.field.stuck_in(one):
        raise RefusalError(f"The {weapon.name.lower()} is stuck in {stuck}. Wrench it out, or take up another weapon.")
    if not one.attacks_left and not one.can_hold(weapon):
        fray.play.warn(f"{one} has no sound arm for that.")
    if one.rules.flurries and one.hero and one.attacks_left and weapon.ranged:
        raise RefusalError("Extra attacks are for close combat only.")
    return weapon


def _spend_attack(fray: Melee, one: Combatant, flurry: bool) -> int:
    """Use up one of the round's attacks, and give its to-hit bonus."""
    if not (one.attacks_left and one.standing):
        fray.take_turn(one, upright=not one.rules.stands_freely)
        flurry = flurry and one.hd > 1
        one.fighter.attacks_left = one.hd if flurry and one.hero else one.attacks
    else:
        flurry = one.rules.flurries
    made = one.hd - one.fighter.attacks_left
    one.fighter.attacks_left -= 1
    return (
        stature.flurry_bonus(one.to_hit, made, fray.play.game.ruled(EXTRA_ATTACKS))
        if flurry and one.hero
        else one.to_hit
    )


def _targets(fray: Melee, one: Combatant, band: Band | None) -> list[Combatant]:
    enemies = fray.field.standing(band) if band else fray.field.side(not one.band.ours)
    if not enemies or enemies[0].band == one.band:
        raise RefusalError("There is nobody there to attack.")
    weaker = [each for each in enemies if each.hd < HEROIC and not each.is_god]
    enemies = weaker if one.mundane and weaker else enemies
    # A different one each round, so that the first on the list does not take every odd blow.
    return enemies[fray.round % len(enemies) :] + enemies[: fray.round % len(enemies)]


def _volley(fray: Melee, strikes: list[Strike]) -> list[tuple[str, list[Combatant]]]:
    """Land the blows. Each hero who was hit gets a line, and what befell the others is counted."""
    others = [one for one in fray.field.everyone if not one.hero]
    before = {one: (one.standing, len(one.body.wounds)) for one in others}
    came: dict[Combatant, list[str]] = {}
    for struck in sorted(strikes, key=lambda each: not each.shielded):  # a shield is raised before it can be dropped
        was_alive, effects = struck.target.state != "dead", blows.apply(fray, struck, asks=False)
        if struck.attack.hit and struck.target.hero and was_alive:
            came.setdefault(struck.target, []).append(f"{struck} ({', '.join(effects)})" if effects else str(struck))
    lines = [(f"{hero} was struck: {'; '.join(parts)}.", [hero]) for hero, parts in came.items()]
    tally = Counter[str]()
    for one, (stood, wounds) in before.items():
        if stood and not one.standing:
            tally[f"of {one.band} fell"] += 1
        elif len(one.body.wounds) > wounds:
            tally[f"of {one.band} lost the use of a limb"] += 1
    tally["of the attackers' weapons broke"] = sum(each.attack.broke for each in strikes)
    told = listed(f"{count} {what}" for what, count in tally.items() if count)
    return [*lines, *[(f"{told}.", [])] * bool(told)]
