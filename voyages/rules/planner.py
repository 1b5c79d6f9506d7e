"""What a passage is likely to bring, from sailing it many times through the rules of wind, storm and straying."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import prod
from statistics import mean, median_high

from campaign.rules.dice import Dice
from campaign.rules.odds import chance, percent, spread
from campaign.rules.tables import Table
from voyages.rules import naval, perils
from voyages.rules.chart import Chart
from voyages.rules.discovery import landmarked
from voyages.rules.hexes import Hex
from voyages.rules.rulesets import VOYAGE_RULES, VoyageRules
from voyages.rules.sailing import PLAIN_RIG, Rig, follow
from voyages.rules.wind import Wind, days_it_lasts, next_wind

RUNS = 300
MOST_DAYS = 120
ENOUGH_WRECKS = 30  # to go by their count

ASSUMPTIONS = (
    "The ship keeps to the line that is drawn.",
    "A storm is waited out on the beach if the ship lies off a coast that dawn, and is ridden out if she does not.",
    "On the beach her crew mend her, with no shipwright.",
    "If she begins to sink, her crew set to saving her once. A fleet that loses a ship sails on with the rest.",
    "A day spent lost gains nothing, and the ship finds herself by the next dawn. In play it can cost much more.",
    "Encounters take no time.",
)


@dataclass
class Craft:
    """As much of a ship as bears on a passage."""

    name: str
    hp: int
    max_hp: int
    speed: int
    sail_miles: int
    oar_miles: int
    steers: bool = False
    manned: bool = True


_ANY_SHIP = Craft("", 999, 999, 0, 0, 0)


@dataclass(frozen=True)
class Venture:
    speed: int
    navigator: bool
    steers_itself: bool
    forecast: tuple[Wind, ...]  # the days that are known, from today
    lasts_known: bool  # whether the last of them says how long it will last
    strengths: Table
    shifts: Table
    rules: VoyageRules = VOYAGE_RULES["aegean"]
    rig: Rig = PLAIN_RIG
    ships: tuple[Craft, ...] = ()  # the flagship first; with none, one stout ship keeps `speed` and `rig` throughout
    oars: bool = False
    miles_over: int = 0
    capsized: str = "sunk"  # the house rule
    fair_tomorrow: bool = False  # since no storm is foretold


@dataclass(frozen=True)
class Outlook:
    """Counts are out of `RUNS`. Days are those of the passages that keep a ship, or of all if none does."""

    hexes: int
    days: int
    most_days: int  # in nine passages out of ten
    storms: int
    lost: int
    wrecks: float  # passages that lose a ship
    damage: int = 0  # the mean, to all hulls, in the passages that take any
    arrivals: int = RUNS
    ships: int = 1

    @property
    def storm_chance(self) -> str:
        return f"{self.storms / RUNS:.0%}"

    @property
    def lost_chance(self) -> str:
        return f"{self.lost / RUNS:.0%}"

    @property
    def wreck_chance(self) -> str:
        return percent(Fraction(self.wrecks) / RUNS)


def outlook(dice: Dice, chart: Chart, route: Sequence[Hex], venture: Venture) -> Outlook:
    """`route` begins where the ship lies."""
    marks, shores = landmarked(chart), frozenset(filter(chart.is_coast, route))
    trials = [_Trial(dice, venture, route) for _ in range(RUNS)]
    for trial in trials:
        trial.sail(marks, shores)
    afloat = [trial for trial in trials if trial.ships]
    days = sorted(trial.days for trial in afloat or trials)
    wrecks: float = sum(trial.wrecked for trial in trials)
    if wrecks < ENOUGH_WRECKS:  # too rare to count well, so each day afloat in a storm adds its exact chance
        wrecks = sum(trial.peril for trial in trials)
    return Outlook(
        hexes=len(route) - 1,
        days=median_high(days),
        most_days=days[len(days) * 9 // 10],
        storms=sum(trial.stormy for trial in trials),
        lost=sum(trial.lost for trial in trials),
        wrecks=wrecks,
        damage=round(mean([trial.damage for trial in trials if trial.damage] or [0])),
        arrivals=sum(not trial.ahead for trial in afloat),
        ships=len(venture.ships) or 1,
    )


class _Trial:
    """One passage, which holds what play would store. The rules of each day are play's own."""

    def __init__(self, dice: Dice, venture: Venture, route: Sequence[Hex]) -> None:
        self.dice = dice
        self.venture = venture
        self.rules = venture.rules
        self.at = route[0]
        self.ahead = route[1:]
        self.ships = [replace(ship) for ship in venture.ships or (_ANY_SHIP,)]
        self.speed = venture.speed
        self.rig = venture.rig
        self.steers_itself = venture.steers_itself
        self.miles_over = venture.miles_over
        self.days = self.damage = 0
        self.stormy = self.lost = self.wrecked = False
        self.peril = 0.0  # each day's chance of losing a ship, summed until one is lost

    def sail(self, landmarks: frozenset[Hex], shores: frozenset[Hex]) -> None:
        winds = _winds(self.dice, self.venture)
        while self.ahead and self.ships and self.days < MOST_DAYS:
            wind = next(winds)
            self.days += 1
            self.stormy |= wind.storm
            if wind.storm and self.at in shores:
                self._mend()
                continue
            self._make_way(wind, self.at in landmarks)
            if wind.storm:
                self._ride_out()

    def _make_way(self, wind: Wind, landmark: bool) -> None:
        risk = self.rules.straying_at_sea(wind.storm, landmark, self.venture.navigator, self.steers_itself)
        if perils.strays(self.dice, *risk):
            self.lost = True
            return
        passage = follow(self.at, self.ahead, self.speed, wind, self.venture.oars, self.rig)
        self.at, self.ahead = passage.track[-1], passage.ahead
        self.miles_over = self.rig.left_over(passage.heading, wind, self.venture.oars)
        self.rig = self.rig.carrying(self.miles_over)

    def _mend(self) -> None:
        for ship in self.ships:
            if ship.manned and ship.hp < ship.max_hp:
                ship.hp = min(ship.hp + self.rules.mended_by_crew, ship.max_hp)
                self._refit()

    def _ride_out(self) -> None:
        if not self.wrecked:
            self.peril += 1 - prod(
                1 - _chance_of_loss(self.rules, each.hp, self._may_save(each)) for each in self.ships
            )
        afloat, swimmers = [], False
        for ship in self.ships:
            if self._survives(ship):
                afloat.append(ship)
            else:
                self.wrecked = True
                swimmers |= ship.manned
        self.ships = afloat
        if afloat:
            afloat[0].manned |= swimmers
            self._refit()

    def _survives(self, ship: Craft) -> bool:
        hp, stove_in = perils.batter(ship.hp, self.rules.storm_damage(self.dice, ship.name))
        self.damage += ship.hp - hp
        ship.hp = hp
        if self.rules.fate_in_storm(self.dice, ship.name, stove_in) != "foundered":
            return True
        if not self._may_save(ship):
            return False
        return _in_time(self.dice, self.rules, ship.name) and bool(naval.is_saved(self.dice, ship.name).passed)

    def _may_save(self, ship: Craft) -> bool:
        return ship.manned and self.rules.founders_slowly(self.venture.capsized)

    def _refit(self) -> None:
        """After a hull has changed, or a ship is lost."""
        if self.venture.ships:
            self.speed = min(map(self.rules.speed, self.ships))
            self.rig = self.rules.rig(self.ships, self.miles_over)
            self.steers_itself = self.ships[0].steers


