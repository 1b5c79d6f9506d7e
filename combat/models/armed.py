"""What a fighter wears and holds, whether that comes from a sheet or from the bestiary."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from campaign.models import rules_of
from campaign.rules.dice import Modifier
from characters.models import Character, Item
from characters.rules.armour import HAND, SHIELD, Harness, Location
from characters.rules.effects import UNBURDENED, Burden
from combat.models.fights import Band, Fight, Fighter
from combat.rules import conditions
from combat.rules.foes import Profile
from combat.rules.rulesets import FIGHT_RULES, FightRules
from combat.rules.weapons import FIST, Weapon, shoots, weapon_of

_NO_PROFILE = Profile(None)


@dataclass(eq=False)
class Armed:
    fight: Fight
    band: Band
    fighter: Fighter
    hero: Character | None = None
    profile: Profile = _NO_PROFILE
    items: Sequence[Item] = field(default_factory=list)  # a hero's
    strain: tuple[Modifier, ...] = ()  # followers are as tired as the hero whom they follow
    burden: Burden = UNBURDENED

    def __contains__(self, condition: str) -> bool:
        return conditions.declared(condition) in self.fighter.conditions

    @property
    def rules(self) -> FightRules[Any, Any]:
        return FIGHT_RULES[rules_of(self.fight.campaign_id)]

    @property
    def body(self) -> Character | Fighter:
        """The row that holds its HP and wounds."""
        return self.hero or self.fighter

    @property
    def bare_handed(self) -> Weapon:
        return self.profile.bare_handed if self.profile.natural else self.rules.fist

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
        if not shield:
            return 0
        return shield.sacrifices if self.hero else self.fighter.sacrifices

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

    @property
    def holds(self) -> dict[str, str]:
        """What could be torn from it, by slot."""
        weapon, shield = self.weapon(), self.harness.slots.get(SHIELD)
        return ({} if weapon.natural else {HAND: weapon.name}) | ({SHIELD: shield.name} if shield else {})
