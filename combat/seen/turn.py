"""The one fighter whose choices a page offers."""

from dataclasses import dataclass

from campaign.rules.odds import percent
from campaign.rules.words import signed
from campaign.seen.seat import Seat
from characters.models import Item
from characters.rules.advancement import HEROIC, LEGENDARY
from characters.rules.armour import slots_for
from combat.models import Combatant, Field
from combat.rules import stature, wrestling
from combat.rules.house_rules import EXTRA_ATTACKS
from combat.rules.rulesets.base import Stance, Swing
from combat.rules.weapons import Weapon
from combat.seen.fight import SeenFighter, see_fighter


@dataclass(frozen=True)
class Target:
    uid: str
    name: str
    odds: str
    flurry_odds: str


@dataclass(frozen=True)
class Turn:
    fighter: SeenFighter
    band: str
    is_hero: bool
    conditions: list[str]
    weapon: Weapon
    bonus: str
    acted: bool
    attacks_left: int
    flurry: str  # the offer of one attack for each HD
    can_throw: bool
    ammunition: list[Item]
    at_hand: list[tuple[Item, str]]  # what could be taken up, and where it goes
    targets: list[Target]
    everyone: list[SeenFighter]
    patients: list[SeenFighter]
    stuck_in: str
    wrestling: str
    on_top: bool
    can_choke: bool
    legend: bool
    must_roll: bool
    crushed: bool
    reminder: str
    moves: dict[str, str]
    reaches: dict[str, str]
    stances: dict[str, Stance]
    allies: list[SeenFighter]


def whose_turn(seat: Seat, field: Field, asked: str) -> Combatant | None:
    """Whoever was asked for; else a player's own hero, or for the referee the next lone foe or hero to act."""
    mine = [
        one
        for one in field.everyone
        if seat.plays and (one.hero.answers_to(seat.member) if one.hero else seat.is_referee)
    ]
    if chosen := next((one for one in mine if one.uid == asked), None):
        return chosen
    ready = [one for one in mine if one.standing and not one.is_god and len(field.bands[one.band]) == 1]
    ready.sort(
        key=lambda one: (one.acted and not one.attacks_left, seat.is_referee and bool(one.hero), field.turn(one.band))
    )
    return next(iter(ready or ([] if seat.is_referee else mine)), None)


def see_turn(seat: Seat, field: Field, one: Combatant) -> Turn:
    weapon, since, other = one.weapon(), one.fighter.on_top_since, field.wrestling(one)
    enemies = [
        next((each for each in standing if not field.wrestling(each)), standing[0])
        for band in field.bands
        if band.ours != one.band.ours and (standing := field.standing(band))
    ]
    flurries = bool(
        one.rules.flurries and one.hero and one.hd > 1 and not weapon.ranged and (one.attacks_left or not one.acted)
    )
    bonus = stature.flurry_bonus(one.to_hit, one.hd - (one.attacks_left or one.hd), seat.game.ruled(EXTRA_ATTACKS))
    swing = Swing(weapon, to_hit=bonus if flurries and one.attacks_left else one.to_hit)
    extra = Swing(weapon, to_hit=bonus) if flurries and not one.attacks_left else None
    mixed = one.mundane and not one.hero and len({enemy.hd < HEROIC for enemy in enemies}) > 1
    return Turn(
        fighter=see_fighter(seat, field, one),
        band=one.band.uid,
        is_hero=bool(one.hero),
        conditions=one.fighter.conditions,
        weapon=weapon,
        bonus=one.rules.bonus(swing.to_hit or 0),
        acted=one.acted and not one.attacks_left,
        attacks_left=one.attacks_left,
        flurry=f"{one.hd} attacks at {signed(bonus)}, if the foe is mundane" if extra else "",
        can_throw=one.weapon(missile=True) != weapon,
        ammunition=one.ammunition if "arrows" in weapon else [],
        at_hand=[
            (item, slots_for(item.good)[0]) for item in one.items if not item.slot and item.kind in ("weapon", "shield")
        ],
        targets=[_target(seat, field, one, enemy, swing, extra) for enemy in enemies],
        everyone=[
            see_fighter(seat, field, each)
            for each in field.everyone
            if each is not one and each.state in ("standing", "down", "out")
        ],
        patients=[
            see_fighter(seat, field, each)
            for each in field.everyone
            if each.band.ours == one.band.ours and _needs_help(each)
        ],
        stuck_in=str(field.stuck_in(one) or ""),
        wrestling=str(other or ""),
        on_top=bool(other and since is not None),
        can_choke=since is not None and wrestling.can_choke(since, field.fight.round),
        legend=one.hd >= LEGENDARY,
        must_roll=bool(
            one.hero
            and one.standing
            and field.fight.round
            and one.band.initiative is None
            and not field.turn_is_shared(one.band)
        ),
        crushed=one.fighter.crushed and one.standing,
        reminder="A mundane foe passes over heroes of 4 HD while weaker enemies remain." if mixed else "",
        moves=one.rules.moves(one, weapon),
        reaches=one.rules.reaches(one.weapon(missile=True)),
        stances={key: each for key, each in one.rules.stances.items() if not each.trait or each.trait in weapon},
        allies=[see_fighter(seat, field, each) for each in field.heroes if each is not one and each.standing],
    )


def _needs_help(one: Combatant) -> bool:
    return one.dying or ("bleeding" in one and one.standing)


def _target(seat: Seat, field: Field, one: Combatant, enemy: Combatant, swing: Swing, extra: Swing | None) -> Target:
    rules, ruled, full = one.rules, seat.game.ruled, seat.is_referee and not enemy.is_god
    guard = rules.guard(enemy, ruled, room=full)  # a foe's Dodging would give away its traits
    dodges = not full and rules.may_dodge(rules.guard(enemy, ruled))

    def words(swing: Swing) -> str:
        hit, maim = rules.odds(rules.striker(one, field.swing(one, enemy, swing), ruled), guard)
        more = f", {percent(maim)} to maim" if full and maim is not None else ", unless it dodges" * dodges
        return f"{percent(hit)} to hit{more}"

    known = seat.is_referee or enemy.band.engaged
    return Target(enemy.uid, str(enemy), words(swing), words(extra) if extra and (enemy.mundane or not known) else "")
