"""A fighter as the rules see one, whether the numbers come from a sheet or from the bestiary."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from campaign.models import rules_of
from campaign.rules.dice import Modifier, named
from characters.models import Character, Item
from characters.models.effects import COMPANY
from characters.rules.armour import HAND, SHIELD, Harness, Location
from characters.rules.classes import APT
from characters.rules.effects import UNBURDENED, Burden
from characters.rules.rulesets import HERO_RULES
from characters.rules.saves import Save
from combat.models.fights import Band, Fight, Fighter
from combat.rules import conditions, stature
from combat.rules.body import Body, To
from combat.rules.foes import Profile
from combat.rules.modifiers import gather
from combat.rules.rulesets import FIGHT_RULES, FightRules
from combat.rules.rulesets.base import Ruled
from combat.rules.weapons import FIST, Weapon, shoots, weapon_of

CONDITIONS = tuple(conditions.CONDITIONS)
_NO_PROFILE = Profile(None)


@dataclass(eq=False)
class Combatant:
    fight: Fight
    band: Band
    fighter: Fighter
    hero: Character | None = None
    profile: Profile = _NO_PROFILE
    items: Sequence[Item] = field(default_factory=list)  # a hero's
    strain: tuple[Modifier, ...] = ()  # followers are as tired as the hero whom they follow
    burden: Burden = UNBURDENED

    def __str__(self) -> str:
        return str(self.hero or self.fighter)

    def __contains__(self, condition: str) -> bool:
        return conditions.declared(condition) in self.fighter.conditions

    @property
    def conditions(self) -> Sequence[str]:
        held: list[str] = self.fighter.conditions
        return held

    @property
    def rules(self) -> FightRules[Any, Any]:
        return FIGHT_RULES[rules_of(self.fight.campaign_id)]

    @property
    def uid(self) -> str:
        return self.fighter.uid

    @property
    def body(self) -> Character | Fighter:
        """The row that holds its HP and wounds."""
        return self.hero or self.fighter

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
    def ripostes_left(self) -> int:
        return self.weapon().value("riposte") - self.ripostes_in(self.fight.round)

    def ripostes_in(self, round: int) -> int:
        return self.fighter.ripostes if self.fighter.riposted_in == round else 0

    @property
    def bare_handed(self) -> Weapon:
        return self.profile.bare_handed if self.profile.natural else self.rules.fist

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
        return self.fighter.acted_in == self.fight.round or self.stunned

    @property
    def attacks_left(self) -> int:
        """Of those that it has begun to make this round."""
        return self.fighter.attacks_left if self.acted else 0

    @property
    def parrying(self) -> bool:
        through = self.fighter.parries_through
        return through is not None and through >= self.fight.round and "parry" in self.weapon()

    @property
    def harness(self) -> Harness:
        harness = self.hero.harness(self.items) if self.hero else self.profile.harness
        no_shield = not self.has_shield_arm or (not self.hero and SHIELD in self.fighter.broken)
        lost = {SHIELD} if no_shield else set()
        lost |= {HAND} if "disarmed" in self and not self.hero else set()
        return Harness({slot: good for slot, good in harness.slots.items() if slot not in lost})

    @property
    def sacrifices(self) -> int:
        """How many more blows its shield can be given up against."""
        shield = self.harness.shield
        return 0 if not shield else shield.sacrifices if self.hero else self.fighter.sacrifices

    @property
    def ammunition(self) -> list[Item]:
        """What a hero has that the weapon in hand can shoot."""
        held = self.held(HAND)
        return [item for item in self.items if held and shoots(held.good, item.good)]

    @property
    def has_shield_arm(self) -> bool:
        """With the right arm maimed the left takes the weapon, if there is one."""
        wounds = self.body.wounds
        return not (Location.LEFT_ARM in wounds or (Location.RIGHT_ARM in wounds and self.held(HAND)))

    def held(self, slot: str) -> Item | None:
        return next((item for item in self.items if item.slot == slot), None)

    def weapon(self, missile: bool = False, arrows: Item | None = None) -> Weapon:
        """What is in a hero's hand, thrown if `missile`; or a foe's weapon of that reach."""
        if not self.hero:
            armed = (
                self.profile.weapon(missile, self.fighter.broken)
                or self.profile.weapon(False, self.fighter.broken)
                or FIST
            )
            return self.bare_handed if armed == FIST or ("disarmed" in self and not armed.natural) else armed
        held = self.held(HAND)
        if not held:
            return self.rules.fist
        shot = (arrows or next(iter(self.ammunition), None)) if "arrows" in weapon_of(held.good) else None
        return weapon_of(held.good, shot.good if shot else None, missile)

    def can_hold(self, weapon: Weapon) -> bool:
        """With the right arm maimed the left will do, if it is not needed for a shield."""
        arms = sum(arm not in self.body.wounds for arm in (Location.RIGHT_ARM, Location.LEFT_ARM))
        return not self.hero or arms >= 2 or (arms == 1 and "twohanded" not in weapon)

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

    @property
    def holds(self) -> dict[str, str]:
        """What could be torn from it, by slot."""
        weapon, shield = self.weapon(), self.harness.slots.get(SHIELD)
        return ({} if weapon.natural else {HAND: weapon.name}) | ({SHIELD: shield.name} if shield else {})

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
