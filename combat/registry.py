"""What a higher app adds to fights."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.play.context import Play

# Told, as a fight ends, how many of the company's own crew will not row again.
on_crew_lost: list[Callable[["Play", int], None]] = []
