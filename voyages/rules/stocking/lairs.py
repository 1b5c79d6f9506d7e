"""The hidden place that lies by each town or wild place, and what is said of it."""

from collections.abc import Collection
from itertools import count

from voyages.rules.chart import Terrain
from voyages.rules.hexes import Hex
from voyages.rules.stocking.geography import TOWN, WILD, Subject, is_ground, is_unclaimed
from voyages.rules.stocking.world import World

_SORTS = {TOWN: ("tomb", "tomb", "cave", "labyrinth"), WILD: ("cave", "cave", "tomb")}
MOST_TRIES = 20


def lair_in(world: World, hex: Hex, sort: str, *about: object) -> Subject:
    """Its name is drawn for `about`."""
    lots = world.lots("lair name", *about)
    people = {"man": lots.pick(world.rows("men")), "woman": lots.pick(world.rows("women"))}
    kind = "tomb" if sort == "tomb" else "cave"
    name = world.fill(lots.pick(world.rows("lair-names", [sort])), Subject("", hex, sort, kind), 0, 0, **people)
    return Subject(name[:80], hex, sort, kind)


def new_lair(world: World, hex: Hex, sort: str, taken: Collection[str], *about: object) -> Subject:
    """With a name that is not `taken`, if the tables have one, so that a link to it leads nowhere else."""
    tries = ((number, lair_in(world, hex, sort, *about, number)) for number in count())
    return next(lair for number, lair in tries if lair.name not in taken or number == MOST_TRIES)


def lair_of(world: World, subject: Subject) -> Subject | None:
    return world.dug[subject.key] if subject.key in world.dug else every_lair(world).get(subject)


def every_lair(world: World) -> dict[Subject, Subject]:
    """By the named place that it lies by."""
    if not world.lairs:
        taken = {each.name for each in world.geography.named}
        for each in world.geography.named:
            if each.sort in _SORTS and is_ground(world.chart, each.hex):
                world.lairs[each] = _lair_by(world, each, taken)
                taken.add(world.lairs[each].name)
    return world.lairs


def names_taken(world: World) -> set[str]:
    return {each.name for each in (*world.geography.named, *every_lair(world).values())}


def _lair_by(world: World, subject: Subject, taken: set[str]) -> Subject:
    """Within a walk of it."""
    lots, chart = world.lots("lair", subject.key), world.chart
    is_an_islet = chart.terrain(subject.hex) is Terrain.ISLAND
    sort, walks = lots.pick(_SORTS[subject.sort]), lots.shuffled(() if is_an_islet else subject.hex.neighbours())
    empty = (hex for hex in walks if is_unclaimed(chart, hex) and chart.is_land(hex) and hex not in world.kept_clear)
    return new_lair(world, next(empty, subject.hex), sort, taken, subject.key)


def way_to(there: Subject, here: Subject) -> str:
    hexes = here.hex.distance(there.hex)
    if not hexes:
        return f"close by {here}"
    far = "a hex" if hexes == 1 else f"{hexes} hexes"
    return f"{far} to the {here.hex.bearing(there.hex).words} of {here}"
