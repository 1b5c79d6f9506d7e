from dataclasses import dataclass
from functools import lru_cache

from campaign.rules.tables import read_traits
from characters.rules.goods import Good, Kind

# Some campaigns own these as they were first shipped, without the trait "bullets". Only the name tells them apart.
_UNMARKED_BULLETS = {("Sling", "light, ranged, arrows"), ("Sling bullets", "")}


@dataclass(frozen=True)
class Weapon:
    """A name and its traits, which `traits.py` explains."""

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
    own, shot = _traits(good), read_traits(ammunition.traits if ammunition else "")
    traits = {*own, *shot, *["thrown"] * (thrown and "throwable" in own)}
    damage = own.get("damage", 0) + shot.get("damage", 0)
    return Weapon(good.name, frozenset(traits), damage, own.get("grapple", 0), natural, tuple(own.items()))


def shoots(weapon: Good, ammunition: Good) -> bool:
    """What has the trait "bullets" goes only with what has it too."""
    if ammunition.kind != Kind.AMMUNITION or "arrows" not in weapon_of(weapon):
        return False
    return ("bullets" in weapon_of(weapon)) == ("bullets" in _traits(ammunition))


def shot_for(weapon: Weapon) -> str:
    return "bullets" if "bullets" in weapon else "arrows"


def _traits(good: Good) -> dict[str, int]:
    traits = read_traits(good.traits)
    return {**traits, "bullets": 1} if (good.like or good.name, good.traits) in _UNMARKED_BULLETS else traits


FIST = Weapon("Fist", damage=-1, natural=True)
