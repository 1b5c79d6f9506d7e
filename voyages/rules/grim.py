"""Grim Tales: two actions by day, and one by night."""

from collections.abc import Sequence

from campaign.rules import notation
from campaign.rules.dice import ACTOR, SECRET, Check, Dice, named, net
from campaign.rules.tables import Table
from voyages.rules.chart import Chart, Terrain
from voyages.rules.hexes import Hex
from voyages.rules.overland import HEX, INCLEMENT, Stride, roll_for_each

ACTIONS = {"move": 0, "search": 2, "forage": 0, "camp": -2, "explore": 0}  # and what each adds to its event roll
EVENTS = ("weather", "encounter", "hazard", "location")
WATCHES = ("the morning", "the afternoon", "the night")
WATCH = 6 * 60  # minutes of daylight for an action
SLEEPLESS = 2  # Fatigue
HARSH = (Terrain.MOUNTAIN, Terrain.MARSH, Terrain.DESERT)
FORAGE_DICE = (3, 4, 6, 8)


def roll_event(dice: Dice, events: Table, action: str) -> tuple[Check, str]:
    modifiers = named((action.capitalize(), ACTIONS[action]))
    total = notation.parse(events.dice).roll(dice, "Event", SECRET).total + net(modifiers)
    traits = events.row_for(total).traits
    return Check(total, modifiers), next((event for event in EVENTS if event in traits), "uneventful")


def stride(mounted: bool, portaging: bool) -> Stride:
    """One hex, or on horseback two through easy country. Carrying a ship, a hex takes two Moves."""

    def go(chart: Chart, start: Hex, way: Sequence[Hex], spent: int) -> tuple[Sequence[Hex], int]:
        if portaging and spent < HEX // 2:
            return (), HEX // 2
        swift = mounted and not portaging and not any(chart.terrain(hex) in INCLEMENT for hex in way[:2])
        return way[: 1 + swift], 0

    return go


def forage_die(skilled: bool, terrain: Terrain | None, harsh_weather: bool) -> int:
    return FORAGE_DICE[2 + skilled - (terrain in HARSH) - harsh_weather]


def forage(dice: Dice, sides: int, name: str = "", who: str = ACTOR) -> int:
    return _rations(dice.roll(f"{name}: forage", f"1d{sides}", who).total)


def forage_together(dice: Dice, sides: int, heads: int) -> int:
    """Followers and rowers. Each has a die, and one's bad luck takes nothing from another's."""
    return sum(map(_rations, roll_for_each(dice, "The others: forage", heads, sides)))


def _rations(face: int) -> int:
    return max(face - 2, 0)
