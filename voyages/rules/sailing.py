"""A day's sail."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules.dice import Modifier, named, net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, signed
from voyages.rules.chart import Chart
from voyages.rules.hexes import Direction, Hex
from voyages.rules.routes import hold_heading, hug_coast, plot, river_at
from voyages.rules.wind import Wind

STARTING_DAYS = 4  # of food and water


@dataclass(frozen=True)
class Orders:
    """A goal, a heading, or up or down a river."""

    goal: Hex | None = None
    heading: Direction | None = None
    oars: bool = False
    coasting: bool = False
    river: str = ""  # "up" or "down"


@dataclass(frozen=True)
class Passage:
    track: tuple[Hex, ...]  # without the start
    heading: Direction
    speed: tuple[Modifier, ...]
    ahead: tuple[Hex, ...] = ()  # what is left of the way to a goal

    @property
    def cut_short(self) -> bool:
        return len(self.track) < net(self.speed)


def days_speed(speed: int, heading: Direction, wind: Wind, oars: bool) -> tuple[Modifier, ...]:
    """What makes up the day's hexes. Oars ignore the wind."""
    side = "astern" if wind.toward == heading else "on the quarter"
    return named(("Ship's speed", speed), (f"{wind.strength} {side}", 0 if oars else wind.bonus(heading)))


@dataclass(frozen=True)
class Rig:
    """How a fleet answers wind, oar and current. A game may have its own."""

    def day(self, speed: int, heading: Direction, wind: Wind, oars: bool) -> tuple[Modifier, ...]:
        return days_speed(speed, heading, wind, oars)

    def explain(self, speed: int, heading: Direction, wind: Wind, oars: bool) -> str:
        """What makes up the day, in words."""
        hexes = counted(speed, "hex", "hexes")
        if oars:
            return f"{hexes} under oars"
        bonus = wind.bonus(heading)
        return f"{hexes}, {signed(bonus)} for the wind" if bonus else hexes

    def rows(self, heading: Direction, wind: Wind, oars: bool) -> bool:
        return oars

    def left_over(self, heading: Direction, wind: Wind, oars: bool) -> int:
        """Miles that count toward tomorrow."""
        return 0

    def carrying(self, miles: int) -> "Rig":
        """The same fleet, with those miles left over from yesterday."""
        return self

    def river(self, speed: int, up: bool) -> int:
        return speed


PLAIN_RIG = Rig()


def row_river(chart: Chart, start: Hex, up: bool, speed: int) -> Passage:
    """The wind is no help between banks."""
    way = river_at(chart, start)
    ahead = (way[way.index(start) + 1 :] if up else way[: way.index(start)][::-1]) if start in way else ()
    if not ahead:
        raise RefusalError(f"No river leads {'up' if up else 'down'} from here. Set another course.")
    return Passage(ahead[:speed], start.bearing(ahead[:speed][-1]), named(("Speed on a river", speed)), ahead[speed:])


def drift(
    chart: Chart, start: Hex, heading: Direction, speed: int, wind: Wind, oars: bool, rig: Rig = PLAIN_RIG
) -> Passage:
    """A lost ship's day, on whatever heading fate gave her. She stops at land, perhaps at once."""
    parts = rig.day(speed, heading, wind, oars)
    return Passage(tuple(hold_heading(chart, start, heading, net(parts))), heading, parts)


def sail_a_day(
    chart: Chart, start: Hex, orders: Orders, speed: int, wind: Wind, river_speed: int = 0, rig: Rig = PLAIN_RIG
) -> Passage:
    if orders.river:
        if not river_speed:
            raise RefusalError("The fleet has a ship that cannot go on rivers.")
        return row_river(chart, start, orders.river == "up", rig.river(river_speed, orders.river == "up"))
    if chart.is_land(start):
        raise RefusalError("The ship is on a river. Go down to the sea first.")
    if orders.heading:
        parts = rig.day(speed, orders.heading, wind, orders.oars)
        track = hold_heading(chart, start, orders.heading, net(parts))
        if not track:
            what = "land" if start.step(orders.heading) in chart else "the edge of the map"
            raise RefusalError(f"To the {orders.heading.words} lies {what}. Set another course.")
        return Passage(tuple(track), orders.heading, parts)
    if not orders.goal:
        raise RefusalError("Set a course first: a destination or a heading.")
    route = (hug_coast if orders.coasting else plot)(chart, start, orders.goal)
    if not route:
        raise RefusalError("There is no way there by sea." if route is None else "The ship is there already.")
    return follow(start, route, speed, wind, orders.oars, rig)


def follow(start: Hex, route: Sequence[Hex], speed: int, wind: Wind, oars: bool, rig: Rig) -> Passage:
    """A day along a route, which is given without its start."""
    # A route bends, so the wind is judged against the straight line of a windless day's sail along it.
    heading = start.bearing(route[:speed][-1])
    parts = rig.day(speed, heading, wind, oars)
    hexes = max(net(parts), 1)
    return Passage(tuple(route[:hexes]), heading, parts, tuple(route[hexes:]))


def rations_in(stores: int | None, mouths: int) -> int:
    """None is the starting stores, untouched."""
    return STARTING_DAYS * mouths if stores is None else stores
