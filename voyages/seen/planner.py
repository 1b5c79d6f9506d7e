"""The passage planner. A player's works from the players' chart and today's wind, and nothing else."""

from dataclasses import dataclass, replace

from campaign.models import RollTable
from campaign.play.hand import ScratchDice
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import Seat
from voyages.models import Fleet
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.planner import Outlook, Venture, outlook
from voyages.rules.routes import hug_coast, plot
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
    forecast = (today, tomorrow) if seat.is_referee else (today,)
    if not seat.is_referee and tomorrow.storm and not today.storm:  # they know that it comes, but not from where
        forecast = (today, replace(tomorrow, toward=today.toward))
    return Venture(
        fleet.speed,
        fleet.navigator,
        fleet.steers_itself,
        forecast,
        seat.is_referee,
        tables["wind-strength"],
        tables["wind-shift"],
        fleet.rules,
        fleet.rig,
    )
