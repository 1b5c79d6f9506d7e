"""The one place where a fighter's passing state becomes numbers: in play, on the buttons and in the forecast."""

from collections.abc import Collection
from typing import Protocol

from campaign.rules.dice import Modifier, named
from combat.rules.body import To
from combat.rules.conditions import among


class Bearer(Protocol):
    strain: tuple[Modifier, ...]

    @property
    def conditions(self) -> Collection[str]: ...


def gather(one: Bearer, *to: str) -> tuple[Modifier, ...]:
    """All that it adds to these, each by name. `to` is a `To`, or for a save `To.SAVES` and the save's own name.

    Strain tells on saves too, but a hero's sheet counts it there already.
    """
    strain = one.strain if To.HIT in to else ()
    held = ((each.name, sum(each.modifiers.get(key, 0) for key in to)) for each in among(one.conditions))
    return (*strain, *named(*held))
