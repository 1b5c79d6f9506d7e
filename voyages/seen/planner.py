"""The passage planner. A player's works from the players' chart and today's wind, and nothing else."""

from dataclasses import dataclass, replace

from campaign.models import RollTable
from campaign.play.hand import ScratchDice
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import Table
from campaign.seen.seat import Seat
from voyages.models import Fleet, Ship
from voyages.rules import perils
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.planner import Craft, Outlook, Venture, outlook
from voyages.rules.routes import hug_coast, plot
from voyages.rules.wind import Wind, wind_of
from voyages.seen.voyage import chart_for, winds


@dataclass(frozen=True)
class Way:
    name: str
    coasting: bool
    route: list[Hex]
    outlook: Outlook
    uncharted: int
    rations: int
    days_short: int


def ways(seat: Seat, place: str) -> tuple[str, list[Way]]:
    """The destination's name, and the direct way there with the coasting one if it differs."""
    fleet = Fleet.of(seat.campaign)
    chart, at = chart_for(seat, fleet)
    if not (chart and at and fleet.ships):
        raise RefusalError("A passage is planned from a ship that knows where she is.")
    goal, name = locate(hopeful(chart), place)
    direct = plot(hopeful(chart), at, goal)
    if not direct:
        raise RefusalError(
            f"No sea route leads from here to {name}." if direct is None else f"The ship is at {name} already."
        )
    venture, found = _venture(seat, fleet), []
    routes = {"The direct way": direct, "By the coast": hug_coast(hopeful(chart), at, goal) or direct}
    for title, route in list(routes.items())[: 1 + (routes["By the coast"] != direct)]:
        likely = outlook(ScratchDice(), hopeful(chart), [at, *route], venture)
        short = max(likely.most_days - min(fleet.days_of("food"), fleet.days_of("water")), 0)
        uncharted = sum(hex not in chart for hex in route)
        found.append(
            Way(title, route is not direct, [at, *route], likely, uncharted, likely.most_days * fleet.mouths, short)
        )
    return name, found


def _venture(seat: Seat, fleet: Fleet) -> Venture:
    stored = RollTable.objects.filter(campaign=seat.campaign, key__startswith="wind-").prefetch_related("rows")
    tables = {table.key: table.as_table() for table in stored}
    today, tomorrow = winds(seat)
    strengths, warned = tables["wind-strength"], tomorrow.storm and not today.storm
    return Venture(
        fleet.speed,
        fleet.navigator,
        fleet.steers_itself,
        (today, tomorrow) if seat.is_referee else _as_players_know_it(today, warned, strengths),
        seat.is_referee,
        strengths,
        tables["wind-shift"],
        fleet.rules,
        fleet.rig,
        ships=tuple(_craft(fleet, ship) for ship in fleet.ships),
        oars=fleet.expedition.oars,
        miles_over=fleet.expedition.miles_over,
        capsized=seat.game.ruled(perils.CAPSIZED),
        fair_tomorrow=not (today.storm or warned),
    )


def _as_players_know_it(today: Wind, warned: bool, strengths: Table) -> tuple[Wind, ...]:
    """A warning says that a storm comes, but not which, from where, or for how long."""
    today = replace(today, days_left=1)
    if not warned:
        return (today,)
    storms = (wind_of(row, today.toward) for row in strengths.rows if "storm" in row.traits)
    return today, next(storms, Wind("Storm", today.toward, storm=True))


def _craft(fleet: Fleet, ship: Ship) -> Craft:
    numbers = ship.hp, ship.max_hp, ship.speed, ship.sail_miles, ship.oar_miles
    return Craft(ship.name, *numbers, steers=ship.has("steers"), manned=bool(fleet.aboard(ship)))
