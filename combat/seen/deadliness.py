"""The referee's "how deadly is this?"."""

from dataclasses import replace

from campaign.play.hand import ScratchDice
from campaign.seen.seat import Seat
from characters.rules.armour import SHIELD, Harness
from combat.models import Combatant, Field
from combat.rules import stature
from combat.rules.attack import armoured
from combat.rules.deadliness import RUNS, Deadliness, Entrant, deadliness
from combat.rules.house_rules import CRITICALS, EXTRA_ATTACKS
from combat.rules.weapons import FIST

MOST_FIGHTERS = 80  # beyond this it is played fewer times, to answer as soon


def how_deadly(seat: Seat, field: Field) -> Deadliness | None:
    """From where the fight stands now. Gods are left out. None unless each side has someone standing."""
    entrants = [_entrant(seat, field, one) for one in field.everyone if one.standing and not one.is_god]
    if not seat.is_referee or len({entrant.ours for entrant in entrants}) < 2:
        return None
    return deadliness(ScratchDice(), entrants, min(RUNS, RUNS * MOST_FIGHTERS // len(entrants)))


def _entrant(seat: Seat, field: Field, one: Combatant) -> Entrant:
    weapon, harness, leader = one.weapon(), one.harness, field.leader(one.band)
    guard = replace(one.guard(seat.game.ruled(CRITICALS)), parry=None)
    bare = armoured(Harness({slot: good for slot, good in harness.slots.items() if slot != SHIELD}))
    attacks = 1 if one.hero else stature.foe_attacks(one.hd)
    extras = range(one.hd if one.hero and one.hd > 1 and not weapon.ranged else 0)
    rule = seat.game.ruled(EXTRA_ATTACKS)
    return Entrant(
        ours=one.band.ours,
        band=one.band.pk,
        hp=one.body.hp,
        hd=one.hd,
        mundane=one.mundane,
        strikes=(one.striker(weapon),) * attacks,
        unarmed=(one.striker(FIST if one.hero else one.profile.bare_handed),) * attacks,
        guard=guard,
        unshielded=replace(guard, armour=bare.armour),
        shields=0 if one.band.keeps_shields else one.sacrifices,
        dodge=one.save_modifiers("dodging", prone=True),
        flurry=tuple(one.striker(weapon, stature.flurry_bonus(one.to_hit, made, rule)) for made in extras),
        initiative=harness.dodge if one.hero else None,
        follows=leader.band.pk if leader else None,
        morale=field.morale(one.band),
    )
