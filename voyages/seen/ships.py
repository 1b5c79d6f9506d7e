"""Ships, at peace and in a sea fight."""

from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from campaign.live.reads import once_a_drawing
from campaign.seen.seat import Seat
from characters.models import Character
from voyages.models import Battle, Fleet, Ship
from voyages.models.rowers import Parting, has_named_rowers, living_rowers
from voyages.models.ships import STRANGERS
from voyages.rules import ships
from voyages.rules.stocking.rowers import Oarsman


@dataclass(frozen=True)
class SeenShip:
    uid: str
    name: str
    vessel: str
    ours: bool
    crew: int
    engines: int
    fire: int
    sinks_in: int | None
    mended_in: int | None
    under_attack: bool
    ram: bool
    value: int
    sheet: Ship | None  # None for an enemy's, unless the referee is looking
    manned: bool = True  # anyone at all is aboard, heroes too
    prize: bool = False  # an enemy's, and there for the taking
    met_as: str = ""  # an enemy's crew, if her encounter named it; the referee's


@dataclass(frozen=True)
class OwnShip:
    ship: Ship
    flagship: bool
    hands: int
    food: int
    water: int
    ransom: int

    @property
    def traits(self) -> list[str]:
        return [meaning for trait, meaning in self.ship.rules.ship_traits.items() if self.ship.has(trait)]

    @property
    def figures(self) -> list[tuple[str, str]]:
        return self.ship.rules.figures(self.ship, self.ship.river_speed)


@dataclass(frozen=True)
class SeenBattle:
    uid: str
    turn: int
    in_the_water: list[tuple[Character, str]]


def own_ships(fleet: Fleet) -> list[OwnShip]:
    prefetch_related_objects(fleet.ships, "holder__items")
    return [
        OwnShip(
            *(ship, ship == fleet.flagship, fleet.hands(ship), fleet.stores(ship, "food"), fleet.stores(ship, "water")),
            ransom=ships.ransom(ship.value, ship.holder.worth()),
        )
        for ship in fleet.ships
    ]


def afloat(seat: Seat, fleet: Fleet) -> list[SeenShip]:
    prizes = fleet.prizes
    return [
        SeenShip(
            *(ship.uid, ship.name, ship.vessel, ship.state == Ship.State.OURS, ship.crew, ship.engines, ship.fire),
            *(ship.sinks_in, ship.mended_in, ship.under_attack, ship.has("ram"), ship.value),
            sheet=ship if seat.is_referee or ship.state == Ship.State.OURS else None,
            manned=bool(fleet.aboard(ship)),
            prize=ship in prizes,
            met_as=ship.manned_by if seat.is_referee and ship.manned_by != STRANGERS else "",
        )
        for ship in (*fleet.ships, *fleet.enemies)
    ]


def battle(seat: Seat) -> SeenBattle | None:
    found = Battle.objects.filter(campaign=seat.campaign, over=False).first()
    if not found:
        return None
    heroes = Character.objects.filter(campaign=seat.campaign, uid__in=found.in_the_water, state=Character.State.ALIVE)
    return SeenBattle(found.uid, found.turn, [(hero, found.in_the_water[hero.uid]) for hero in heroes])


@dataclass(frozen=True)
class Benches:
    living: list[Oarsman]
    gone: list[Parting]


def benches(seat: Seat, fleet: Fleet) -> Benches | None:
    if not has_named_rowers(seat.campaign):
        return None
    return Benches(living_rowers(seat.campaign, fleet), list(Parting.objects.filter(campaign=seat.campaign)))


@once_a_drawing
def rowers_names(seat: Seat) -> list[str]:
    is_named = has_named_rowers(seat.campaign)
    return [each.name for each in living_rowers(seat.campaign, Fleet.of(seat.campaign))] if is_named else []


def larder(seat: Seat) -> dict[str, int]:
    """Days of food and water; or of food alone, for a party ashore."""
    fleet = Fleet.of(seat.campaign)
    if fleet.party:
        return {"food": fleet.party_days, "ashore": True}
    return {store: fleet.days_of(store) for store in ("food", "water")}
