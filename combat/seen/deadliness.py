"""The referee's "how deadly is this?"."""

from campaign.play.hand import ScratchDice
from campaign.seen.seat import Seat
from combat.models import Combatant, Field
from combat.rules import stature
from combat.rules.deadliness import RUNS, Deadliness, Entrant, deadliness
from combat.rules.house_rules import EXTRA_ATTACKS
from combat.rules.rulesets.base import Swing

MOST_FIGHTERS = 80  # beyond this it is played fewer times, to answer as soon


def how_deadly(seat: Seat, field: Field) -> Deadliness | None:
    """From where the fight stands now. Gods are left out. None unless each side has someone standing."""
    entrants = [_entrant(seat, field, one) for one in field.everyone if one.standing and not one.is_god]
    if not seat.is_referee or len({entrant.ours for entrant in entrants}) < 2:
        return None
    return deadliness(ScratchDice(), seat.campaign.rules, entrants, min(RUNS, RUNS * MOST_FIGHTERS // len(entrants)))


def _entrant(seat: Seat, field: Field, one: Combatant) -> Entrant:
    rules, ruled, weapon, leader = one.rules, seat.game.ruled, one.weapon(), field.leader(one.band)
    # Whatever it is doing just now would not last. These rows are never saved.
    one.fighter.parries_through, one.fighter.stance, one.fighter.stunned_through = None, "", None
    one.mark("prone", False)
    extras = range(one.hd if rules.flurries and one.hero and one.hd > 1 and not weapon.ranged else 0)
    bonuses = (stature.flurry_bonus(one.to_hit, made, ruled(EXTRA_ATTACKS)) for made in extras)
    return Entrant(
        ours=one.band.ours,
        band=one.band.pk,
        hp=max(one.body.hp, 1),
        hd=one.hd,
        mundane=one.mundane,
        strikes=(rules.striker(one, Swing(weapon), ruled),) * one.attacks,
        unarmed=(rules.striker(one, Swing(one.bare_handed), ruled),) * one.attacks,
        guards={
            (shield, prone): rules.guard(one, ruled, True, shield, prone)
            for shield in (True, False)
            for prone in (True, False)
        },
        shields=0 if one.band.keeps_shields else one.sacrifices,
        flurry=tuple(rules.striker(one, Swing(weapon, to_hit=bonus), ruled) for bonus in bonuses),
        hero=bool(one.hero),
        quickness=rules.quickness(one) if one.hero or rules.everyone_rolls else None,
        follows=leader.band.pk if leader else None,
        morale=field.morale(one.band),
    )
