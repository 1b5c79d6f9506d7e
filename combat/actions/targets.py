"""Whom a blow falls on, when the one that it was meant for may be gone."""

from campaign.rules.refusal import RefusalError
from characters.rules.advancement import HEROIC
from combat.actions.melee import Melee
from combat.models import Band, Combatant

GONE = ("dead", "fled", "captive")
_PLIGHTS = {"fled": "has fled", "surrendered": "has surrendered", "out": "is out cold"}


def target_of(fray: Melee, one: Combatant, named: Combatant) -> Combatant:
    """The one who was named or, if they are gone, the next of their mob."""
    if one is named:
        raise RefusalError(f"{one} cannot attack {named}, who is the attacker.")
    if named.hero:
        # Running away does not unroll a blow.
        gone = named.state == "dead" or fray.memory.then(named).state in GONE
    else:
        # The senseless can be struck on purpose, but not by a blow that was meant for a standing foe.
        stood = fray.play.as_begun("target stood", named.standing)
        gone = named.state in GONE or (stood and not named.standing)
    if not gone:
        return named
    if following := next_of_mob(fray, one, named):
        return following
    rest = f", and nobody else among {named.band} is standing" if len(fray.field.bands[named.band]) > 1 else ""
    raise RefusalError(f"{one} cannot attack {named}, who {plight(named)}{rest}.")


def next_of_mob(fray: Melee, one: Combatant, named: Combatant) -> Combatant | None:
    """Those who are wrestling come last."""
    others = [each for each in fray.field.standing(named.band) if each not in (one, named)]
    return min(others, key=lambda each: bool(fray.field.wrestling(each)), default=None)


def plight(one: Combatant) -> str:
    return _PLIGHTS.get(one.state, f"is {one.state}")


def spread_over(fray: Melee, one: Combatant, band: Band | None) -> list[Combatant]:
    """Whom the mob of `one` attacks, in turn: a band, or the whole enemy."""
    enemies = fray.field.standing(band) if band else fray.field.side(not one.band.ours)
    if not enemies or enemies[0].band == one.band:
        raise RefusalError("There is nobody there to attack.")
    weaker = [each for each in enemies if each.hd < HEROIC and not each.is_god]
    enemies = weaker if one.mundane and weaker else enemies
    # A different one each round, so that the first on the list does not take every odd blow.
    first = fray.begun_in % len(enemies)
    return enemies[first:] + enemies[:first]
