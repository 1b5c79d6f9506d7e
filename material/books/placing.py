"""Which map a key is laid on, and how its numbers fall there."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign.models import Campaign
from campaign.rules.refusal import RefusalError
from material.books.editions import Edition
from material.rules import siting
from material.rules.books import Book
from material.rules.keys import KeyEntry
from voyages.models import Expedition, Map
from voyages.models.maps import read_numbering
from voyages.rules.chart import Chart
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.numbering import LAYOUTS, MARGIN, Match, Numbering, as_numbered, matched, read_number, usual_layout

NEW_MAP = "new"
PAIRS = (("first", "first_at"), ("second", "second_at"))  # a place in the book, and the same on the map


@dataclass
class Ground:
    """A map as it would be with the key on it."""

    chart: Chart
    map: Map | None  # None until it is made
    numbering: Numbering = field(default_factory=Numbering)
    kept: Numbering | None = None  # the numbering, if the map must remember it

    def hex_of(self, entry: KeyEntry) -> Hex | None:
        """None if it has none, or falls off the map."""
        hex = entry.hex and self.numbering.on_the_map(entry.hex)
        return hex if hex and hex in self.chart else None


@dataclass
class Placing:
    ground: Ground
    others: dict[str, Ground]  # a vault's own maps, by their notes' names
    settings: dict[str, str]  # the referee's, with Naus's proposals for the rest
    problem: str = ""
    is_guessed: bool = False  # no place is matched, so the book's numbers are taken for the map's
    is_borrowed: bool = False  # or for another book's, which the map already has

    def ground_of(self, entry: KeyEntry) -> Ground:
        return self.others.get(entry.map, self.ground)


def place(campaign: Campaign, book: Book, chosen: Mapping[str, str], before: Edition) -> Placing:
    maps = Map.objects.filter(campaign=campaign).in_bulk()
    others = {name: _own_ground(book, name, list(maps.values())) for name in book.charts}
    keyed = [entry for entry in book.entries if entry.hex and entry.map not in others]
    earlier = before.settings if before.settings.get("map") in maps else {}
    settings = {"map": Expedition.of(campaign).map_id, "map_name": book.name, **earlier.get("chosen", {}), **chosen}
    settings["map"] = earlier.get("map") or settings["map"]  # its sites stay on the map that they were laid on
    map = maps.get(settings["map"])
    placing = Placing(Ground(Expedition.of(campaign).chart, None), others, settings)
    try:
        if not map and settings["map"] != NEW_MAP:
            raise RefusalError("That map has been deleted. Choose another.")
        if map:
            placing.ground = Ground(map.chart, map)
        if keyed or not map:
            _number(placing, keyed, earlier)
    except RefusalError as refusal:
        placing.problem = str(refusal)
    return placing


def _number(placing: Placing, keyed: list[KeyEntry], earlier: Mapping[str, dict]) -> None:
    ground, settings = placing.ground, placing.settings
    numbers = [entry.hex for entry in keyed if entry.hex]
    lettered = any(entry.lettered for entry in keyed)
    old = read_numbering(earlier["numbering"]) if earlier.get("numbering") else None
    usual = old.layout if old else usual_layout(numbers, lettered)
    layouts = [settings["layout"]] if settings.get("layout") in LAYOUTS else sorted(LAYOUTS, key=usual.__ne__)
    if ground.map and "first" not in settings and not old and not any(entry.saved for entry in keyed):
        for (in_the_book, on_the_map), (entry, name) in zip(
            PAIRS, siting.known_places(keyed, ground.chart, layouts), strict=False
        ):
            settings |= {in_the_book: entry.number, on_the_map: name}
    matches = _matches(settings, keyed, ground.chart) if ground.map else []
    if matches:
        numbering = matched(matches, layouts)
    elif old and old.layout == layouts[0]:
        numbering = old
    else:
        own = (each for each in ground.chart.numberings if all(each.covers(number, lettered) for number in numbers))
        usable = next(own, None) if ground.map and not settings.get("layout") else None
        numbering = usable or as_numbered(layouts[0], min(numbers, default=Hex(1, 1)))
        placing.is_guessed = bool(ground.map)
        placing.is_borrowed = bool(usable)
    if not ground.map:
        ground.chart = siting.chart_for(settings["map_name"] or "A new map", keyed, numbering)
    reached = [*numbers, *(_corners(old) if old else ())]
    ground.numbering = replace(numbering, lettered=lettered).around(reached)
    was_kept = old in ground.chart.numberings
    rest = [each for each in ground.chart.numberings if each != old]
    if was_kept or siting.needs_keeping(ground.numbering, [number for number in numbers if max(number) < 100], rest):
        ground.kept = ground.numbering
        place = ground.chart.numberings.index(old) if was_kept else len(rest)
        ground.chart = replace(ground.chart, numberings=(*rest[:place], ground.kept, *rest[place:]))


def _corners(numbering: Numbering) -> list[Hex]:
    """Of the hexes that it was made for, so that a file with only some of them does not shrink it."""
    (left, right), (top, bottom) = numbering.firsts, numbering.seconds
    return [Hex(left + MARGIN, top + MARGIN), Hex(right - MARGIN, bottom - MARGIN)]


def _matches(settings: Mapping[str, str], keyed: list[KeyEntry], chart: Chart) -> list[Match]:
    by_name = {entry.name.casefold(): entry.hex for entry in keyed}
    matches = []
    for in_the_book, on_the_map in PAIRS:
        theirs, ours = settings.get(in_the_book, ""), settings.get(on_the_map, "")
        if not (theirs or ours):
            continue
        if not (theirs and ours):
            raise RefusalError(f"Say where “{theirs or ours}” is {'on the map' if theirs else 'in the book'} too.")
        number = by_name.get(theirs.casefold()) or read_number(theirs.split()[0]) or read_number(theirs)
        if not number:
            raise RefusalError(f"The book has no entry called “{theirs}”. Give its name or its hex's number.")
        matches.append((number, locate(replace(chart, numberings=()), ours)[0]))
    return matches


def _own_ground(book: Book, note: str, maps: list[Map]) -> Ground:
    """The campaign's map with that land; or with that name and some of those sites; or else the vault's own."""
    chart = book.charts[note]
    sites = {(entry.hex, entry.name) for entry in book.entries if entry.map == note}

    def likeness(map: Map) -> tuple[bool, int, bool]:
        is_alike = (map.left, map.top, map.chart.rows) == (chart.left, chart.top, chart.rows)
        shared = sum((site.hex, site.name) in sites for site in map.chart.sites)
        return is_alike or (map.name == chart.name and shared > 0), shared, map.name == chart.name

    map = max(maps, key=likeness)
    if not likeness(map)[0]:
        return Ground(chart, None)
    numberings = dict.fromkeys([*map.chart.numberings, *chart.numberings])
    return Ground(replace(map.chart, numberings=tuple(numberings)), map)
