"""What a fighter is, for the magic that cares."""

from campaign.rules.words import plural
from characters.rules.kinds import kinds_of
from combat.models.combatant import Combatant


def kinds(one: Combatant) -> frozenset[str]:
    """A fight that was stored before profiles had a kind has only the trait to go by."""
    traits = one.profile.traits
    human = bool(one.hero) or "human" in traits
    return kinds_of("man" if human else one.profile.kind, "undead" in traits)


def called(one: Combatant) -> str:
    """Every word for it, which a protection or a ward may be against."""
    names = [name for name in (one.band.name, one.profile.name) if name]
    words = [*names, *map(plural, names), *sorted(kinds(one)), *one.profile.traits]
    if "limbless" in one.profile.traits:
        words.append("the legless")
    return ", ".join(words)
