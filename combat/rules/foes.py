"""Anyone in a fight who has no sheet: foes, and followers too."""

import csv
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from typing import Any, Self

from campaign.rules.dice import Modifier, named
from campaign.rules.tables import read_data
from characters.rules.armour import BODY, HAND, Harness, Location, slots_for
from characters.rules.goods import Good, Kind
from combat.rules.stature import Thresholds
from combat.rules.weapons import FIST, Weapon, shoots, weapon_of

ONE_OF_A_KIND = ("Scylla",)  # of the shipped foes, so that nobody meets "a scylla"
TRAITS = {
    "human": "armour changes its Dodging",
    "fast": "+4 to Dodging",
    "tough": "+4 to Physique",
    "magical": "+6 to Warding",
    "supernatural": "never mundane, whatever its HD",
    "undead": "spells against the dead touch it",
    "limbless": "blows to a limb strike the body",
    "plated": "its hide is no leather, so bronze arrows do not ignore it",
    "horrific": "followers test Morale on meeting it",
    "fearless": "never tests Morale",
    "skirmisher": "tests Morale to enter close combat, and each round there",
    "mounted": "begins a fight in the saddle, or in a chariot",
}
TEMPERS = ("horrific", "fearless", "skirmisher", "mounted")  # which mean the same in every game

FOE_KINDS = ("man", "beast", "monster", "god")


@dataclass(frozen=True)
class Profile:
    """A bestiary entry as a fight copies it."""

    hd: int | None  # None for a god, who is never reduced to a number
    hp_bonus: int = 0
    traits: tuple[str, ...] = ()
    hide: int = 0
    gear: tuple[Good, ...] = ()
    natural: Good | None = None
    thresholds: Thresholds = Thresholds()
    note: str = ""
    name: str = ""  # in the bestiary, whatever the players know it as
    kind: str = ""
    magic: str = ""  # its spells and special attacks, by name

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        natural = stored["natural"] and Good(**stored["natural"])
        parts = {"gear": tuple(Good(**good) for good in stored["gear"]), "natural": natural}
        return cls(
            **{**stored, **parts, "traits": tuple(stored["traits"]), "thresholds": Thresholds(*stored["thresholds"])}
        )

    def stored(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    def weapon(self, missile: bool, broken: Collection[str] = ()) -> Weapon | None:
        """Its first weapon of that reach."""
        held = [good for good in self.gear if good.kind == Kind.WEAPON and good.name not in broken]
        arms = [weapon_of(good, next((shot for shot in self.gear if shoots(good, shot)), None)) for good in held]
        arms += [self.bare_handed]
        return next((weapon for weapon in arms if weapon.ranged == missile), None if missile else FIST)

    @property
    def bare_handed(self) -> Weapon:
        return weapon_of(self.natural, natural=True) if self.natural else FIST

    @cached_property
    def harness(self) -> Harness:
        slots: dict[str, Good] = {}
        for good in self.gear:
            free = [slot for slot in slots_for(good) if slot not in slots]
            if free and not (free[0] == HAND and weapon_of(good).ranged):
                slots[free[0]] = good
        material = "plate" if "plated" in self.traits else "hide"
        hide = Good(material.capitalize(), Kind.ARMOUR, material=material, absorbs=self.hide)
        return Harness({**(dict.fromkeys((*(at.value for at in Location), BODY), hide) if self.hide else {}), **slots})

    def save_modifiers(self, save: str, prone: bool = False) -> tuple[Modifier, ...]:
        trait, bonus = {"dodging": ("fast", 4), "physique": ("tough", 4), "warding": ("magical", 6)}[save]
        dodging = [self.harness.dodge] * ("human" in self.traits) + [Modifier("Prone", -2 * prone)]
        return named((trait.capitalize(), bonus * (trait in self.traits)), *dodging * (save == "dodging"))


def names_in(magic: str) -> list[str]:
    return [name.strip() for name in magic.split(",") if name.strip()]


@cache
def shipped_foes(rules: str) -> list[dict[str, Any]]:
    """The fields of each entry that are not blank."""
    rows = csv.DictReader(read_data("combat", rules, "bestiary.csv").splitlines())
    return [{name: int(value) if value.isdecimal() else value for name, value in row.items() if value} for row in rows]
