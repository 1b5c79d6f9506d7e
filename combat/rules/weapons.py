from dataclasses import dataclass
from functools import lru_cache

from campaign.rules.tables import read_traits
from characters.rules.goods import Good


@dataclass(frozen=True)
class Weapon:
    """A name and its traits, which its game's `good_traits` explain."""

    name: str
    traits: frozenset[str] = frozenset()
    damage: int = 0
    grapple: int = 0
    natural: bool = False  # part of the body: never broken or dropped
    values: tuple[tuple[str, int], ...] = ()  # the number that each of its traits has

    def __contains__(self, trait: str) -> bool:
        return trait in self.traits

    def value(self, trait: str, default: int = 0) -> int:
        return dict(self.values).get(trait, default)

    @property
    def ranged(self) -> bool:
        return "ranged" in self or "thrown" in self


@lru_cache(maxsize=512)
def weapon_of(good: Good, ammunition: Good | None = None, thrown: bool = False, natural: bool = False) -> Weapon:
    own, shot = read_traits(good.traits), read_traits(ammunition.traits if ammunition else "")
    traits = {*own, *shot, *["thrown"] * (thrown and "throwable" in own)}
    damage = own.get("damage", 0) + shot.get("damage", 0)
    return Weapon(good.name, frozenset(traits), damage, own.get("grapple", 0), natural, tuple(own.items()))


FIST = Weapon("Fist", damage=-1, natural=True)
