"""The ship and her course, as a seat may know them."""

from dataclasses import dataclass
from math import ceil

from campaign.models import RollTable
from campaign.rules import tables
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import Seat
from characters.models.company import headcount
from voyages.models import Encounter, Expedition, Ship, Weather
from voyages.rules import sailing
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.rules.wind import Wind


@dataclass(frozen=True)
class Today:
    """Today's wind, without how long it will last."""

    words: str
    blows: bool
    degrees: int
    storm: bool


@dataclass(frozen=True)
class Voyage:
    chart: Chart
    chart_version: str
    ship: Ship
    at: Hex
    orders: sailing.Orders
    goal_name: str
    passage: sailing.Passage | None  # what today's sail would be
    hindrance: str  # why there is none
    wind: Today
    storm_coming: bool
    tomorrow: Wind | None  # the referee's
    aboard: int
    hands: int

    @property
    def where(self) -> str:
        return self.chart.describe(self.at)

    @property
    def food_days(self) -> int:
        return sailing.days_of(self.ship.food, self.aboard)

    @property
    def water_days(self) -> int:
        return sailing.days_of(self.ship.water, self.aboard)

    @property
    def hexes_to_go(self) -> int:
        return len(self.passage.track) + len(self.passage.ahead) if self.passage else 0

    @property
    def days_to_go(self) -> int:
        """With no help from the wind after today."""
        return 1 + ceil(len(self.passage.ahead) / self.ship.speed) if self.passage else 0


@dataclass(frozen=True)
class SeenEncounter:
    uid: str
    day: int
    result: str
    rows: tuple[tables.Row, ...]


def voyage(seat: Seat) -> Voyage:
    expedition, company, day = Expedition.of(seat.campaign), headcount(seat.campaign), seat.game.day
    ship, at = expedition.ship, expedition.position if seat.is_referee else expedition.believed
    today, tomorrow = (
        w.wind for w in Weather.objects.filter(campaign=seat.campaign, day__in=(day, day + 1)).order_by("day")
    )
    passage, hindrance = None, ""
    try:
        passage = sailing.sail_a_day(expedition.chart, at, expedition.orders, ship.speed, today)
    except RefusalError as refusal:
        hindrance = str(refusal)
    return Voyage(
        chart=expedition.chart,
        chart_version=f"{expedition.map_id}-{expedition.map.version}",
        ship=ship,
        at=at,
        orders=expedition.orders,
        goal_name=expedition.goal_name,
        passage=passage,
        hindrance=hindrance,
        wind=Today(str(today), today.blows, today.toward.degrees, today.storm),
        storm_coming=tomorrow.storm and not today.storm,
        tomorrow=tomorrow if seat.is_referee else None,
        aboard=ship.rowers + company.heroes + company.captives,
        hands=ship.rowers + company.heroes,
    )


def waiting_encounters(seat: Seat) -> list[SeenEncounter]:
    waiting = Encounter.objects.filter(campaign=seat.campaign, state=Encounter.State.WAITING).order_by("-pk")
    found = list(waiting[:5]) if seat.is_referee else []
    used = RollTable.objects.filter(campaign=seat.campaign, key__in={each.table for each in found})
    rows = {table.key: table.as_table().rows for table in used.prefetch_related("rows")}
    return [SeenEncounter(each.uid, each.day, each.result, rows[each.table]) for each in found]
