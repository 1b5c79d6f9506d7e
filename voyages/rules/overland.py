"""Going by land: the way, what it costs, and what keeps a party on it."""

import heapq
from collections.abc import Callable, Sequence
from fractions import Fraction

from campaign.rules.dice import Dice
from campaign.rules.house_rules import HouseRule
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import Table
from voyages.rules.chart import TOWNS, Chart, Terrain
from voyages.rules.discovery import MOUNTAINS_SEEN_FROM, within
from voyages.rules.hexes import Direction, Hex

PACES = {"walk": "On foot", "cart": "By cart", "ride": "Riding", "spur": "Riding to death"}
RIDING = ("ride", "spur")
INCLEMENT = (Terrain.FOREST, Terrain.MARSH, Terrain.MOUNTAIN)
BEWILDERING = (Terrain.DESERT, Terrain.MARSH)
HEX = 480  # the toil of one easy hex: a day's speed in hexes is that much toil for each minute of eight hours
HANDFUL = 100  # the most dice in one roll
FARTHEST = 60  # hexes on one heading, more than any pace covers

# Given a chart, a start, the way ahead and the toil already spent on it: the hexes covered, and the toil left over.
Stride = Callable[[Chart, Hex, Sequence[Hex], int], tuple[Sequence[Hex], int]]
Going = Callable[[Terrain | None, bool], Fraction]
_HALF, _WHOLE = Fraction(1, 2), Fraction(1)

REMOUNTS = HouseRule(
    "remounts",
    "Do spare horses speed a party that rides?",
    {"no": "No", "yes": "Yes: twice the speed with two each, 2½ times with three, and thrice with four"},
    topic="overland",
    needs="afoot",
)


def days_speed(speeds: Table, pace: str) -> int:
    row = next((row for row in speeds.rows if pace in row.traits), None)
    if not row:
        raise RefusalError(f"The table “{speeds.name}” has no row with the trait “{pace}”.")
    return max(row.traits.get("hexes", 0), 0)


def walkable(chart: Chart, hex: Hex) -> bool:
    return chart.is_land(hex) and chart.terrain(hex) is not Terrain.LAKE


def shores(chart: Chart, at: Hex) -> list[Hex]:
    """Where a ship in this hex can land a party."""
    here = [at] if chart.terrain(at) is Terrain.ISLAND or walkable(chart, at) else []
    return here + [near for near in at.neighbours() if walkable(chart, near) and chart.sailable(at)]


def going(terrain: Terrain | None, road: bool) -> Fraction:
    """The share of its speed that a party keeps. Inclement terrain halves it, except by road."""
    return _HALF if terrain in INCLEMENT and not road else _WHOLE


def remounts(people: int, mounts: int) -> Fraction:
    """What spare mounts multiply speed by."""
    return {0: _WHOLE, 1: _WHOLE, 2: Fraction(2), 3: Fraction(5, 2)}.get(mounts // max(people, 1), Fraction(3))


def toil(chart: Chart, start: Hex, end: Hex, going: Going = going) -> int:
    share = going(chart.terrain(end), (start, end) in chart.road_steps)
    return HEX * share.denominator // share.numerator


def stride(effort: int, carries: bool, going: Going = going) -> Stride:
    """As far as the effort goes. What is left of it is lost, unless it `carries` over."""

    def go(chart: Chart, start: Hex, way: Sequence[Hex], spent: int) -> tuple[Sequence[Hex], int]:
        left, track = effort + spent * carries, [start]
        for hex in way:
            if (cost := toil(chart, track[-1], hex, going)) > left:
                return track[1:], left * carries
            left -= cost
            track.append(hex)
        return track[1:], 0

    return go


def straight_on(chart: Chart, start: Hex, direction: Direction) -> list[Hex]:
    """Without the start, until there is water or no more map."""
    way = [start]
    while walkable(chart, start) and len(way) <= FARTHEST and walkable(chart, ahead := way[-1].step(direction)):
        way.append(ahead)
    return way[1:]


def find_way(chart: Chart, start: Hex, goal: Hex) -> list[Hex] | None:
    """The least toil to the goal, or to its shore if it is water; without the start. None if there is no way."""
    reach = 0 if walkable(chart, goal) else 1
    came: dict[Hex, Hex] = {}
    waiting = [(0.0, 0, start, start)]
    while waiting:
        _, cost, hex, before = heapq.heappop(waiting)
        if hex in came:
            continue
        came[hex] = before
        if hex.distance(goal) <= reach:
            way = [hex]
            while way[-1] != start:
                way.append(came[way[-1]])
            return way[-2::-1]
        for near in hex.neighbours() if walkable(chart, hex) else ():
            if near not in came and walkable(chart, near):
                # Of equal ways, keep to a road, and then to the straightest.
                total = cost + toil(chart, hex, near) + 2 * ((hex, near) not in chart.road_steps)
                guess = (near.distance(goal) - reach) * HEX + near.crow_flight(goal) / 100
                heapq.heappush(waiting, (total + guess, total, near, hex))
    return None


def way_ahead(chart: Chart, start: Hex, goal: Hex | None, heading: Direction | None) -> list[Hex]:
    if heading:
        if not (way := straight_on(chart, start, heading)):
            what = "water" if start.step(heading) in chart else "the edge of the map"
            raise RefusalError(f"To the {heading.words} lies {what}. Choose another way.")
        return way
    if not goal:
        raise RefusalError("Say where the party goes: a destination or a heading.")
    if not (found := find_way(chart, start, goal)):
        raise RefusalError("There is no way there by land." if found is None else "The party is there already.")
    return found


def landmark_in_sight(chart: Chart, at: Hex, murk: bool = False) -> bool:
    """A mountain, a hill, a road, a town or the sea. Thick woods hide all that is not in the hex itself."""

    def marked(hex: Hex) -> bool:
        high = chart.terrain(hex) in (Terrain.HILLS, Terrain.MOUNTAIN)
        town = any(site.kind in TOWNS for site in chart.obvious_at(hex))
        return high or town or hex in chart.road_hexes or chart.sailable(hex)

    if chart.terrain(at) is Terrain.FOREST:
        return marked(at)
    far = () if murk else within(at, MOUNTAINS_SEEN_FROM)
    return any(map(marked, within(at, 1))) or any(chart.terrain(hex) is Terrain.MOUNTAIN for hex in far)


def chances_of_straying(terrain: Terrain | None, landmark: bool, bewildering: Sequence[Terrain] = BEWILDERING) -> int:
    """In six, for one day."""
    return 0 if landmark else 3 if terrain in bewildering else 2


def horses_dying(dice: Dice, horses: int) -> int:
    """In a day of being ridden to death: 2 in 6 for each."""
    return sum(face <= 2 for face in roll_for_each(dice, "Do the horses last?", horses, 6))


def roll_for_each(dice: Dice, label: str, count: int, sides: int) -> list[int]:
    """A die each for a crowd, a handful at a time, so that whoever types them is asked as seldom as may be."""
    handfuls = (min(HANDFUL, count - done) for done in range(0, count, HANDFUL))
    return [face for handful in handfuls for face in dice.roll(label, f"{handful}d{sides}").faces]
