"""The wind. Its direction is the way that it blows toward."""

from dataclasses import dataclass, replace

from campaign.rules.dice import SECRET, Dice
from campaign.rules.tables import Row, Table
from voyages.rules.hexes import Direction


@dataclass(frozen=True)
class Wind:
    strength: str
    toward: Direction
    astern: int = 0
    quarter: int = 0
    storm: bool = False
    days_left: int = 1  # of this strength, today included

    def __str__(self) -> str:
        return f"{self.strength} toward the {self.toward.words}" if self.blows else self.strength

    @property
    def blows(self) -> bool:
        return bool(self.astern or self.quarter or self.storm)

    def bonus(self, heading: Direction) -> int:
        """A headwind costs nothing."""
        return {0: self.astern, 1: self.quarter}.get(self.toward.steps_from(heading), 0)


def wind_of(row: Row, toward: Direction, days: int = 1) -> Wind:
    return Wind(
        row.result, toward, row.traits.get("astern", 0), row.traits.get("quarter", 0), "storm" in row.traits, days
    )


def random_direction(dice: Dice, label: str) -> Direction:
    """1 is north, and then clockwise."""
    return Direction.N.turned(dice.roll(label, "1d6", SECRET).total - 1)


def next_wind(dice: Dice, today: Wind | None, strengths: Table, shifts: Table) -> Wind:
    """The direction may shift every day. A strength lasts 1d6 days, unless its row says `daily`."""
    if today is None:
        toward = random_direction(dice, "Wind: direction")
    else:
        shift = shifts.roll(dice, SECRET).traits
        toward = (
            Direction.N.turned(shift["toward"] - 1) if "toward" in shift else today.toward.turned(shift.get("turn", 0))
        )
    if today and today.days_left > 1:
        return replace(today, toward=toward, days_left=today.days_left - 1)
    row = strengths.roll(dice, SECRET)
    return wind_of(row, toward, days_it_lasts(dice, row))


def days_it_lasts(dice: Dice, row: Row) -> int:
    return 1 if "daily" in row.traits else dice.roll("Wind: days it lasts", "1d6", SECRET).total
