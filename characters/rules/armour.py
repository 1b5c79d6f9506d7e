"""What is worn and held, and what it stops."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from campaign.rules.dice import Modifier
from campaign.rules.tables import read_traits
from characters.rules.goods import Good, Kind

UNARMOURED = Modifier("Unarmoured", 4)
HAND = "hand"
SHIELD = "shield"
BODY = "body"  # in a game with no hit locations


class Location(StrEnum):
    """In the order of the hit location die."""

    RIGHT_LEG = "right_leg"
    LEFT_LEG = "left_leg"
    CHEST = "chest"
    RIGHT_ARM = "right_arm"
    LEFT_ARM = "left_arm"
    HEAD = "head"

    @property
    def words(self) -> str:
        return self.replace("_", " ")


class Injury(StrEnum):
    CRIPPLED = "crippled"  # until a night's rest
    RUINED = "ruined"  # crippled for good
    SEVERED = "severed"


LIMBS = tuple(location for location in Location if "_" in location)
COVERS: dict[str, tuple[str, ...]] = {
    BODY: (BODY,),
    "head": (Location.HEAD,),
    "chest": (Location.CHEST,),
    "arm": (Location.RIGHT_ARM, Location.LEFT_ARM),
    "leg": (Location.RIGHT_LEG, Location.LEFT_LEG),
}


def slots_for(good: Good) -> tuple[str, ...]:
    """Where it can be worn or held."""
    if good.kind == Kind.ARMOUR:
        return COVERS.get(good.covers, ())
    return (HAND,) if good.kind == Kind.WEAPON else (SHIELD,) if good.kind == Kind.SHIELD else ()


@dataclass(frozen=True)
class Harness:
    slots: Mapping[str, Good]
    wounds: Mapping[str, str] = field(default_factory=dict)  # its wearer's, by location

    @property
    def two_handed(self) -> bool:
        return HAND in self.slots and "twohanded" in read_traits(self.slots[HAND].traits)

    @property
    def shield(self) -> Good | None:
        """The shield, if there is a hand free for it."""
        return None if self.shield_idle else self.slots.get(SHIELD)

    @property
    def shield_arm_lost(self) -> bool:
        """For good, and not only until a night's rest."""
        return self.wounds.get(Location.LEFT_ARM) in (Injury.RUINED, Injury.SEVERED)

    @property
    def shield_idle(self) -> str:
        """Why the shield that is worn does nothing. Blank if it counts, or if there is none."""
        if SHIELD not in self.slots:
            return ""
        if Location.LEFT_ARM in self.wounds:
            return f"The left arm is {self.wounds[Location.LEFT_ARM]}"
        if self.two_handed:
            return f"{self.slots[HAND].name} takes both hands"
        if Location.RIGHT_ARM in self.wounds and HAND in self.slots:
            return f"The right arm is {self.wounds[Location.RIGHT_ARM]} and the left holds a weapon"
        return ""

    @property
    def weapon_idle(self) -> str:
        """Why the weapon in hand cannot be used. Blank if it can, or if there is none."""
        maimed = sum(arm in self.wounds for arm in COVERS["arm"])
        if HAND in self.slots and maimed == 2:
            return "Both arms are maimed"
        if self.two_handed and maimed:
            return "It takes two sound arms"
        return ""

    def absorbs(self, location: Location) -> int:
        return sum(piece.absorbs for piece in (self.slots.get(location), self.shield) if piece)

    @property
    def worn(self) -> int:
        """What a whole suit is worth, in a game with no hit locations."""
        return self.slots[BODY].absorbs if BODY in self.slots else 0

    @property
    def in_words(self) -> str:
        """`Armour: head 2, chest 3, arms 1`"""
        head, left_arm, right_arm, chest, left_leg, right_leg = map(self.absorbs, reversed(Location))
        if len({head, left_arm, right_arm, chest, left_leg, right_leg}) == 1:
            return f"Armour {head} all over" if head else "No armour"
        parts = [("head", head), ("chest", chest)]
        for limb, right, left in (("arm", right_arm, left_arm), ("leg", right_leg, left_leg)):
            parts += [(f"{limb}s", right)] if right == left else [(f"right {limb}", right), (f"left {limb}", left)]
        return "Armour: " + ", ".join(f"{name} {value}" for name, value in parts if value)

    @property
    def dodge(self) -> Modifier:
        """From the heaviest piece worn. A shield is not worn."""
        pieces = [self.slots[location] for location in (*Location, BODY) if location in self.slots]
        heaviest = min(pieces, key=lambda piece: piece.dodge, default=None)
        return Modifier((heaviest.material or heaviest.name).capitalize(), heaviest.dodge) if heaviest else UNARMOURED
