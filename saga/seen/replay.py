"""One voyage, day by day: its track, the fog as it lifted, and what happened where."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils.safestring import mark_safe

from campaign.models import Audience, Line
from campaign.rules.words import counted, listed
from campaign.seen import chronicle
from campaign.seen.seat import Seat
from saga.models import VoyageName
from saga.rules.spans import Span, spans
from saga.seen import whereabouts
from voyages import drawing
from voyages.models import Expedition, Leg, Map
from voyages.models.knowledge import lifting
from voyages.models.maps import chart_of
from voyages.rules.chart import Chart
from voyages.rules.hexes import MILES, Hex
from voyages.seen import history, maps
from voyages.seen.history import SeenLeg

# Each kind of line that is pinned: its icon, and what a day of it is called.
PINNED = {
    "storm": ("cloud-lightning", "storm"),
    "fight": ("swords", "fight"),
    "boast": ("megaphone", "boast"),
    "ransom": ("handshake", "ransom"),
    "landfall": ("anchor", "landfall"),
    "death": ("skull", "death"),
}
MOST_LINES = 1500


@dataclass(frozen=True)
class Pin:
    line: chronicle.SeenLine
    day: int
    icon: str
    at: str  # on the chart
    off: str  # in pixels, clear of its neighbours


@dataclass
class Day:
    number: int
    legs: list[SeenLeg] = field(default_factory=list)
    lines: list[chronicle.SeenLine] = field(default_factory=list)

    @property
    def box(self) -> str:
        return maps.box(hex for leg in self.legs for hex in leg.track) if self.legs else ""

    @property
    def wake(self) -> str:
        """The points that the marker passes through."""
        return " ".join("{},{}".format(*drawing.centre(hex)) for leg in self.legs for hex in leg.track)


@dataclass(frozen=True)
class Heading:
    span: Span
    name: str
    named: VoyageName | None


@dataclass(frozen=True)
class Replay:
    heading: Heading
    title: str
    summary: str
    voyages: list[Heading]
    days: list[Day]
    pins: list[Pin]
    map: maps.SeenMap | None
    cut_short: bool

    @property
    def strayed(self) -> bool:
        return any(leg.believed or leg.guessed for day in self.days for leg in day.legs)

    @property
    def earlier(self) -> int:
        return self.heading.span.first - 1

    @property
    def later(self) -> int:
        return self.heading.span.last + 1 if self.heading != self.voyages[-1] else 0


def voyages(seat: Seat) -> list[Heading]:
    """Each is on one map, so crossing to another begins one."""
    crossed = [day for day, _ in Expedition.objects.values_list("crossings", flat=True).get(campaign=seat.campaign)]
    names = {each.first_day: each for each in VoyageName.objects.filter(campaign=seat.campaign)}

    def name(span: Span) -> str:
        if span.begun in names:
            return names[span.begun].name + f", part {span.part}" * bool(span.part)
        return f"Days {span.first} to {span.last}" if span.last > span.first else f"Day {span.first}"

    return [
        Heading(span, name(span), names.get(span.begun))
        for span in spans([*names, *crossed], seat.game.day, seat.game.first_day)
    ]


def replay(seat: Seat, day: int | None, kept: Collection[str] = ()) -> Replay:
    """The voyage that has this day in it; by default the last that has got anywhere."""
    every = voyages(seat)
    travelled = Leg.objects.filter(campaign=seat.campaign).values_list("day", flat=True).last()
    wanted = day or max(travelled or seat.game.day - 1, every[-1].span.begun)
    heading = next((each for each in every if wanted <= each.span.last), every[-1])
    first, last = heading.span[:2]
    days = {number: Day(number) for number in range(first, last + 1)}
    legs, expedition = history.legs(seat, first, last), Expedition.of(seat.campaign)
    for leg in legs:
        days[leg.day].legs.append(leg)
    # Undoing a day can leave lines dated after today.
    within = Q(day__gte=first) if heading == every[-1] else Q(day__range=(first, last))
    lines = list(chronicle.highlights(seat).filter(within).order_by("day", "pk")[: MOST_LINES + 1])
    for line in lines[:MOST_LINES]:
        days[min(line.day, last)].lines.append(chronicle.see_line(seat, line))
    crossed = any(day == first for day, _ in expedition.crossings)
    start = legs[0].track[0] if legs else last_placed(seat, first + crossed) or expedition.believed
    map_id = expedition.map_on(first)
    sailed = expedition.map if map_id == expedition.map_id else Map.objects.get(campaign=seat.campaign, pk=map_id)
    chart, lifted = lifting(map_id, chart_of(map_id, sailed.version), first, last)
    lost = expedition.mapless and not seat.is_referee and (heading == every[-1] or _still_lost(seat, first, last))
    blind = lost and not legs  # the days before they were lost can still be replayed
    pins = [] if blind else pin_down(seat, lines[:MOST_LINES], legs, start, last)
    return Replay(
        heading=heading,
        title=heading.name if heading.named or not legs else _title(chart, start, legs[-1].track[-1]),
        summary=_summary(first, last, history.legs(seat.public, first, last), lines, lost),
        voyages=every,
        days=list(days.values()),
        pins=pins,
        map=None if blind else draw_days(chart, lifted, list(days.values()), start, kept),
        cut_short=len(lines) > MOST_LINES,
    )


def last_placed(seat: Seat, before: int) -> Hex | None:
    """Where the company was as this day began."""
    public = chronicle.story(seat.public).filter(day__lt=before).order_by("day", "pk")
    placed = public.filter(col__isnull=False).last()
    if not placed:
        return None
    # Lines with no hex of their own may follow it, from days on which it was lost.
    since = list(public.filter(day__gte=placed.day, kind__in=("voyage", "land", "landfall", "ruling"))[:MOST_LINES])
    legs = history.legs(seat, placed.day, before - 1)
    hexes = whereabouts.follow(seat, since, legs, whereabouts.hex_of(placed))
    return next(filter(None, reversed(hexes)), whereabouts.hex_of(placed))


def _still_lost(seat: Seat, first: int, last: int) -> bool:
    """Whether the company was lost in these days, and has not been found since."""
    return Leg.objects.filter(campaign=seat.campaign, day__range=(first, last), astray=True, guessed=False).exists()


def _title(chart: Chart, start: Hex, end: Hex) -> str:
    places = [site for site in chart.sites if site.kind not in ("water", "peak")]
    if not places:
        return "In unknown waters"
    one, other = (min(places, key=lambda site: (at.distance(site.hex), site.rank)).name for at in (start, end))
    return f"From {one} to {other}" if one != other else f"About {one}"


def _summary(first: int, last: int, legs: list[SeenLeg], lines: list[Line], lost: bool) -> str:
    hexes, on_foot = (history.hexes_gone(legs, overland) for overland in (False, True))
    public = [line for line in lines if line.audience == Audience.EVERYONE and line.kind in PINNED]
    tally = Counter(kind for kind, _ in {(line.kind, line.day) for line in public})
    tally["death"] = sum(line.kind == "death" for line in public)
    events = listed(
        counted(tally[kind], name)
        for kind, (_, name) in PINNED.items()
        if tally[kind] and kind not in ("boast", "ransom")
    )
    ways = [f"{counted(hexes, 'hex')} sailed ({MILES * hexes:,} miles)"] if hexes else []
    ways += [f"{counted(on_foot, 'hex')} on foot"] if on_foot else []
    went = listed(ways) or "No travel"
    if lost:
        went = f"{went}, and then lost" if ways else "Lost"
    when = f"on day {first}" if first == last else f"in days {first} to {last}"
    return f"{went}, {when}{f', with {events}' * bool(events)}."


def pin_down(seat: Seat, lines: list[Line], legs: list[SeenLeg], start: Hex, last: int) -> list[Pin]:
    """One for each kind of thing on a day, and every death."""
    pins, done, crowd = [], set(), Counter[Hex]()
    public = [line for line in lines if line.audience == Audience.EVERYONE]
    for line, at in zip(public, whereabouts.follow(seat, public, legs, start), strict=True):
        if at and line.kind in PINNED and (line.kind == "death" or (line.kind, line.day) not in done):
            done.add((line.kind, line.day))
            angle, reach = crowd[at] * 1.05 - 2.1, 30 + 26 * (crowd[at] // 6)
            crowd[at] += 1
            off = f"{reach * math.cos(angle):.0f} {reach * math.sin(angle):.0f}"
            where = "{} {}".format(*drawing.centre(at))
            pins.append(Pin(chronicle.see_line(seat, line), min(line.day, last), PINNED[line.kind][0], where, off))
    return pins


def draw_days(
    chart: Chart, lifted: dict[int, set[Hex]], days: list[Day], start: Hex, kept: Collection[str]
) -> maps.SeenMap:
    legs = [leg for day in days for leg in day.legs]
    version = chart.digest
    marks = [drawing.draw_fog(hexes, day) for day, hexes in sorted(lifted.items())]
    marks += [
        f'<g id="leg-{day.number}" data-from="{day.number}">{"".join(map(maps.draw_leg, day.legs))}</g>'
        for day in days
        if day.legs
    ]
    return maps.SeenMap(
        view_box=drawing.view_box(chart),
        version=version,
        base=mark_safe("" if f"chart-{version}" in kept else drawing.draw_chart(chart)),
        overlay=mark_safe("".join([*marks, drawing.draw_ship(legs[-1].track[-1] if legs else start, None)])),
        focus=maps.box([start, *(hex for leg in legs for hex in (*leg.track, *leg.believed))]),
        label=f"Map of {chart.name}, with the track of these days. The log beside it tells the same.",
        credit=chart.credit,
        pickable=False,
        close=False,
    )
