"""Dividing loot, and what wealth worn openly brings."""

from collections.abc import Sequence
from fractions import Fraction

from characters.rules.money import GOLD, Wealth
from characters.rules.morale import MOST_FOR_WEALTH

HERO = Fraction(1)
COMPANION = Fraction(1, 2)
HIRELING = Fraction(1, 36)
TEN_TALENTS = 10 * GOLD


def divide(loot: Wealth, weights: Sequence[Fraction]) -> tuple[list[Wealth], Wealth]:
    """Each one's share, rounded down to whole beasts and coins; and what is left."""
    total = sum(weights) or 1
    piles = loot.coinage.piles
    steps = {key: pile.unit if pile.whole and key != "cattle" else 1 for key, pile in piles.items()}
    shares = [
        loot.coinage.wealth(
            **{key: int(loot.amounts[key] * weight / total) // step * step for key, step in steps.items()}
        )
        for weight in weights
    ]
    return shares, loot + -sum(shares, Wealth())


def reaction_bonus(gold_worn: int, magic_items: int, cares: bool = True) -> int:
    return min(gold_worn // TEN_TALENTS + magic_items, MOST_FOR_WEALTH) if cares else 0


def companion_limit(gold_worn: int) -> int:
    return gold_worn // TEN_TALENTS
