"""Light and darkness that come of magic."""

from typing import NamedTuple

from characters.models.company import at_large
from characters.models.effects import COMPANY, Effect, Effects
from characters.rules.states import DARKNESS, LIGHT


class Glow(NamedTuple):
    """The longest-lasting effect of each kind that goes with the party."""

    light: Effect | None = None
    darkness: Effect | None = None


def glow_on(campaign: str, lying: Effects) -> Glow:
    if not any(effect.has(LIGHT) or effect.has(DARKNESS) for effect in lying):
        return Glow()
    borne = lying.borne_by([COMPANY, *at_large(campaign).filter(ashore=True).values_list("uid", flat=True)])
    borne.sort(key=lambda effect: -(effect.ends_at or float("inf")))
    return Glow(*(next((effect for effect in borne if effect.has(state)), None) for state in (LIGHT, DARKNESS)))
