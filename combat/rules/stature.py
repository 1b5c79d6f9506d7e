"""What Hit Dice make of a fighter."""

from typing import NamedTuple

from characters.rules.advancement import HEROIC

STRONG = 5  # adds the to-hit bonus to damage
HARDY = 7  # a hero is harder to maim
STAND_IN_STAT = 10  # foes have no stats, but a net and a trident call for tests


class Thresholds(NamedTuple):
    cripple: int = 4  # damage after armour
    sever: int = 8
    critical: int = 13  # the attack's total


def hero_thresholds(hd: int) -> Thresholds:
    """Damage of 8 still severs. Monsters have their own."""
    return Thresholds(6, 8, 16) if hd >= HARDY else Thresholds()


def damage_bonus(hd: int, to_hit: int) -> int:
    return to_hit if hd >= STRONG else 0


def foe_to_hit(hd: int) -> int:
    return (hd + 1) // 2


def foe_attacks(hd: int) -> int:
    return 3 if hd >= 8 else 2 if hd >= 4 else 1


def is_mundane(hd: int | None, supernatural: bool = False) -> bool:
    return hd is not None and hd < HEROIC and not supernatural


def flurry_bonus(to_hit: int, made: int, extra_attacks: str) -> int:
    """For one of a hero's attacks against mundane foes, after `made` of them."""
    if extra_attacks == "added":
        return to_hit + 1
    return to_hit if extra_attacks == "first" and not made else 1
