"""What a passage is likely to bring, from sailing it many times through the rules of wind, storm and straying."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from statistics import median_high

from campaign.rules.dice import Dice, net
from campaign.rules.odds import percent, spread
from campaign.rules.tables import Table
from voyages.rules import perils
from voyages.rules.chart import Chart
from voyages.rules.discovery import landmarked
from voyages.rules.hexes import Hex
from voyages.rules.rulesets import VOYAGE_RULES, VoyageRules
from voyages.rules.sailing import PLAIN_RIG, Rig
from voyages.rules.wind import Wind, next_wind

RUNS = 300
MOST_DAYS = 120

ASSUMPTIONS = (
    "A storm is waited out on the beach if the ship lies off a coast that dawn, and is ridden out if she does not.",
    "A day spent lost gains nothing, and the ship finds herself by the next dawn. In play it can cost much more.",
    "Encounters take no time.",
)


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


@dataclass(frozen=True)
class Outlook:
    """Counts are out of `RUNS`."""

    hexes: int
    days: int
    most_days: int  # in nine passages out of ten
    storms: int
    lost: int
    wrecks: float

    @property
    def wreck_chance(self) -> str:
        return percent(Fraction(self.wrecks) / RUNS)


def outlook(dice: Dice, chart: Chart, route: Sequence[Hex], venture: Venture) -> Outlook:
    """`route` begins where the ship lies."""
    marks = landmarked(chart)
    stages = [
        (hex.bearing(route[min(place + venture.speed, len(route) - 1)]), hex in marks, chart.is_coast(hex))
        for place, hex in enumerate(route[:-1])
    ]
    runs = [_passage(dice, stages, venture) for _ in range(RUNS)]
    days = sorted(run[0] for run in runs)
    storms, lost = (sum(run[part] for run in runs) for part in (1, 2))
    # Wrecks are too rare to count well, so each day afloat in a storm adds its exact chance.
    survives = 1 - float(_chance_of_foundering(venture.rules))
    wrecks = sum(1 - survives ** run[3] for run in runs)
    return Outlook(len(stages), median_high(days), days[len(days) * 9 // 10], storms, lost, wrecks)


def _passage(dice: Dice, stages: Sequence[tuple], venture: Venture) -> tuple[int, bool, bool, int]:
    known = list(venture.forecast)
    if not (venture.lasts_known or "daily" in venture.strengths.rows[0].traits):
        known[-1] = replace(known[-1], days_left=dice.roll("", "1d6").total)
    wind, place, day, stormy, lost, ridden = None, 0, 0, False, False, 0
    while place < len(stages) and day < MOST_DAYS:
        wind = known[day] if day < len(known) else next_wind(dice, wind, venture.strengths, venture.shifts)
        heading, landmark, shelter = stages[place]
        day, stormy = day + 1, stormy or wind.storm
        if wind.storm and shelter:
            continue
        risk = venture.rules.straying_at_sea(wind.storm, landmark, venture.navigator, venture.steers_itself)
        if perils.strays(dice, *risk):
            lost = True
        else:
            place += max(net(venture.rig.day(venture.speed, heading, wind, False)), 1)
        ridden += wind.storm
    return day, stormy, lost, ridden


@cache
def _chance_of_foundering(rules: VoyageRules) -> Fraction:
    return spread(rules.ride_storm)["foundered"]