def _winds(dice: Dice, venture: Venture) -> Iterator[Wind]:
    """From today, without end."""
    *earlier, wind = venture.forecast
    if not venture.lasts_known:
        rows = venture.strengths.rows
        row = next((row for row in rows if row.result == wind.strength), rows[0])
        wind = replace(wind, days_left=days_it_lasts(dice, row))
    yield from earlier
    foretold_fair = venture.fair_tomorrow and not earlier
    while True:
        yield wind
        before, wind = wind, next_wind(dice, wind, venture.strengths, venture.shifts)
        if foretold_fair and wind.storm:
            wind = replace(before, toward=wind.toward)
        foretold_fair = False


def _in_time(dice: Dice, rules: VoyageRules, ship: str = "") -> bool:
    """Whether the work on a sinking ship is done before she goes under."""
    turns_left = rules.takes_water(dice, None, ship, holed=True) or 0
    return dice.roll(f"{ship}: Turns of work", "1d6").total <= turns_left


@cache
def _chance_of_loss(rules: VoyageRules, hp: int, may_save: bool) -> float:
    """For one ship, in one day of storm."""
    damages = spread(lambda dice: rules.storm_damage(dice, ""))
    founders = sum(odds * _chance_of_foundering(rules, perils.batter(hp, hurt)[1]) for hurt, odds in damages.items())
    return float(founders * (1 - _chance_of_saving(rules)) if may_save else founders)


@cache
def _chance_of_foundering(rules: VoyageRules, stove_in: bool) -> Fraction:
    return chance(lambda dice: rules.fate_in_storm(dice, "", stove_in) == "foundered")


@cache
def _chance_of_saving(rules: VoyageRules) -> Fraction:
    return chance(lambda dice: _in_time(dice, rules)) * chance(lambda dice: naval.is_saved(dice).passed)
