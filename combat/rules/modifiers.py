"""The one place where a fighter's passing state becomes numbers: in play, on the buttons and in the forecast."""

from collections.abc import Collection
from typing import Protocol

from campaign.rules.dice import Modifier, named
from characters.rules import effects, states
from characters.rules.effects import Burden
from combat.rules.body import To
from combat.rules.conditions import among
from combat.rules.weapons import Weapon

_EFFECTS_CALL_IT: dict[str, str] = {To.HIT: effects.TO_HIT, To.HP: effects.HP_A_ROUND}  # the others go by the same key


class Bearer(Protocol):
    strain: tuple[Modifier, ...]
    burden: Burden

    @property
    def conditions(self) -> Collection[str]: ...


def gather(one: Bearer, *to: str, against: str = "") -> tuple[Modifier, ...]:
    """All that it adds to these, each by name. `to` is a `To`, or for a save `To.SAVES` and the save's own name.

    Strain tells on saves too, but a hero's sheet counts it there already.
    """
    strain = one.strain if To.HIT in to else ()
    held = ((each.name, sum(each.modifiers.get(key, 0) for key in to)) for each in among(one.conditions))
    return (*strain, *named(*held), *felt(one, *to, against=against))


def felt(one: Bearer, *to: str, against: str = "") -> tuple[Modifier, ...]:
    """The part of that which comes from effects."""
    if not one.burden:
        return ()
    return one.burden.modifiers(*(_EFFECTS_CALL_IT.get(key, key) for key in to), against=against)


def protection(target: Burden, attacker: str) -> tuple[Modifier, ...]:
    """What lies on the target, and changes the roll of an attacker who goes by these words."""
    return target.modifiers(effects.TO_BE_HIT, against=attacker)


def turns_aside(target: Collection[str], weapon: Weapon) -> bool:
    """Whether a target in these states cannot be touched by it."""
    return states.MISSILE_PROOF in target and weapon.ranged and "magic" not in weapon
