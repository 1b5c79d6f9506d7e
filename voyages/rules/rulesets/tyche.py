from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.dice import LOTS, Check, Dice, Modifier, named, net, roll_at_least
from campaign.rules.tables import Table
from campaign.rules.words import counted, signed
from characters.rules.coins import DRACHMA
from voyages.rules import encounters, naval, overland
from voyages.rules.chart import Terrain
from voyages.rules.hexes import MILES, Direction
from voyages.rules.perils import Risk
from voyages.rules.rulesets.base import Afloat, Built, Column, FirstShip, Hull, Rigged, VoyageRules
from voyages.rules.sailing import Rig
from voyages.rules.wind import Wind

TOO_STRONG_TO_TACK = 5  # thirds
WALKING, BY_CART = 24, 12  # miles
NAVIGATION = 4
_SLOWED = {
    **dict.fromkeys((Terrain.DESERT, Terrain.HILLS, Terrain.WOODS), Fraction(2, 3)),
    **dict.fromkeys((Terrain.FOREST, Terrain.MARSH, Terrain.MOUNTAIN), Fraction(1, 2)),
}


@dataclass(frozen=True)
class Galley(Rig):
    """Miles a day. A wind's `astern` is thirds of her speed under sail. She is rowed whenever that is faster."""

    sail: int
    oar: int
    miles_over: int = 0

    def sailed(self, heading: Direction, wind: Wind) -> int:
        tacking = wind.toward.steps_from(heading) >= 2
        thirds = 0 if tacking and wind.astern >= TOO_STRONG_TO_TACK else wind.astern - 2 * tacking
        return self.sail * max(thirds, 0) // 3

    def rows(self, heading: Direction, wind: Wind, oars: bool) -> bool:
        return oars or self.sailed(heading, wind) < self.oar

    def miles(self, heading: Direction, wind: Wind, oars: bool) -> int:
        return self.oar if self.rows(heading, wind, oars) else self.sailed(heading, wind)

    def day(self, speed: int, heading: Direction, wind: Wind, oars: bool) -> tuple[Modifier, ...]:
        miles, how = self.miles(heading, wind, oars), "oars" if self.rows(heading, wind, oars) else "sail"
        over = (miles % MILES + self.miles_over) // MILES
        return (Modifier(f"{miles} miles under {how}", miles // MILES), *named(("Miles carried over", over)))

    def explain(self, speed: int, heading: Direction, wind: Wind, oars: bool) -> str:
        today, *carried = self.day(speed, heading, wind, oars)
        made = f"{counted(today.value, 'hex', 'hexes')}, from {today.name}"
        return f"{made}, {signed(net(carried))} for miles carried over" if carried else made

    def left_over(self, heading: Direction, wind: Wind, oars: bool) -> int:
        return (self.miles(heading, wind, oars) + self.miles_over) % MILES

    def carrying(self, miles: int) -> Rig:
        return Galley(self.sail, self.oar, miles)


def hampered(miles: int, hp: int, max_hp: int) -> int:
    """Speed falls by the share of the hull that is lost, to the nearest tenth."""
    return miles * (10 - (20 * (max_hp - hp) + max_hp) // (2 * max_hp)) // 10


class Tyche(VoyageRules):
    first_ship = FirstShip("The Fortune", "Small galley", 60, 5)
    opening = "The king who owed them a year's pay is dead. They took a galley instead: {ship}."
    ship_traits = {"light": "can be carried overland", "ram": "has a ram", "large": "rams as a large ship"}
    vessel_numbers = ("sail_miles", "oar_miles", "least_hull", "most_hull", "ac")
    engine_price = 500 * DRACHMA
    engine_damage = "3d6"
    shipwright_wage = 5 * DRACHMA
    mended_by_crew = 3
    mended_by_shipwright = 9
    breach = None
    capsized = "sunk"
    paces = {pace: words for pace, words in overland.PACES.items() if pace != "spur"}
    rough_going = "less in rough country, and half as much again by road"
    carries_miles = True

    def price_new(self, value: int) -> int:
        return value

    def roll_hull(self, dice: Dice, vessel: Built, label: str, who: str) -> int:
        """The game has it picked. The referee can correct it."""
        spread = vessel.most_hull - vessel.least_hull + 1
        return vessel.least_hull + (dice.roll(label, f"1d{spread}", LOTS).total - 1 if spread > 1 else 0)

    def figures(self, ship: Hull, river_speed: int) -> list[tuple[str, str]]:
        sail, oar = (str(hampered(miles, ship.hp, ship.max_hp)) for miles in (ship.sail_miles, ship.oar_miles))
        return [("Hull", f"{ship.hp}/{ship.max_hp}"), ("Miles, sail", sail), ("Miles, oar", oar), ("AC", str(ship.ac))]

    def speed(self, vessel: Rigged) -> int:
        return max(vessel.sail_miles // MILES, 1)

    def rig(self, fleet: Sequence[Afloat], miles_over: int) -> Rig:
        sail = min((hampered(ship.sail_miles, ship.hp, ship.max_hp) for ship in fleet), default=0)
        oar = min((hampered(ship.oar_miles, ship.hp, ship.max_hp) for ship in fleet), default=0)
        return Galley(sail, max(oar, MILES), miles_over)

    def straying_at_sea(self, storm: bool, landmark: bool, navigator: bool, steers_itself: bool) -> Risk:
        return _off_course(7 if landmark and not storm else 11, navigator)

    def ride_storm(self, dice: Dice, ship: str = "") -> str:
        """One hour of it, before she finds a lee."""
        return "safe" if dice.roll(f"{ship}: stays afloat, on 16+?", "1d20").total >= 16 else "foundered"

    def storm_damage(self, dice: Dice, ship: str) -> int:
        return 2 * dice.roll(f"{ship}: the gale, doubled", "2d8").total

    def ram(self, dice: Dice, ship: Hull, count: int | None, who: str) -> naval.Ram:
        die, more = ("1d6", 5) if ship.has("large") else ("1d4", 4)
        dealt = 10 * (dice.roll("Ramming", die, who).total + more) if ship.has("ram") else 0
        return naval.Ram(0, dealt, False, False)

    def shoot(self, dice: Dice, bonus: int, target: Built, who: str) -> Check:
        return roll_at_least(dice, "Engine", "1d20", 10 + target.ac, named(("To hit", bonus)), who)

    def takes_water(self, dice: Dice, sinks_in: int | None, ship: str, holed: bool) -> int | None:
        """1d10 rounds of ten seconds, as minutes."""
        return sinks_in or -(-dice.roll(f"{ship}: rounds left", "1d10").total // 6)

    def march(self, speeds: Table | None, column: Column) -> Fraction:
        if column.pace in overland.RIDING:
            slowest = min((miles or WALKING for _, miles in column.mounts), default=WALKING)
            return Fraction(slowest, MILES) * overland.remounts(column.heads, sum(count for count, _ in column.mounts))
        walking = min((load.feet // 5 for load in column.loads), default=WALKING)
        return Fraction(BY_CART if column.pace == "cart" else min(walking, WALKING), MILES)

    def going(self, terrain: Terrain | None, road: bool) -> Fraction:
        return _SLOWED.get(terrain or Terrain.PLAIN, Fraction(1)) * (Fraction(3, 2) if road else 1)

    def straying_on_land(self, terrain: Terrain | None, landmark: bool, road: bool, navigator: bool) -> Risk:
        needs = 11 if terrain in overland.BEWILDERING else 7 if terrain in _SLOWED else 4
        return Risk(0) if road else _off_course(needs, navigator)

    def distance_on_foot(self, dice: Dice, surprised: bool) -> str:
        return encounters.distance_halved(dice, surprised)


def _off_course(needs: int, navigator: bool) -> Risk:
    return Risk(max(needs - 1 - NAVIGATION * navigator, 0), 20)
