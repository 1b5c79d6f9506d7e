"""The fleet and its course, as a seat may know them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from campaign.live.reads import once_a_drawing
from campaign.registry import Due
from campaign.rules.dice import net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from campaign.seen.seat import Seat
from voyages.models import Battle, Fleet, Leg, Ship, Weather
from voyages.rules import discovery, overland, sailing
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.rules.routes import river_at
from voyages.rules.wind import Wind
from voyages.seen.party import SeenParty, see_party

OFF = 2  # hexes


@dataclass(frozen=True)
class Today:
    """Today's wind, without how long it will last."""

    words: str
    blows: bool
    degrees: int
    storm: bool


@dataclass(frozen=True)
class Astray:
    """The referee's view of a lost ship or party."""

    believed: Hex
    told: bool
    landmark: bool
    who: str = "ship"


@dataclass(frozen=True)
class Voyage:
    name: str
    chart: Chart | None  # None for players who know that they are lost
    at: Hex | None  # None too if the ship is lost, though the party ashore is not
    ship: Ship  # the flagship
    afloat: bool
    speed: int
    rowers: int
    orders: sailing.Orders
    goal_name: str
    passage: sailing.Passage | None  # what today's sail would be
    hindrance: str  # why there is none
    wind: Today
    storm_coming: bool
    beached: bool
    food_days: int
    water_days: int
    short_handed: list[Ship]
    in_battle: bool
    party: SeenParty | None
    # The referee's.
    tomorrow: Wind | None
    astray: Astray | None  # the first of `strays`
    strays: Sequence[Astray] = ()
    # Everyone's.
    berth: str = ""  # where she lies; blank if this seat knows that she is lost
    todays_speed: str = ""  # what makes up `passage`, in words

    @property
    def where(self) -> str:
        if not self.afloat:
            return "is no more"
        if self.party and self.party.portaging:
            return "is being carried overland"
        if not self.berth:
            return "is lost"
        if not self.beached:
            return f"lies {self.berth}"
        ashore = re.sub(r"^(?:in open sea|off the coast)", "on the shore", self.berth)
        return f"lies beached {re.sub(r'^off ', 'near ', ashore)}"

    @property
    def chart_version(self) -> str:
        return self.chart.digest if self.chart else ""

    @property
    def can_sail(self) -> bool:
        lost = any(each.who == "ship" for each in self.strays)
        return self.afloat and bool(self.passage or (lost and (self.orders.goal or self.orders.heading)))

    @property
    def by_the_shore(self) -> bool:
        return bool(self.chart and self.at and (self.chart.is_coast(self.at) or self.chart.is_land(self.at)))

    @property
    def on_a_river(self) -> bool:
        return bool(self.chart and self.at and river_at(self.chart, self.at))

    @property
    def hexes_to_go(self) -> int:
        return len(self.passage.track) + len(self.passage.ahead) if self.passage else 0

    @property
    def days_to_go(self) -> int:
        """With no help from the wind after today."""
        return 1 + ceil(len(self.passage.ahead) / self.speed) if self.passage else 0


def chart_for(seat: Seat, fleet: Fleet) -> tuple[Chart | None, Hex | None]:
    """The map that this seat may look at, and where it shows the ship."""
    expedition = fleet.expedition
    if seat.is_referee:
        return expedition.chart, expedition.position
    if expedition.mapless:
        return None, None
    return expedition.known, None if expedition.knows_it else expedition.believed


def winds(seat: Seat) -> list[Wind]:
    """Today's and tomorrow's, secrets and all."""
    day = seat.game.day
    return [
        each.wind for each in Weather.objects.filter(campaign=seat.campaign, day__in=(day, day + 1)).order_by("day")
    ]


@once_a_drawing
def voyage(seat: Seat) -> Voyage:
    fleet, (today, tomorrow) = Fleet.of(seat.campaign), winds(seat)
    expedition, (chart, at) = fleet.expedition, chart_for(seat, fleet)
    strays = _strays(fleet) if seat.is_referee else []
    passage, hindrance = None, ""
    if chart and at and fleet.ships and not (seat.is_referee and expedition.lost):
        try:
            passage = sailing.sail_a_day(
                discovery.hopeful(chart), at, expedition.orders, fleet.speed, today, fleet.river_speed, fleet.rig
            )
        except RefusalError as refusal:
            hindrance = str(refusal)
    return Voyage(
        name=str(fleet),
        chart=chart,
        at=at,
        berth=_berth(fleet, chart, at),
        ship=fleet.flagship,
        afloat=bool(fleet.ships),
        speed=fleet.speed,
        rowers=sum(ship.rowers for ship in fleet.ships),
        orders=expedition.orders,
        goal_name=expedition.goal_name,
        passage=passage,
        todays_speed=_explain(fleet, passage, today) if passage else "",
        hindrance=hindrance,
        wind=Today(str(today), today.blows, today.toward.degrees, today.storm),
        storm_coming=tomorrow.storm and not today.storm,
        beached=expedition.beached,
        food_days=fleet.days_of("food"),
        water_days=fleet.days_of("water"),
        short_handed=[
            ship
            for ship in fleet.ships
            if fleet.hands(ship) < ship.fewest_hands and not (fleet.party and expedition.beached)
        ],
        in_battle=Battle.objects.filter(campaign=seat.campaign, over=False).exists(),
        party=see_party(seat, fleet, chart),
        tomorrow=tomorrow if seat.is_referee else None,
        astray=next(iter(strays), None),
        strays=strays,
    )


def _berth(fleet: Fleet, chart: Chart | None, at: Hex | None) -> str:
    """A party that has lost its own way still knows where it left the ship."""
    expedition = fleet.expedition
    if at and 0 < expedition.way_off(at) <= OFF and (sites := expedition.known.sites_at(Hex(*expedition.reached))):
        return f"off {sites[0].name}"  # though a greater place may be as near
    if chart and at:
        return chart.describe(at, known=expedition.known)
    return "" if expedition.knows_it else expedition.known.describe(expedition.believed)


def _strays(fleet: Fleet) -> list[Astray]:
    expedition, party = fleet.expedition, fleet.party
    strays = []
    if expedition.lost:
        landmark = expedition.position in discovery.landmarked(expedition.chart)
        strays.append(Astray(expedition.believed, expedition.knows_it, landmark))
    if party and party.lost:
        landmark = overland.landmark_in_sight(expedition.chart, party.position)
        strays.append(Astray(party.believed, party.knows_it, landmark, "party"))
    return strays


def _explain(fleet: Fleet, passage: sailing.Passage, wind: Wind) -> str:
    if fleet.expedition.river:
        return counted(net(passage.speed), "hex", "hexes")
    return fleet.rig.explain(fleet.speed, passage.heading, wind, fleet.expedition.oars)


def has_true_course(seat: Seat) -> bool:
    """Whether the referee has one to reveal."""
    legs = Leg.objects.filter(campaign=seat.campaign, astray=True, expedition__lost=False)
    return seat.is_referee and legs.exclude(expedition__party__lost=True).exists()


def coming_due(seat: Seat) -> list[Due]:
    fleet = Fleet.of(seat.campaign)
    return [
        Due(seat.game.day + fleet.days_of(store), f"The {store} runs out", "ships")
        for store in ("food", "water")
        if fleet.ships and (fleet.mouths or not fleet.party)
    ]
