"""What a higher app adds to fights."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.play.context import Play
    from combat.models import Field, Fight

# Told, as a fight ends, of the whole field: ships must count their crews.
on_fight_end: list[Callable[["Play", "Field"], None]] = []
# Told as each round after the first begins.
on_new_round: list[Callable[["Play", "Fight"], None]] = []
# Given whether the fight is ashore, or None for wherever the story is: whether it is, and the id and the number of
# rowers of the party or the ship that is there.
crews_at_hand: list[Callable[["Play", bool | None], tuple[bool, str, int]]] = []
