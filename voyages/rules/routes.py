"""Ways by sea. No route crosses land or leaves the map."""

import heapq
from functools import lru_cache

from voyages.rules.chart import Chart, Terrain
from voyages.rules.discovery import landmarked
from voyages.rules.hexes import Direction, Hex, connected

Lanes = dict[Hex, tuple[Hex, ...]]

BLIND_HEX = 6  # how many hexes in sight of land a coasting pilot would sail to avoid one out of it
TOIL = {Terrain.PLAIN: 2, Terrain.LAKE: 4, Terrain.MOUNTAIN: 6}  # and 3 for any other land


def anchorages(chart: Chart, hex: Hex) -> frozenset[Hex]:
    """Where a ship lies to reach a hex: in it, anywhere off the island that it names, or at its nearest shore."""
    if chart.sailable(hex):
        return frozenset({hex})
    if hex not in chart:
        return frozenset()
    if any(site.kind == "island" for site in chart.sites_at(hex)):
        island = connected(hex, _land(chart))
        return frozenset(near for land in island for near in land.neighbours() if chart.sailable(near))
    shore = _nearest_shore(chart, hex)
    return frozenset(near for near in shore if hex.crow_flight(near) == min(map(hex.crow_flight, shore)))


def plot(chart: Chart, start: Hex, goal: Hex) -> list[Hex] | None:
    """The shortest route to an anchorage of the goal, without the start. None if there is no way by sea."""
    lanes, ends = _lanes(chart), anchorages(chart, goal)
    if start not in lanes:
        return None
    sailed, front = {start: 0}, [start]
    while front and ends.isdisjoint(front):
        behind, front = front, []
        steps = sailed[behind[0]] + 1
        for hex in behind:
            for near in lanes[hex]:
                if near not in sailed:
                    sailed[near] = steps
                    front.append(near)
    if not front:
        return None
    route = [min((hex for hex in front if hex in ends), key=start.crow_flight)]
    while steps := sailed[route[-1]]:
        route.append(min((near for near in lanes[route[-1]] if sailed.get(near) == steps - 1), key=start.crow_flight))
    return _straightened(route[::-1], lanes)


def hug_coast(chart: Chart, start: Hex, goal: Hex) -> list[Hex] | None:
    """As `plot`, but going far out of the way to keep a landmark in sight."""
    lanes, ends, safe = _lanes(chart), anchorages(chart, goal), landmarked(chart)
    came: dict[Hex, Hex] = {}
    waiting = [(0, start, start)] if start in lanes else []
    while waiting:
        cost, hex, before = heapq.heappop(waiting)
        if hex in came:
            continue
        came[hex] = before
        if hex in ends:
            route = [hex]
            while route[-1] != start:
                route.append(came[route[-1]])
            return route[-2::-1]
        for near in lanes[hex]:
            if near not in came:
                heapq.heappush(waiting, (cost + (1 if near in safe else BLIND_HEX), near, hex))
    return None


def river_at(chart: Chart, hex: Hex) -> tuple[Hex, ...]:
    """The way from the sea to the source of a river that a ship here is on, or lies at the mouth of."""
    ways = []
    for river in chart.rivers:
        inland = tuple(each for each in reversed(river.hexes) if not chart.sailable(each))
        sea = [near for near in inland[0].neighbours() if chart.sailable(near)] if inland else []
        if sea and (hex in inland or hex in sea):
            mouth = hex if hex in sea else next((near for near in sea if near in river.hexes), sea[0])
            ways.append((mouth, *inland))
    way = max(ways, key=len, default=())
    whole = [place for place in range(1, len(way)) if way[place - 1].distance(way[place]) != 1]
    return way[: whole[0]] if whole else way


def hold_heading(chart: Chart, start: Hex, direction: Direction, hexes: int) -> list[Hex]:
    """Up to so many hexes on one heading, without the start, stopping short of land and of the map's edge."""
    route = [start]
    while len(route) <= hexes and chart.sailable(ahead := route[-1].step(direction)):
        route.append(ahead)
    return route[1:]


def _nearest_shore(chart: Chart, start: Hex) -> set[Hex]:
    """The sailable hexes that are the least toil away on foot: Sparta's shore is down its valley, not over Taygetos."""
    seen, waiting = {start}, [(0, start)]
    shore: set[Hex] = set()
    least = 0
    while waiting and (not shore or waiting[0][0] == least):
        least, hex = heapq.heappop(waiting)
        for near in hex.neighbours():
            if chart.sailable(near):
                shore.add(near)
            elif near not in seen and (terrain := chart.terrain(near)):
                seen.add(near)
                heapq.heappush(waiting, (least + TOIL.get(terrain, 3), near))
    return shore


def _straightened(route: list[Hex], lanes: Lanes) -> list[Hex]:
    """A shortest route pulled taut, so that it runs straight from headland to headland. Without its start."""
    taut = route[:1]
    while len(taut) < len(route):
        here, done = taut[-1], len(taut) - 1
        in_reach = (route[at] for at in range(len(route) - 1, done, -1) if here.distance(route[at]) == at - done)
        end = next(end for end in in_reach if all(hex in lanes for hex in here.line_to(end)))
        taut += here.line_to(end)
    return taut[1:]


@lru_cache(maxsize=16)
def _lanes(chart: Chart) -> Lanes:
    """Each sailable hex, with its sailable neighbours."""
    sea = {hex: hex for hex in chart.hexes() if chart.sailable(hex)}
    return {hex: tuple(sea[near] for near in hex.neighbours() if near in sea) for hex in sea}


@lru_cache(maxsize=16)
def _land(chart: Chart) -> frozenset[Hex]:
    return frozenset(filter(chart.is_land, chart.hexes()))
