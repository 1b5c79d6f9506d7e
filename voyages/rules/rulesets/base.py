"""The Aegean's rules for ships and marches. Another game overrides what it does differently."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from campaign.rules.dice import ACTOR, Check, Dice
from campaign.rules.tables import Table
from characters.rules.armour import Harness
from characters.rules.money import GOLD, SILVER
from characters.rules.rulesets.base import Load
from characters.rules.saves import Save
from voyages.rules import encounters, naval, overland, perils, ships
from voyages.rules.chart import Terrain
from voyages.rules.perils import Risk
from voyages.rules.sailing import Rig


class Rigged(Protocol):
    speed: int
    sail_miles: int
    oar_miles: int


class Afloat(Rigged, Protocol):
    hp: int
    max_hp: int


class Built(Rigged, Protocol):
    hd: int
    least_hull: int
    most_hull: int
    ac: int

    def has(self, trait: str) -> bool: ...


class Hull(Built, Afloat, Protocol):
    """A ship, with all that her type gave her."""


class FirstShip(NamedTuple):
    name: str
    vessel: str
    rowers: int
    marines: int = 0


class Column(NamedTuple):
    """A party on the march."""

    pace: str
    heads: int
    mounts: Sequence[tuple[int, int]]  # for each kind, how many, and its miles a day if it says
    loads: Sequence[Load]
    remounts: bool  # by house rule


class VoyageRules:
    map = "aegean"
    first_ship = FirstShip("The Sea Wolf", "Naus", 8)
    opening = "The storm has blown itself out. {ship} lies in unknown waters."
    ship_traits: Mapping[str, str] = ships.TRAITS
    vessel_numbers: tuple[str, ...] = ("hd", "speed")  # the fields of a vessel that only some games use
    beaches_any = True
    # These five are stand-ins, in every game.
    engine_price = 5 * GOLD
    engine_damage = "2d6"
    shipwright_wage = SILVER  # a day
    mended_by_crew = 1  # HP a day, beached
    mended_by_shipwright = 3
    breach: int | None = naval.BREACH
    hand_damage = ""  # to a hull
    capsized = ""  # what a ship that is not righted does; blank if a house rule says
    swims_at_once = True
    paces: Mapping[str, str] = overland.PACES
    rough_going = "half that through rough country with no road"
    carries_miles = False  # from one day's march to the next

    def price_new(self, value: int) -> int:
        return ships.price_new(value)

    def roll_hull(self, dice: Dice, vessel: Built, label: str, who: str) -> int:
        return dice.roll(label, f"{vessel.hd}d6", who).total

    def figures(self, ship: Hull, river_speed: int) -> list[tuple[str, str]]:
        return [
            (f"Hull, {ship.hd} HD", f"{ship.hp}/{ship.max_hp}"),
            ("Hexes a day", str(ship.speed)),
            ("On a river", str(river_speed)),
            ("Dice to ram", str(naval.remaining_hd(ship.hd, ship.hp, ship.max_hp))),
        ]

    def speed(self, vessel: Rigged) -> int:
        """Hexes a day, in an ordinary wind."""
        return vessel.speed

    def rig(self, fleet: Sequence[Afloat], miles_over: int) -> Rig:
        return Rig()

    def straying_at_sea(self, storm: bool, landmark: bool, navigator: bool, steers_itself: bool) -> Risk:
        return Risk(perils.chances_of_straying(storm, landmark, navigator, steers_itself))

    def ride_storm(self, dice: Dice, ship: str = "") -> str:
        return perils.ride_storm(dice, ship)

    def storm_damage(self, dice: Dice, ship: str) -> int:
        return 0

    def fate_in_storm(self, dice: Dice, ship: str, stove_in: bool) -> str:
        """As `ride_storm`, once the day's damage is done."""
        return "foundered" if stove_in else self.ride_storm(dice, ship)

    def founders_slowly(self, ruling: str) -> bool:
        """Whether a ship that founders only begins to sink. `ruling` is the house rule's."""
        return (self.capsized or ruling) == "sinking"

    def ram(self, dice: Dice, ship: Hull, count: int | None, who: str) -> naval.Ram:
        return naval.ram(dice, ship.hd, ship.hp, ship.max_hp, ship.has("ram"), count, who)

    def shoot(self, dice: Dice, bonus: int, target: Built, who: str) -> Check:
        return naval.shoot(dice, bonus, who)

    def takes_water(self, dice: Dice, sinks_in: int | None, ship: str, holed: bool) -> int | None:
        return naval.takes_water(dice, sinks_in, ship, holed)

    def swim(self, dice: Dice, save: Save, harness: Harness, name: str = "", who: str = ACTOR) -> Check:
        return save.roll(dice, name, who, " against drowning")

    def march(self, speeds: Table | None, column: Column) -> Fraction:
        """Hexes a day, over easy ground."""
        hexes = overland.days_speed(speeds, column.pace) if speeds else 0
        if column.pace == "walk" and any(load.halved for load in column.loads):
            return Fraction(hexes // 2)
        mounts = sum(count for count, _ in column.mounts)
        return hexes * overland.remounts(column.heads, mounts * (column.remounts and column.pace == "ride"))

    def going(self, terrain: Terrain | None, road: bool) -> Fraction:
        return overland.going(terrain, road)

    def straying_on_land(self, terrain: Terrain | None, landmark: bool, road: bool, navigator: bool) -> Risk:
        return Risk(overland.chances_of_straying(terrain, landmark))

    def distance_on_foot(self, dice: Dice, surprised: bool) -> str:
        return encounters.distance_on_foot(dice, surprised)
