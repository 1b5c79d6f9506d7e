"""What a higher app adds to heroes' lives."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from campaign.rules.dice import Dice

if TYPE_CHECKING:
    from campaign.play.context import Play

# Given each one's name, to-hit bonus, Physique modifier and whose dice they roll, says which of two wins a bout.
Bout = Callable[[Dice, Sequence[tuple[str, int, int, str]]], int]
wrestling: list[Bout] = []
# Each says why the company cannot stay for days where it is, or gives a blank. Asked before paying toward a stay.
against_a_stay: list[Callable[["Play"], str]] = []
