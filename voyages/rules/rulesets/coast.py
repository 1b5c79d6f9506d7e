from collections.abc import Sequence

from campaign.rules.dice import ACTOR, Check, Dice, named, roll_at_least
from characters.rules.armour import Harness
from characters.rules.rulesets.coast import armour_class
from characters.rules.saves import Save
from voyages.rules import encounters, naval, overland
from voyages.rules.chart import Terrain
from voyages.rules.perils import Risk
from voyages.rules.rulesets.base import Afloat, Built, FirstShip, Hull, VoyageRules
from voyages.rules.sailing import Rig


class Current(Rig):
    def river(self, speed: int, up: bool) -> int:
        return -(-speed // 2) if up else speed


class Coast(VoyageRules):
    map = "north"
    first_ship = FirstShip("The Raven", "Karvi", 12)
    opening = "The master lies dead in the bilge, and the thralls are free. {ship} is theirs."
    ship_traits = {"light": "needs no port, and can be carried overland"}
    beaches_any = False
    engine_price = 500
    shipwright_wage = 20
    hand_damage = "1d6"
    capsized = "sinking"
    swims_at_once = False

    def rig(self, fleet: Sequence[Afloat], miles_over: int) -> Rig:
        return Current()

    def straying_at_sea(self, storm: bool, landmark: bool, navigator: bool, steers_itself: bool) -> Risk:
        return super().straying_at_sea(storm, landmark, False, False)

    def ram(self, dice: Dice, ship: Hull, count: int | None, who: str) -> naval.Ram:
        rammed = naval.ram(dice, ship.hd, ship.hp, ship.max_hp, False, count, who)
        return rammed._replace(target_check=rammed.dealt >= naval.BREACH)

    def shoot(self, dice: Dice, bonus: int, target: Built, who: str) -> Check:
        return roll_at_least(dice, "Engine", "1d20", 20, named(("To hit", bonus), ("AC", 7)), who)

    def swim(self, dice: Dice, save: Save, harness: Harness, name: str = "", who: str = ACTOR) -> Check:
        total, ac = dice.roll(f"{name}: drowning", "1d20", who).total, armour_class(harness)
        return Check(total, (), f"{ac} or less", total <= ac)

    def straying_on_land(self, terrain: Terrain | None, landmark: bool, road: bool, navigator: bool) -> Risk:
        return Risk(overland.chances_of_straying(terrain, landmark, overland.INCLEMENT))

    def distance_on_foot(self, dice: Dice, surprised: bool) -> str:
        return encounters.distance_halved(dice, surprised)
