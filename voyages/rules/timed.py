"""Exploration by the hour."""

from collections.abc import Collection
from fractions import Fraction

from campaign.rules.dice import SECRET, Dice
from voyages.rules.chart import Chart, Terrain
from voyages.rules.hexes import Hex
from voyages.rules.underworld import Underworld

DAYLIGHT = {"spring": 12, "summer": 16, "autumn": 12, "winter": 8}  # hours
WATCH = 4 * 60  # minutes between checks for wandering monsters; a stand-in
TOWN_DEED = 30  # minutes, and as long again for each complication
TORCH_MINUTES = 120
TORCHLIGHT = 10  # metres
HORIZON = 5000
SKIES = {"clear": Fraction(1), "cloudy": Fraction(2, 3), "overcast": Fraction(1, 3)}
FOLIAGE = {"flat": Fraction(1), "wooded": Fraction(2, 3), "forested": Fraction(1, 3)}

UNDERWORLD = Underworld(
    burns={"torch": 12, "lantern": 24},
    deeds=("move", "search", "work", "rest"),
    feet={"move": 0},
    tires=False,
    radius=f"{TORCHLIGHT} m",
    search_table="cave-search",
    dropped_table="cave-dropped",
)


def sight(sky: str, foliage: str, high: bool = False) -> int:
    """In metres. Height doubles it, as a stand-in."""
    return round(HORIZON * SKIES[sky] * FOLIAGE[foliage] * (2 if high else 1))


def sight_from(terrain: Terrain | None, weather: Collection[str], lookout: bool, night: bool) -> int:
    sky = next((sky for sky in reversed(SKIES) if sky in weather), "clear")
    foliage = "forested" if terrain is Terrain.FOREST else "wooded" if terrain is Terrain.WOODS else "flat"
    return TORCHLIGHT if night else sight(sky, foliage, lookout or terrain in (Terrain.HILLS, Terrain.MOUNTAIN))


def in_words(metres: int) -> str:
    return f"{metres} m" if metres < 1000 else f"{round(metres / 1000, 1):g} km"


def follows_a_path(chart: Chart, start: Hex, end: Hex) -> bool:
    """Along a road, a river or a shore."""
    pair = start, end
    by_the_water = all(any(_is_water(chart, near) for near in hex.neighbours()) for hex in pair)
    return pair in chart.road_steps or chart.river_hexes.issuperset(pair) or by_the_water


def distance(dice: Dice, surprised: bool, seen_from: int) -> str:
    """A stand-in, and never farther than can be seen."""
    roll, step = ("1d6", 10) if surprised else ("2d6", 100)
    return f"{in_words(min(dice.roll('Distance', roll, SECRET).total * step, seen_from))} away"


def _is_water(chart: Chart, hex: Hex) -> bool:
    return chart.sailable(hex) or chart.terrain(hex) is Terrain.LAKE
