"""One contender in the course of one rehearsal."""

from dataclasses import replace
from functools import lru_cache

from campaign.rules.dice import Modifier
from characters.rules.armour import HAND, SHIELD, Injury
from characters.rules.states import ASLEEP
from combat.rules import body
from combat.rules.contenders import Contender, Plight
from combat.rules.exchanges import Known, known
from combat.rules.rulesets.base import Swing


class Part:
    def __init__(self, contender: Contender) -> None:
        self.contender, self.ours, self.hero = contender, contender.ours, contender.hero
        self.hp, self.shields = contender.hp, contender.shields
        self.plight = contender.plight
        self.form = contender.form(self.plight)
        self.standing = True
        self.slain = self.lost_a_limb = False
        self.dies_after: int | None = None
        self.stunned_through = self.acted_in = self.riposted_in = -1
        self.attacks_left = self.ripostes = 0
        self.facing: Part | None = None
        self.stuck_in: Part | None = None

    def striker(self, swing: Swing, allies: int, added: tuple[Modifier, ...] = ()) -> Known:
        """`swing` is one of its form's own."""
        strikers, key = self.form.strikers, (id(swing), allies, added)
        if key not in strikers:
            strikers[key] = known(self.form.make_striker(replace(swing, allies=allies, added=added)))
        return strikers[key]

    def suffer(self, came: body.Consequence, attacker: "Part", round: int) -> None:
        """What `combat/actions/harm.py` writes in play."""
        match came:
            case body.Hurt():
                self._set_hp(self.hp - came.damage)
                if came.damage and ASLEEP in self.form.states:
                    self.plight = self.plight._replace(woken=True)
            case body.Felled():
                self.hp = 0
                self.slain = self.hero and came.mortal
            case body.Maimed():
                self.lost_a_limb |= came.injury is Injury.SEVERED
                self.plight = _after(self.plight, came, self.hero)
            case (
                body.Gains() | body.Drops() | body.Floored() | body.Loses() | body.WeaponBreaks() | body.ShieldBreaks()
            ):
                self.plight = _after(self.plight, came, self.hero)
            case body.ShieldTakesIt():
                self.shields -= 1
                if not self.shields:
                    self.plight = _after(self.plight, body.ShieldBreaks(), self.hero)
            case body.Throws():
                pass  # nobody runs out of missiles
            case body.Healed():
                self._set_hp(min(self.hp + came.hp, self.contender.max_hp))
            case body.Stunned():
                self.stunned_through = round + (self.acted_in == round or self.stunned_through >= round)
            case body.Lodges():
                attacker.stuck_in = self
            case body.AttacksAgain():
                self.attacks_left += 1
            case _:
                raise NotImplementedError(came)

    def _set_hp(self, hp: int) -> None:
        self.hp = hp
        if self.contender.stages:
            self.plight = self.plight._replace(hp=stage_of(hp, self.contender.stages))


def stage_of(hp: int, stages: tuple[int, ...]) -> int | None:
    return min((stage for stage in stages if hp <= stage), default=None)


@lru_cache(maxsize=4096)
def _after(plight: Plight, came: body.Consequence, hero: bool) -> Plight:
    match came:
        case body.Maimed():
            return plight._replace(wounds=frozenset(came.added_to(dict(plight.wounds)).items()))
        case body.Gains(condition):
            return plight._replace(conditions=plight.conditions | {condition})
        case body.Loses(condition):
            return plight._replace(conditions=plight.conditions - {condition})
        case body.Floored():
            return plight._replace(conditions=(plight.conditions | {"prone"}) - {"mounted"})
        case body.Drops(slot):
            return plight._replace(lost=plight.lost | {slot})
        case body.ShieldBreaks():
            return plight._replace(lost=plight.lost | {SHIELD})
        case body.WeaponBreaks() if hero:
            return plight._replace(lost=plight.lost | {HAND})
        case body.WeaponBreaks(weapon):
            return plight._replace(broken=plight.broken | {weapon.name})
    raise NotImplementedError(came)
