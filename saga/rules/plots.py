"""Figures over time, as the lines of a small chart."""

from collections.abc import Mapping
from dataclasses import dataclass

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


def plot(series: Mapping[str, tuple[int, Mapping[int, int]]], first: int, last: int) -> Plot:
    """Each series is its value before `first`, and the change on each day."""
    running = {}
    for name, (value, changes) in series.items():
        points = [(first - 1, value)]
        for day in sorted(day for day in changes if first <= day <= last):
            points.append((day, points[-1][1] + changes[day]))
        running[name] = points
    top = max((value for points in running.values() for _, value in points), default=0)

    def y(value: int) -> str:
        return f"{HEIGHT - HEIGHT * max(value, 0) / max(top, 1):.1f}"

    def path(points: list[tuple[int, int]]) -> str:
        steps = (f"H{WIDTH * (day - first + 1) / (last - first + 1):.1f}V{y(value)}" for day, value in points[1:])
        return f"M0 {y(points[0][1])}{''.join(steps)}H{WIDTH}"

    return Plot([Trace(name, path(points), points[0][1], points[-1][1]) for name, points in running.items()], top)
