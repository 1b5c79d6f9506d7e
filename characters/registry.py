"""What a higher app adds to heroes' lives."""

from collections.abc import Callable, Sequence

from campaign.rules.dice import Dice

# Given each one's name, to-hit bonus, Physique modifier and whose dice they roll, says which of two wins a bout.
Bout = Callable[[Dice, Sequence[tuple[str, int, int, str]]], int]
wrestling: list[Bout] = []
