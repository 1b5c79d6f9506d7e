"""A fighter as the rules see one, whether the numbers come from a sheet or from the bestiary."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import rules_of
from campaign.rules.dice import Modifier, named
from characters.models import Character
from characters.models.effects import COMPANY
from characters.rules import states
from characters.rules.classes import APT
from characters.rules.rulesets import HERO_RULES
from characters.rules.saves import Save
from combat.models.armed import Armed
from combat.rules import conditions, stature
from combat.rules.body import Body, To
from combat.rules.modifiers import gather
from combat.rules.rulesets.base import Ruled

CONDITIONS = tuple(conditions.CONDITIONS)


@dataclass(eq=False)
class Combatant(Armed):
    def __str__(self) -> str:
        return str(self.hero or self.fighter)

    @property
    def conditions(self) -> Sequence[str]:
        held: list[str] = self.fighter.conditions
        return held

    @property
    def uid(self) -> str:
        return self.fighter.uid

    @property
    def is_god(self) -> bool:
        return not self.hero and self.profile.hd is None

    @property
    def hd(self) -> int:
        return self.hero.hd if self.hero else self.profile.hd or 0

    @property
    def mundane(self) -> bool:
        supernatural = self.is_god or "supernatural" in self.profile.traits
        return self.rules.flurries and stature.is_mundane(self.hd, supernatural)

    @property
    def to_hit(self) -> int:
        return self.hero.to_hit if self.hero else self.rules.foe_to_hit(self.profile)

    @property
    def attacks(self) -> int:
        return 1 if self.hero else self.rules.foe_attacks(self.hd)

    @property
    def wounds(self) -> dict[str, str]:
        return dict(self.body.wounds)

    @property
    def afloat(self) -> bool:
        return self.fight.afloat

    @property
    def stance(self) -> str:
        return self.fighter.stance

    @property
    def stunned(self) -> bool:
        return self.fighter.stunned_through is not None and self.fighter.stunned_through >= self.fight.round

    @property
    def idle(self) -> str:
        """Why an effect leaves it nothing to do in this round. Blank if none does."""
        return states.why_idle(self.burden.states, self.fight.round) if self.burden else ""

    @property
    def helpless(self) -> bool:
        return bool(self.burden) and states.is_helpless(self.burden.states)

    @property
    def may_act_again(self) -> bool:
        return self.fighter.again_in != self.fight.round and states.HASTED in self.burden.states and not self.idle

    def ripostes_in(self, round: int) -> int:
        return self.fighter.ripostes if self.fighter.riposted_in == round else 0

    @property
    def state(self) -> str:
        """One of `Fighter.State`, or for a hero who has fallen "down"."""
        if self.hero and self.hero.state != Character.State.ALIVE:
            return "dead" if self.hero.state == Character.State.DEAD else "fled"
        return "down" if self.hero and self.hero.down and self.fighter.state == "standing" else self.fighter.state

    @property
    def standing(self) -> bool:
        return self.state == "standing"

    @property
    def dying(self) -> bool:
        return self.state == "down" and self.fighter.dies_after is not None

    @property
    def acted(self) -> bool:
        return self.fighter.acted_in == self.fight.round or self.stunned or bool(self.idle)

    @property
    def attacks_left(self) -> int:
        """Of those that it has begun to make this round."""
        return self.fighter.attacks_left if self.acted else 0

    @property
    def parrying(self) -> bool:
        through = self.fighter.parries_through
        return through is not None and through >= self.fight.round and "parry" in self.weapon()

    def saving_throw(self, save: str, prone: bool = False, apt: bool = False, against: str = "") -> Save:
        prone = prone or "prone" in self
        added = gather(self, To.SAVES, save, against=against)
        if self.hero:
            return self.hero.rules.saving_throw(self.hero, self.harness, save, prone, apt).plus(*added)
        return self.rules.foe_save(self, save, prone).plus(*self.strain, *added)

    @property
    def bears_for(self) -> tuple[str, ...]:
        """The ids of those whose effects it feels."""
        own = (self.hero.uid,) if self.hero else (self.uid, self.band.uid)
        return (*own, COMPANY) if self.band.ours else own

    @property
    def hp_to_lose(self) -> int:
        """The least damage that would fell it."""
        return self.body.hp - self.rules.falls_at(self)

    def frozen(self, ruled: Ruled) -> Body:
        saves = HERO_RULES[rules_of(self.fight.campaign_id)].saves
        return Body(
            standing=self.standing,
            god=self.is_god,
            weapon=self.weapon(),
            holds=tuple(self.holds.items()),
            two_handed=self.harness.two_handed,
            conditions=frozenset(self.conditions),
            saves=tuple(self.saving_throw(save, apt=ruled(APT) == "yes") for save in saves),
            each_round=gather(self, To.HP),
        )

    @property
    def fatigue(self) -> int:
        return self.hero.fatigue if self.hero else 0

    @property
    def test_modifiers(self) -> tuple[Modifier, ...]:
        return named(("Fatigue", self.fatigue), *self.burden.on_test())

    def score(self, stat: str) -> int:
        return self.hero.scores[stat] if self.hero else stature.STAND_IN_STAT

    def mark(self, condition: str, on: bool = True) -> None:
        held = {*self.fighter.conditions, conditions.declared(condition)}
        self.fighter.conditions = [each for each in CONDITIONS if each in held and (on or each != condition)]
