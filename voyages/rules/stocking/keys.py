"""The key of any place, whatever its sort."""

from collections.abc import Mapping

from voyages.rules.stocking import below, towns, wilds
from voyages.rules.stocking.geography import HAMLET, TOWN, WEIRD, Subject
from voyages.rules.stocking.parts import Parts
from voyages.rules.stocking.tables import BELOW
from voyages.rules.stocking.world import World


def key_for(world: World, subject: Subject, draws: Mapping[str, int], ruler: str = "", rooms: int = 0) -> Parts:
    """`draws` is how often each part has been rolled again. With no `rooms`, a lair has as many as fall to it.

    Its ties are left out, since each has a side in another key too.
    """
    if subject.sort in BELOW:
        return below.lair_key(world, subject, draws, rooms)
    if subject.sort == HAMLET:
        return wilds.hamlet_key(world, subject, draws, ruler)
    if subject.sort == WEIRD:
        return wilds.weird_key(world, subject, draws)
    return towns.named_key(world, subject, draws, ruler)


def partners_of(world: World, subject: Subject, is_wild: bool) -> list[Subject]:
    """The towns that it has ties with. It `is_wild` if it was found in a hex with no name."""
    if is_wild:
        return list(filter(None, [wilds.tied_to(world, subject)]))
    partners = world.geography.partners(subject) if subject.sort == TOWN else []
    return [other for other in partners if other.key not in world.written]
