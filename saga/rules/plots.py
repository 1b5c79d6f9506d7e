"""Figures over time, as the lines of a small chart."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, count

WIDTH, HEIGHT = 300, 100


@dataclass(frozen=True)
class Trace:
    name: str
    path: str
    start: int
    end: int


@dataclass(frozen=True)
class Plot:
    traces: list[Trace]
    top: int
    ceiling: int = 0  # a round figure, at the top of the axis

    @property
    def ticks(self) -> list[int]:
        """From the top down."""
        return [self.ceiling, self.ceiling // 2, 0]


def plot(series: Mapping[str, tuple[int, Mapping[int, int]]], first: int, last: int, unit: int = 1) -> Plot:
    """Each series is its value before `first`, and the change on each day. The axis is marked in whole `unit`s."""
    running = {}
    for name, (value, changes) in series.items():
        points = [(first - 1, value)]
        for day in sorted(day for day in changes if first <= day <= last):
            points.append((day, points[-1][1] + changes[day]))
        running[name] = points
    top = max((value for points in running.values() for _, value in points), default=0)
    ceiling = _round_above(top / unit) * unit

    def y(value: int) -> str:
        return f"{HEIGHT - HEIGHT * max(value, 0) / ceiling:.1f}"

    def path(points: list[tuple[int, int]]) -> str:
        steps = (f"H{WIDTH * (day - first + 1) / (last - first + 1):.1f}V{y(value)}" for day, value in points[1:])
        return f"M0 {y(points[0][1])}{''.join(steps)}H{WIDTH}"

    return Plot(
        [Trace(name, path(points), points[0][1], points[-1][1]) for name, points in running.items()], top, ceiling
    )


def _round_above(value: float) -> int:
    """Its half is whole too."""
    figures = chain((2, 4, 6, 8), (tens * 10**power for power in count() for tens in (10, 12, 16, 20, 30, 40, 60, 80)))
    return next(figure for figure in figures if figure >= value)
