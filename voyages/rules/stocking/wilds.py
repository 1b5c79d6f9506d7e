"""Stocking a hex that has no name, by the numbers of Luke Gearing's hexfill procedure."""

from collections.abc import Mapping
from dataclasses import dataclass

from voyages.rules.hexes import Direction, Hex
from voyages.rules.stocking import towns
from voyages.rules.stocking.geography import HAMLET, TOWN, WEIRD, Subject
from voyages.rules.stocking.lairs import names_taken, new_lair
from voyages.rules.stocking.lots import Lots
from voyages.rules.stocking.parts import ALSO, CLUE, MEANS, PEOPLE, TREASURE, WELCOME, Parts, part
from voyages.rules.stocking.parts import WEIRD as ODDITY
from voyages.rules.stocking.world import World

# A d10, of which 10 is two of them.
_WEIRDS = ("geography", MEANS, "merchant", "tutor", "ally", "beasts", CLUE, "history", TREASURE)
_ADDED = (MEANS, CLUE, TREASURE)  # these have no name of their own, and lie in an odd piece of country


@dataclass(frozen=True)
class _Settlement:
    people: str
    kind: str
    rank: int
    note: int  # 1 to 3, a tie; 4, a boon; 5, hostile
    is_weird: bool


def is_filled(seed: int, hex: Hex) -> bool:
    return _what(seed, hex) > 3


def _what(seed: int, hex: Hex) -> int:
    return Lots(seed, "hex", hex).total("1d6")


def found_in(world: World, hex: Hex) -> Subject:
    """What is there; or in an empty hex, what is there once the referee insists."""
    lots = world.lots("found", hex)
    what = _what(world.seed, hex) if is_filled(world.seed, hex) else 3 + lots.total("1d3")
    if what == 5:
        return new_lair(world, hex, lots.pick(("cave", "cave", "tomb", "labyrinth")), names_taken(world), hex)
    if what == 6:
        return Subject(_weird_row(world, hex, 0, 0).partition(". ")[0][:80], hex, WEIRD, "landmark")
    settlement = _settlement(world, hex)
    names = world.rows("hamlet-names", ["coast"] if world.geography.is_by_the_sea(hex) else [])
    taken = {each.name for each in world.geography.named}
    names = world.lots("hamlets").shuffled([name for name in names if name not in taken] or names)
    name = names[(hex.col * 7 + hex.row) % len(names)]  # so that namesakes lie far apart
    return Subject(name[:80], hex, HAMLET, settlement.kind, settlement.rank)


def _settlement(world: World, hex: Hex, draw: int = 0) -> _Settlement:
    lots, heads = world.lots("settlement", hex), world.lots(PEOPLE, hex, draw)
    size, notes = lots.total("1d6"), [lots.total("1d6")]
    while notes[-1] == 6:
        notes.append(lots.total("1d6"))
    if size <= 4:
        people, kind, rank = f"A village of {heads.total('1d100')}.", "settlement", 3
    elif size == 5:
        people, kind, rank = f"A town of {heads.total('1d6') * 100}.", "settlement", 2
    else:
        people, kind, rank = f"A fort of {heads.total('3d6') * 10}.", "citadel", 3
    return _Settlement(people, kind, rank, notes[-1], len(notes) > 1)


def hamlet_key(world: World, hamlet: Subject, draws: Mapping[str, int], ruler: str = "") -> Parts:
    settlement = _settlement(world, hamlet.hex, draws.get(PEOPLE, 0))
    parts = part(PEOPLE, settlement.people) | towns.inhabited_key(world, hamlet, draws, ruler)
    if table := {4: "boons", 5: "threats"}.get(settlement.note):
        draw = draws.get(WELCOME, 0)
        row = world.lots(WELCOME, hamlet.hex, draw).pick(world.rows(table))
        parts |= part(WELCOME, world.fill(row, hamlet, 7, draw, ruler=ruler or world.ruler(hamlet)))
    return parts | (weird_key(world, hamlet, draws) if settlement.is_weird else {})


def _weirds(world: World, hex: Hex) -> list[str]:
    lots = world.lots(WEIRD, hex)
    face = lots.total("1d10")
    return [_WEIRDS[face - 1]] if face < 10 else lots.shuffled(_WEIRDS)[:2]


def _weird_row(world: World, hex: Hex, which: int, draw: int) -> str:
    what = _weirds(world, hex)[which]
    return world.lots(WEIRD, hex, which, draw).pick(world.rows("weirds", ["geography" if what in _ADDED else what]))


def weird_key(world: World, subject: Subject, draws: Mapping[str, int]) -> Parts:
    parts: Parts = {}
    for which, (what, label) in enumerate(zip(_weirds(world, subject.hex), (ODDITY, ALSO), strict=False)):
        if not (which and what in _ADDED):
            row = _weird_row(world, subject.hex, which, draws.get(label, 0)).removeprefix(f"{subject}. ")
            parts |= part(label, world.fill(row, subject, 8 + which, draws.get(label, 0)))
        parts |= _added(world, subject, what, draws.get(what, 0))
    return parts


def _added(world: World, subject: Subject, what: str, draw: int) -> Parts:
    lots = world.lots(what, subject.hex, draw)
    if what == MEANS:
        return towns.means(world, subject, draw)
    if what == TREASURE:
        return part(TREASURE, world.fill("Buried here: {treasure}.", subject, 10, draw))
    if what == CLUE and (news := towns.news_from(world, lots.shuffled(world.neighbours(subject)[:3]))):
        return part(CLUE, f"A traveller rests here, and talks. {news}")
    return {}


def tied_to(world: World, subject: Subject) -> Subject | None:
    """Only a named town is sure to be filled, so the tie is to the nearest of those."""
    lots, aim = world.lots("lead", subject.hex), subject.hex
    is_noted = subject.sort == HAMLET and _settlement(world, subject.hex).note <= 3
    if not is_noted:
        if lots.total("1d6") > 2:
            return None
        direction = lots.pick(list(Direction))
        for _ in range(lots.total("1d20")):
            aim = aim.step(direction)
    return next((town for town in world.geography.near(aim, TOWN) if town.key not in world.written), None)
