"""A fighter held still, and the few things that can happen to one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from campaign.rules.dice import Modifier
from characters.rules.armour import Injury, Location
from characters.rules.saves import Save
from combat.rules.weapons import FIST, Weapon


class To(StrEnum):
    """What a modifier is added to. More is always better for its bearer."""

    HIT = "hit"
    DAMAGE = "damage"
    ARMOUR = "armour"
    SAVES = "saves"  # all of them; one alone goes by its own name, such as "physique"
    MORALE = "morale"
    INITIATIVE = "initiative"
    HP = "hp"  # gained or lost as each round begins


@dataclass(frozen=True)
class Body:
    """All of a fighter that decides what a blow or a round does to them, but for their HP."""

    standing: bool = True
    god: bool = False
    weapon: Weapon = FIST
    holds: tuple[tuple[str, str], ...] = ()  # each slot that something could be torn from, and the thing's name
    two_handed: bool = False
    conditions: frozenset[str] = frozenset()
    saves: tuple[Save, ...] = ()
    each_round: tuple[Modifier, ...] = ()  # to its HP

    def save(self, key: str) -> Save:
        return {save.key: save for save in self.saves}[key]

    def without(self, slot: str) -> "Body":
        return replace(self, holds=tuple(held for held in self.holds if held[0] != slot))


@dataclass(frozen=True)
class Consequence:
    """`combat/actions/harm.py` writes each kind in play, and `rehearsal.py` in the forecast."""

    own: bool = field(default=False, kw_only=True)  # it befalls the attacker, and not the target


@dataclass(frozen=True)
class Hurt(Consequence):
    damage: int
    lethal: bool = True


@dataclass(frozen=True)
class Healed(Consequence):
    hp: int


@dataclass(frozen=True)
class Felled(Consequence):
    """To 0 HP, however many it had."""

    place: Location
    mortal: bool


@dataclass(frozen=True)
class Maimed(Consequence):
    limb: Location
    injury: Injury

    def added_to(self, wounds: Mapping[str, str]) -> dict[str, str]:
        """Crippling a limb never mends a worse wound to it."""
        worse = self.injury is Injury.SEVERED or self.limb not in wounds
        return {**wounds, self.limb.value: self.injury.value} if worse else dict(wounds)


@dataclass(frozen=True)
class Floored(Consequence):
    """Prone, and out of the saddle."""

    told: bool = True


@dataclass(frozen=True)
class Gains(Consequence):
    condition: str
    told: bool = True


@dataclass(frozen=True)
class Loses(Consequence):
    condition: str


@dataclass(frozen=True)
class Stunned(Consequence):
    """It loses its next turn."""


@dataclass(frozen=True)
class Drops(Consequence):
    slot: str
    verb: str = "drops"


@dataclass(frozen=True)
class WeaponBreaks(Consequence):
    weapon: Weapon


@dataclass(frozen=True)
class Throws(Consequence):
    weapon: Weapon


@dataclass(frozen=True)
class ShieldBreaks(Consequence):
    """With all its uses."""


@dataclass(frozen=True)
class ShieldTakesIt(Consequence):
    """One of its uses is spent, and the blow does nothing."""


@dataclass(frozen=True)
class Lodges(Consequence):
    """The attacker's weapon stays in the target until it is wrenched out."""

    weapon: Weapon


@dataclass(frozen=True)
class AttacksAgain(Consequence):
    """In this round."""
