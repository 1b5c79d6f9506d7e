"""The key of a named place: a town, a wild place or a water."""

import re
from collections.abc import Mapping
from textwrap import shorten

from campaign.rules.words import listed
from characters.rules.markets import ware_name, write_trade
from voyages.rules.stocking.geography import HAMLET, TOWN, WATER, WILD, Subject
from voyages.rules.stocking.lairs import lair_of, way_to
from voyages.rules.stocking.parts import (
    GOD,
    KNOWN,
    LAIR,
    MEANS,
    RULER,
    RUMOURS,
    SIGHT,
    TIE,
    TRADE,
    TROUBLE,
    Parts,
    part,
)
from voyages.rules.stocking.world import World

_SIGHTS = {TOWN: "sights", WILD: "wild-sights", WATER: "sea-sights"}
_TROUBLES = {TOWN: "troubles", HAMLET: "hamlet-troubles", WILD: "wild-troubles", WATER: "sea-troubles"}
_SLOTS = (SIGHT, RULER, TROUBLE, GOD, MEANS, RUMOURS, TIE)
WARES = 2  # in plenty, and as many wanted


def named_key(world: World, subject: Subject, draws: Mapping[str, int], ruler: str = "") -> Parts:
    """`draws` is how often each part has been rolled again. `ruler` is the name that its key has for them now."""
    lore, draw = world.lore_of(subject), draws.get(SIGHT, 0)
    sight = lore.sight if lore.sight and not draw else world.row(_SIGHTS[subject.sort], subject, draw)
    parts = part(SIGHT, world.fill(sight, subject, _SLOTS.index(SIGHT), draw)) | part(KNOWN, lore.known)
    if subject.sort == TOWN:
        parts |= inhabited_key(world, subject, draws, ruler)
    else:
        parts |= part(TROUBLE, trouble(world, subject, draws.get(TROUBLE, 0)))
        parts |= part(GOD, _cult(world, subject, draws.get(GOD, 0)) if lore.cult else "")
    if subject.sort != WATER and (subject.kind == "sanctuary" or world.lots(MEANS, subject.key).total("1d6") <= 2):
        parts |= means(world, subject, draws.get(MEANS, 0))
    if lair := lair_of(world, subject):
        parts |= part(LAIR, f"{lair}, hidden in hex {lair.hex}.")
    return parts


def inhabited_key(world: World, subject: Subject, draws: Mapping[str, int], ruler: str = "") -> Parts:
    """What a hamlet has as well as a town."""
    ruler = ruler or world.ruler(subject)
    return {
        **part(RULER, _ruler(world, subject, draws.get(RULER, 0), ruler)),
        **part(TROUBLE, trouble(world, subject, draws.get(TROUBLE, 0), ruler)),
        **part(GOD, _cult(world, subject, draws.get(GOD, 0), ruler)),
        **part(TRADE, write_trade(*wares(world, subject, draws.get(TRADE, 0)))),
        **_rumours(world, subject, draws.get(RUMOURS, 0)),
    }


def ruler_in(parts: Mapping[str, str]) -> str:
    found = re.match(rf"\*\*{RULER}\.\*\* (\w+),", parts.get(RULER, ""))
    return found[1] if found else ""


def _ruler(world: World, subject: Subject, draw: int, name: str) -> str:
    """One who is rolled again keeps their name, since the other parts use it."""
    if (written := world.lore_of(subject).rule) and not draw:
        return written
    # One from myth is in neither table, and most Greek women's names end in a vowel.
    is_a_woman = name in world.rows("women") or (name not in world.rows("men") and name.endswith(("a", "e", "o")))
    blank = "{woman}" if is_a_woman else "{man}"
    rows = world.rows("rulers", world.geography.traits(subject))
    alike = [row for row in rows if row.startswith(blank)] or rows
    who = world.lots(RULER, subject.key, draw).pick(alike) if draw else world.row("rulers", subject)
    who = re.sub(r"^\{(?:wo)?man\}", "{ruler}", who)
    text = f"{who} Wants {world.row('wants', subject, draw)}"
    return world.fill(text, subject, _SLOTS.index(RULER), draw, ruler=name)


def trouble(world: World, subject: Subject, draw: int = 0, ruler: str = "") -> str:
    if (written := world.lore_of(subject).trouble) and not draw:
        return written
    row = world.row(_TROUBLES[subject.sort], subject, draw)
    return world.fill(row, subject, _SLOTS.index(TROUBLE), draw, **({"ruler": ruler} if ruler else {}))


