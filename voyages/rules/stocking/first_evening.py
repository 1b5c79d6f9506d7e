"""How a new campaign opens: three things in sight, of which the nearest is a short adventure."""

import tomllib
from dataclasses import dataclass
from functools import cache

from campaign.rules.tables import read_data
from voyages.rules.chart import BELOW_GROUND, Chart
from voyages.rules.discovery import within
from voyages.rules.hexes import Hex
from voyages.rules.stocking.geography import TOWN, WATER, Subject, is_ground
from voyages.rules.stocking.parts import Parts, part
from voyages.rules.stocking.tables import unmarked
from voyages.rules.stocking.world import World

EVENING = "evening"  # the sort of its site
DAYS = 3  # for which a campaign is still opening
FARTHEST = 12  # hexes to look for a coast
HORIZON = 8  # hexes within which a place that lies another way is better than a nearer one


@dataclass(frozen=True)
class Sighting:
    subject: Subject
    words: str


@dataclass(frozen=True)
class Evening:
    site: Subject
    about: str
    key: Parts
    sightings: list[Sighting]


@cache
def written_evening(game: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(read_data("voyages", game, "first-evening.toml"))


def first_evening(world: World, game: str, start: Hex) -> Evening | None:
    """None on a map with no empty coast near the start."""
    written, shore = written_evening(game), _nearest_shore(world.chart, start)
    if not shore:
        return None
    site = Subject(written["site"]["name"], shore, EVENING, "landmark")
    others = _others_in_sight(world, start, site)
    town = next((each.name for each in others if each.sort == TOWN), "the next town")

    def filled(text: str, subject: Subject = site) -> str:
        way = start.bearing(subject.hex).words
        return world.fill(unmarked(text), site, 0, town=town, place=subject.name, way=way)

    key: Parts = {}
    for label, text in written["key"].items():
        key |= part(label, filled(text))
    sights = written["sightings"]
    unused = dict(sights)  # two towns are not sighted in the same words
    sightings = [
        Sighting(each, filled(unused.pop(_looks_like(each), sights["land"]), each)) for each in (site, *others)
    ]
    return Evening(site, filled(written["site"]["about"]), key, sightings)


def _looks_like(subject: Subject) -> str:
    return subject.kind if subject.kind in ("peak", "island") else subject.sort


def _nearest_shore(chart: Chart, start: Hex) -> Hex | None:
    def is_an_empty_shore(hex: Hex) -> bool:
        return is_ground(chart, hex) and not chart.sites_at(hex) and any(map(chart.sailable, hex.neighbours()))

    return min(
        filter(is_an_empty_shore, within(start, FARTHEST)), key=lambda hex: (start.distance(hex), hex), default=None
    )


def _others_in_sight(world: World, start: Hex, site: Subject) -> list[Subject]:
    """The nearest town by the sea, and then somewhere that lies another way, so that there is a choice."""
    geography = world.geography
    places = [each for each in geography.named if each.sort != WATER and each.kind not in BELOW_GROUND]
    places.sort(key=lambda each: (start.distance(each.hex), each.rank, each.key))
    places = [each for each in places if each.hex != start]
    towns = [each for each in places if each.sort == TOWN and geography.is_by_the_sea(each.hex)][:1]
    taken = [site, *towns]
    rest = [each for each in places if all(each.hex != other.hex for other in taken)]
    ways = {start.bearing(each.hex) for each in taken}

    def is_no_choice(place: Subject) -> bool:
        return start.bearing(place.hex) in ways or start.distance(place.hex) > HORIZON

    return [*towns, *sorted(rest, key=is_no_choice)[: 2 - len(towns)]]
