"""What the map shows on each page."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from voyages import drawing
from voyages.rules.hexes import Hex
from voyages.seen.history import History, SeenLeg
from voyages.seen.voyage import Voyage


@dataclass(frozen=True)
class SeenMap:
    view_box: str
    version: str
    base: SafeString
    overlay: SafeString
    focus: str
    label: str
    credit: str
    pickable: bool


def box(hexes: Iterable[Hex]) -> str:
    xs, ys = zip(*map(drawing.centre, hexes), strict=True)
    return f"{min(xs)} {min(ys)} {max(xs)} {max(ys)}"


def course_map(voyage: Voyage, wake: Sequence[SeenLeg], pickable: bool, kept: Collection[str]) -> SeenMap:
    passage = voyage.passage
    route = [voyage.at, *passage.track, *passage.ahead] if passage else [voyage.at]
    heading = passage.heading if passage else wake[-1].heading if wake else None
    marks = [drawing.draw_track(leg.track, "sailed") for leg in wake]
    marks += [drawing.draw_track(route, "plotted")] if passage else []
    marks += [drawing.draw_goal(voyage.orders.goal)] if voyage.orders.goal else []
    return _map(voyage, [*marks, drawing.draw_ship(voyage.at, heading)], route[:20], pickable, kept)


def history_map(voyage: Voyage, history: History, kept: Collection[str]) -> SeenMap:
    legs = history.legs
    marks = [f'<g id="leg-{leg.day}">{drawing.draw_track(leg.track, "sailed")}</g>' for leg in legs]
    marks += [drawing.draw_day(leg.track[-1], leg.day) for leg in legs]
    marks += [] if history.later else [drawing.draw_ship(voyage.at, legs[-1].heading if legs else None)]
    return _map(voyage, marks, [hex for leg in legs for hex in leg.track] or [voyage.at], False, kept)


def _map(voyage: Voyage, marks: list[str], focus: list[Hex], pickable: bool, kept: Collection[str]) -> SeenMap:
    """A page that already has the chart is not sent it again."""
    chart = voyage.chart
    return SeenMap(
        view_box=drawing.view_box(chart),
        version=voyage.chart_version,
        base=mark_safe("" if f"chart-{voyage.chart_version}" in kept else drawing.draw_chart(chart)),
        overlay=mark_safe("".join(marks)),
        focus=box(focus),
        label=f"Map of {chart.name}. {voyage.ship} lies {voyage.where}.",
        credit=chart.credit,
        pickable=pickable,
    )