def _cult(world: World, subject: Subject, draw: int, ruler: str = "") -> str:
    lore = world.lore_of(subject)
    if lore.cult and not draw:
        return lore.cult
    rows = world.rows("cults", world.geography.traits(subject))
    its_own = [row for row in rows if row.startswith(f"{lore.god}.") and not draw]
    row = world.lots(GOD, subject.key).pick(its_own) if its_own else world.row("cults", subject, draw)
    return world.fill(row, subject, _SLOTS.index(GOD), draw, ruler=ruler or "its priest")


def wares(world: World, subject: Subject, draw: int = 0) -> tuple[list[str], list[str]]:
    """What it has in plenty, and what it wants. It may want what it could never have of its own."""
    lore, lots = world.lore_of(subject), world.lots(TRADE, subject.key, draw)
    its_plenty, its_want = ((), ()) if draw else (lore.plenty, lore.want)

    def first(names: list[str], but: list[str]) -> list[str]:
        sold = dict.fromkeys(ware_name(world.goods[name]) for name in names if name in world.goods)
        return [ware for ware in sold if ware not in but][:WARES]

    local = lots.shuffled(world.rows("wares", world.geography.traits(subject)))
    plenty = first([*its_plenty, *local], first(list(its_want), []))
    return plenty, first([*its_want, *lots.shuffled(row.result for row in world.tables["wares"].rows)], plenty)


def means(world: World, subject: Subject, draw: int) -> Parts:
    if not (world.means and "keepers" in world.tables):
        return {}
    lots = world.lots(MEANS, subject.key, draw)
    thing, spell, recipe = lots.pick(world.means)
    keeper = world.fill(lots.pick(world.rows("keepers")), subject, _SLOTS.index(MEANS), draw, ruler="a herdsman")
    return part(
        MEANS, " ".join(filter(None, [f"{thing}, for {spell}.", shorten(recipe, 200, placeholder="…"), keeper]))
    )


def tie_label(other: Subject) -> str:
    """An invented name may have a namesake, so its hex stands for it."""
    return TIE + (other.name if other.sort == TOWN else f"hex {other.hex}")


def tie(world: World, subject: Subject, other: Subject, draw: int, label: str) -> Parts:
    """This side's account of it. The other's is the same call with the two turned about."""
    ends = sorted((subject, other), key=lambda each: each.key)
    lots = world.lots(TIE, *(each.key for each in ends), draw)
    first, second = sorted(lots.shuffled(ends), key=lambda each: each.sort == TOWN)
    sides = lots.pick(world.rows("ties" if first.sort == TOWN else "leads")).split("||")
    side = sides[0] if subject == first else sides[-1]
    rulers = {"ruler": world.ruler(subject), "other_ruler": world.ruler(other)} if first.sort == TOWN else {}
    text = world.fill(side.strip(), second, _SLOTS.index(TIE), draw, place=subject.name, other=other.name, **rulers)
    return part(label, text)


def _rumours(world: World, subject: Subject, draw: int) -> Parts:
    lots, neighbours = world.lots(RUMOURS, subject.key, draw), world.neighbours(subject)
    said = []
    if lair := lair_of(world, subject):
        row = lots.pick(world.rows("lair-rumours", [lair.sort]))
        said.append(world.fill(f"{row} (T)", subject, 0, draw, lair=lair.name, way=way_to(lair, subject)))
    if news := news_from(world, lots.shuffled([*neighbours[:3], *world.neighbours(subject, WILD)[:1]])):
        said.append(f"{news} (T)")
    if tip := _tip(world, subject, lots.shuffled(neighbours)):
        said.append(f"{tip} (T)")
    if neighbours:
        said.append(world.fill(lots.pick(world.rows("tales")), subject, _SLOTS.index(RUMOURS), draw))
    if len(said) < 2:
        return part(RUMOURS, "".join(said))
    rows = (f"{number}. {words}" for number, words in enumerate(said, 1))
    return {RUMOURS: "\n".join([f"**{RUMOURS}** (d{len(said)})", *rows])}


def news_from(world: World, places: list[Subject]) -> str:
    """From the first that has any. The first sentence of a trouble is what everybody knows."""
    for place in places:
        if text := world.troubles[place.key] if place.key in world.troubles else trouble(world, place):
            return f"News from {world.geography.in_words(place)}: {re.split(r'(?<=[.!?]) ', text, maxsplit=1)[0]}"
    return ""


def _tip(world: World, subject: Subject, neighbours: list[Subject]) -> str:
    """Best of all, where what is cheap here is dear."""
    plenty = set(wares(world, subject)[0])
    wants = {town: wanted for town in neighbours if (wanted := wares(world, town)[1])}
    if not wants:
        return ""
    town = max(wants, key=lambda town: len(plenty.intersection(wants[town])))
    return f"They pay well for {listed(wants[town])} at {town}."
