"""What goes on paper or into a file. The map and the book hold only what the whole table knows, whoever asks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe

from campaign.seen import chronicle
from campaign.seen.seat import Seat
from characters.models import Holder
from characters.rules.money import Coinage
from characters.rules.rulesets import HERO_RULES
from characters.seen import affairs
from saga.seen import halls, replay
from voyages import drawing
from voyages.models import Discovery, Expedition
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.seen import history, maps

MARGIN = 130
PIXELS = 900  # across the longer side, for choosing the labels
LEVELS = (3, 5.5, 8, 12, 17, 24, 34, 48, 72, 115)  # as in map.js


@dataclass(frozen=True)
class PaperMap:
    view_box: str
    width: int
    height: int
    unit: str
    zoom: int
    drawn: SafeString
    credit: str


@dataclass(frozen=True)
class Chapter:
    heading: replay.Heading
    days: list[tuple[int, list[str]]]


def players_map(seat: Seat) -> PaperMap | None:
    expedition = Expedition.of(seat.campaign)
    if expedition.mapless:
        return None
    at = expedition.traveller(overland=expedition.knows_it).believed
    ship = None if expedition.knows_it else expedition.believed
    return _on_paper(expedition.known, history.legs_here(seat.public, 1, seat.game.day), at, ship)


def maps_sailed(seat: Seat) -> list[PaperMap]:
    """In the order in which the company came to them."""
    expedition, drawn = Expedition.of(seat.campaign), []
    for map in expedition.maps_left():
        legs = [leg for leg in history.legs(seat.public, 1, seat.game.day) if expedition.map_on(leg.day) == map.pk]
        chart = Discovery.charted(map)
        if first := next(chart.hexes(), None):
            drawn.append(_on_paper(chart, legs, first, None))
    return [*drawn, *filter(None, [players_map(seat)])]


def _on_paper(chart: Chart, legs: list[history.SeenLeg], at: Hex, ship: Hex | None) -> PaperMap:
    left, top, right, bottom = map(float, maps.box([at, *chart.hexes()]).split())
    width, height = right - left + 2 * MARGIN, bottom - top + 2 * MARGIN
    unit = max(width, height, 1500) / PIXELS
    tracks = dict.fromkeys(map(maps.draw_leg, legs))  # a way that is sailed again is drawn once
    ground, names = drawing.apart(drawing.draw_chart(chart))
    drawn = "".join([ground, *tracks, drawing.draw_ship(ship, None) if ship else "", names])
    zoom = max((level for level, pixels in enumerate(LEVELS) if 60 / unit >= pixels), default=0)
    box = f"{left - MARGIN:g} {top - MARGIN:g} {width:g} {height:g}"
    # A chart's ids are fixed, and a book may hold several.
    drawn = re.sub(r"(?<=[#\"])map-(coast|shores|sheet|land)\b", rf"map-\1-{chart.digest}", drawn)
    return PaperMap(box, round(width / unit), round(height / unit), f"{unit:.3f}", zoom, mark_safe(drawn), chart.credit)


def chapters(seat: Seat) -> list[Chapter]:
    lines = chronicle.highlights(seat.public).exclude(kind__in=("weather", "gear", "day", "ruling", "wound"))
    told = groupby(
        lines.order_by("day", "pk").values_list("day", "text"), lambda line: max(line[0], seat.game.first_day)
    )
    days = [(day, [text for _, text in run]) for day, run in told]
    return [
        Chapter(each, [(day, texts) for day, texts in days if each.span.first <= day <= each.span.last])
        for each in replay.voyages(seat)
    ]


def postings(holder: Holder) -> Iterator[list[object]]:
    coinage = holder.wealth.coinage
    labels = [pile.label for pile in coinage.piles.values()]
    yield ["Day", "For", *labels, "Goods", "How many", *(f"{label} left" for label in labels)]
    balance = coinage.wealth()
    for posting in holder.postings.all():
        balance += posting.wealth
        change, left = (
            [_number(each.amounts[key], 1 if key == "cattle" else pile.unit) for key, pile in coinage.piles.items()]
            for each in (posting.wealth, balance)
        )
        yield [posting.day, posting.why, *change, posting.goods, posting.quantity or "", *left]


def ransoms(seat: Seat) -> Iterator[list[object]]:
    coinage: Coinage = HERO_RULES[seat.campaign.rules].coinage
    yield [
        "Day",
        "Who",
        "Held by",
        "Other side",
        "State",
        *(f"{name}, in {coinage.great_label}" for name in ("Asked", "Agreed", "Paid", "Owed to the company")),
    ]
    for each in halls.ledger(seat, None).rows[::-1]:
        amounts = each.asked, each.agreed, each.received, -each.owed if each.is_hero else each.owed
        sums = ["" if amount is None else _number(amount, coinage.great_unit) for amount in amounts]
        yield [each.day, each.name, "Others" if each.is_hero else "The company", each.other_side, each.state, *sums]
    for debt in affairs.debts(seat):
        yield ["", "A debt", "", debt.party, "", "", "", "", _number(debt.owed_to_us, coinage.great_unit)]


def _number(amount: int, unit: int) -> int | Decimal:
    return amount // unit if amount % unit == 0 else round(Decimal(amount) / unit, 5).normalize()
