"""The referee's "how deadly is this?"."""

from copy import copy
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from math import inf

from campaign.play.hand import ScratchDice
from campaign.rules.dice import ACTOR, Check, Dice, Roll, count_and_sides
from campaign.seen.seat import Seat
from characters.models.effects import Effects
from characters.rules import saves
from characters.rules.armour import HAND, SHIELD, Harness
from characters.rules.effects import Burden
from characters.rules.states import ASLEEP
from combat.models import Combatant, Field, Fight
from combat.models.natures import called
from combat.rules import conditions
from combat.rules.contenders import Contender, Form, Plight
from combat.rules.deadliness import RUNS, Deadliness, deadliness
from combat.rules.exchanges import known
from combat.rules.house_rules import FOES_DICE, fate_at_no_hp
from combat.rules.parts import stage_of
from combat.rules.rehearsal import Customs
from combat.rules.rulesets.base import Ruled, Swing

MOST_FIGHTERS = 80  # beyond this it is played fewer times, to answer as soon


class _QuickDice(ScratchDice):
    """A forecast rolls a hundred thousand times, so each way that the dice can fall is made only once."""

    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        count, sides = count_and_sides(dice)
        return _fall(count, sides, int(self._random() * sides**count))


@lru_cache(maxsize=4096)
def _fall(count: int, sides: int, way: int) -> Roll:
    return Roll("", sides, tuple(way // sides**place % sides + 1 for place in range(count)))


def how_deadly(seat: Seat, field: Field) -> Deadliness | None:
    """From where the fight stands now. Gods are left out. None unless each side has someone standing."""
    cast = contenders(field, seat.game.ruled)
    if not seat.is_referee or len({each.ours for each in cast}) < 2:
        return None
    runs = min(RUNS, RUNS * MOST_FIGHTERS // len(cast))
    return deadliness(_QuickDice(), seat.campaign.rules, cast, runs, customs(field, seat.game.ruled))


def customs(field: Field, ruled: Ruled) -> Customs:
    fate = fate_at_no_hp(field.fight.campaign.ruleset, ruled)
    return Customs(
        fate, field.rules.rolls_each_round(ruled), field.fight.state != Fight.State.PLANNED, field.fight.round
    )


def contenders(field: Field, ruled: Ruled) -> list[Contender]:
    cast = []
    for band in field.bands:
        alike: dict[object, Contender] = {}  # those of a mob who are armed alike share their forms
        for one in field.standing(band):
            if not one.is_god:
                arms = (*one.fighter.broken, one.burden)
                alike[arms] = alike.get(arms) or _of_its_kind(field, one, ruled)
                cast.append(_as_it_stands(alike[arms], one))
    return cast


def _of_its_kind(field: Field, one: Combatant, ruled: Ruled) -> Contender:
    rules, band = one.rules, one.band
    strength, equal = one.score("strength"), ruled(saves.EQUAL_TO_STAT)

    def test_strength(dice: Dice, count: int) -> Check:
        return saves.roll_test(dice, strength, count, equal, added=one.test_modifiers)

    has_rolled = band.initiative is not None and not rules.rolls_each_round(ruled)
    return Contender(
        ours=band.ours,
        band=band.pk,
        hp=0,
        hd=one.hd,
        mundane=one.mundane,
        plight=Plight(),
        form=cache(partial(_form, one, ruled, lying=field.lying)),
        hero=bool(one.hero),
        to_hit=one.to_hit,
        test_strength=test_strength,
        first_die=not one.hero and ruled(FOES_DICE) == "first",
        rolls_initiative=bool(one.hero) or rules.everyone_rolls,
        turn=rules.turn(band.ours, band.initiative, band.early) if has_rolled else None,
        follows=tuple(leader.band.pk for leader in field.turn_leaders(band)),
        morale=field.morale(band),
        strength=len(field.bands[band]),
        lapses=frozenset(influence.rounds for influence in one.burden if influence.rounds),
        called=called(one),
    )


def _as_it_stands(kind: Contender, one: Combatant) -> Contender:
    falls_at, shield = one.rules.falls_at(one), one.held(SHIELD)
    stages = tuple(stage - falls_at for stage in one.rules.stages_of_hurt(one))
    lasting = frozenset(each.key for each in conditions.among(one.conditions) if not each.surprise)
    uses = shield.sacrifices if shield else one.fighter.sacrifices
    return replace(
        kind,
        hp=max(one.hp_to_lose, 1),
        max_hp=one.body.max_hp - falls_at,
        stages=stages,
        plight=Plight(lasting, frozenset(one.wounds.items()), hp=stage_of(one.hp_to_lose, stages)),
        shields=0 if one.band.keeps_shields else uses,
    )


def _form(now: Combatant, ruled: Ruled, plight: Plight, lying: Effects) -> Form:
    one = _in_plight(now, plight)
    one.burden = Burden(each for each in now.burden if not each.once and (each.rounds or inf) > plight.lapsed)
    if plight.woken:
        one.burden = Burden(each for each in one.burden if ASLEEP not in Burden([each]).states)
    if one.hero:
        lasting = {influence.uid for influence in one.burden}
        one.hero.bear(Effects(effect for effect in lying if effect.uid in lasting))
    rules, body = one.rules, one.frozen(ruled)
    swing = Swing(body.weapon)
    extras = range(one.hd, 0, -1) if rules.has_flurry(one, body.weapon) else ()
    return Form(
        body=known(body),
        guard=known(rules.guard(one, ruled)),
        make_striker=lambda swing: rules.striker(one, swing, ruled),
        swings=(swing,) * one.attacks if one.can_hold(body.weapon) else (),
        flurry=tuple(replace(swing, to_hit=rules.flurry_bonus(one, left, ruled)) for left in extras),
        shielded=one.sacrifices > 0,
        quickness=rules.quickness(one),
        answers=not conditions.off_guard(one.conditions),
        meets=rules.meets(one, swing, closing=True),
        ripostes=body.weapon.value("riposte"),
        clings=body.save("fortitude") if one.hero and one.hero.hp <= 0 else None,
        burden=one.burden,
        states=one.burden.states,
    )


class _Still(Combatant):
    """One whose gear will not change, so that it is worked out only once."""

    @cached_property
    def harness(self) -> Harness:
        return super().harness


def _in_plight(now: Combatant, plight: Plight) -> Combatant:
    """It is made of copies of the rows, which are never saved. Whatever it is doing just now would not last."""
    items = [item for item in now.items if item.slot not in plight.lost]
    one = _Still(now.fight, now.band, copy(now.fighter), copy(now.hero), now.profile, items, now.strain, now.burden)
    fighter = one.fighter
    fighter.parries_through = fighter.stunned_through = None
    fighter.stance = ""
    fighter.conditions = sorted(plight.conditions)
    one.body.wounds = dict(plight.wounds)
    if one.hero:
        one.hero.hp = one.hero.max_hp if plight.hp is None else plight.hp + one.rules.falls_at(one)
        one.strain = one.hero.strain
    else:
        fighter.broken = [*fighter.broken, *plight.broken, *plight.lost & {SHIELD}]
        one.mark("disarmed", HAND in plight.lost or "disarmed" in one)
    return one
