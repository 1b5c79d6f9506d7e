"""The one fighter whose choices a page offers."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Entry
from campaign.rules.words import counted, signed
from campaign.seen.seat import Seat
from characters.models import Character, Item
from characters.rules.advancement import HEROIC, LEGENDARY
from characters.rules.armour import slots_for
from characters.rules.goods import Kind
from combat.models import Combatant, Field
from combat.models.order import is_waiting
from combat.rules import wrestling
from combat.rules.conditions import Condition, among, can_be_tended
from combat.rules.foes import names_in
from combat.rules.rulesets.base import Stance
from combat.rules.weapons import Weapon, shot_for
from combat.seen.fight import SeenFighter, see_fighter
from combat.seen.odds import Choices, Target, enemies_of, see_targets, swings

__all__ = ["Target", "Turn", "see_turn", "whose_turn"]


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
    arrows: Item | None = None  # the ammunition to offer first
    reach: str = ""  # and the range
    lacks: str = ""  # what the weapon shoots, if the hero has none
    shield: str = ""
    markable: tuple[Condition, ...] = ()
    hero: Character | None = None
    magic: Sequence[str] = ()  # a foe's spells and special attacks; the referee's
    is_foe: bool = False
    has_several: bool = False  # attacks to make at one tap
    can_pass: bool = False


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
    enemies, arrows = enemies_of(field, one), _last_shot(field, one)
    reaches = one.rules.reaches(one.weapon(missile=True))
    choices = Choices(arrows=arrows, reach=_last_reach(field, one, reaches))
    swing, extra = swings(seat, one, choices)
    mixed = one.mundane and not one.hero and len({enemy.hd < HEROIC for enemy in enemies}) > 1
    return Turn(
        fighter=see_fighter(seat, field, one),
        band=one.band.uid,
        is_hero=bool(one.hero),
        conditions=one.fighter.conditions,
        weapon=weapon,
        bonus=one.rules.bonus(swing.to_hit or 0),
        acted=one.acted and not (one.attacks_left or one.may_act_again),
        attacks_left=one.attacks_left,
        flurry=f"{one.hd} attacks at {signed(extra.to_hit or 0)}, if the foe is mundane" if extra else "",
        can_throw=one.weapon(missile=True) != weapon,
        ammunition=one.ammunition,
        at_hand=_at_hand(one),
        targets=see_targets(seat, field, one, choices),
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
        reaches=reaches,
        stances={key: each for key, each in one.rules.stances.items() if not each.trait or each.trait in weapon},
        allies=[see_fighter(seat, field, each) for each in field.heroes if each is not one and each.standing],
        arrows=arrows,
        reach=choices.reach,
        lacks=shot_for(weapon) if one.hero and "arrows" in weapon and not one.ammunition else "",
        shield=_shield(one),
        hero=one.hero,
        magic=names_in(one.profile.magic) if seat.is_referee else (),
        is_foe=not one.band.ours,
        has_several=not weapon.ranged and bool(extra or one.attacks_left > 1 or (one.attacks > 1 and not one.acted)),
        can_pass=is_waiting(one),
        markable=tuple(each for each in among(one.rules.conditions) if seat.is_referee or each.key == "mounted"),
    )


def _needs_help(one: Combatant) -> bool:
    return one.dying or (one.standing and bool(can_be_tended(one.conditions)))


def _last_shot(field: Field, one: Combatant) -> Item | None:
    """Of several kinds of ammunition, the one that the hero last chose in this fight, while any is left."""
    if len(one.ammunition) < 2:
        return None
    chosen = _last_chosen(field, one, "arrows")
    return next((item for item in one.ammunition if item.uid in chosen), None)


def _last_reach(field: Field, one: Combatant, reaches: dict[str, str]) -> str:
    chosen = _last_chosen(field, one, "reach") if reaches else []
    return next((reach for reach in (*chosen, *reaches) if reach in reaches), "")


def _last_chosen(field: Field, one: Combatant, name: str) -> list[str]:
    """What that box of the attack's form held when it was last sent for this fighter."""
    attacks = Entry.objects.filter(lines__mentions__subject=field.fight.uid, action="attack", undone_by=None)
    sent = attacks.filter(data__fighter__0=one.uid, data__has_key=name).values_list("data", flat=True).last()
    return list(sent[name]) if sent else []


def _at_hand(one: Combatant) -> list[tuple[Item, str]]:
    kinds = (Kind.WEAPON, Kind.SHIELD) if one.has_shield_arm else (Kind.WEAPON,)
    in_use = {item.good for item in one.items if item.slot}
    spare = (item for item in one.items if item.kind in kinds and item.good not in in_use)
    return [(item, slots_for(item.good)[0]) for item in spare]


def _shield(one: Combatant) -> str:
    if one.harness.shield:
        return f"{one.harness.shield.name}: {counted(one.sacrifices, 'use')} left." if one.sacrifices else ""
    idle = one.hero and one.hero.harness(one.items).shield_idle
    return f"{idle}, so the shield does nothing." if idle else ""
