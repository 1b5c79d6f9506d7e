"""What the map shows on each page. Hexes that a seat does not know are not in its chart, and so not in the page."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe

from campaign.rules.spots import page_of_spot
from campaign.seen.seat import Seat
from characters.models import Haul
from combat.models import Fighter
from voyages import drawing
from voyages.models import Expedition, HexNote, Place, Region
from voyages.models.knowledge import hexes_in
from voyages.rules.hexes import Direction, Hex
from voyages.seen import map_notes
from voyages.seen.history import SeenLeg
from voyages.seen.party import SeenParty
from voyages.seen.planner import Way
from voyages.seen.visits import visited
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
    close: bool  # for a party on foot, which covers few hexes
    hexes: str = ""  # the first and last column and row, where they can be numbered

    @property
    def layers(self) -> list[SafeString]:
        return [mark_safe(each) for each in drawing.apart(self.base)]


def box(hexes: Iterable[Hex]) -> str:
    xs, ys = zip(*map(drawing.centre, hexes), strict=True)
    return f"{min(xs)} {min(ys)} {max(xs)} {max(ys)}"


def course_map(seat: Seat, voyage: Voyage, wake: Sequence[SeenLeg], kept: Collection[str]) -> SeenMap | None:
    if not voyage.at:
        return None
    passage, goal = voyage.passage, voyage.orders.goal
    route = [voyage.at, *passage.track, *passage.ahead] if passage else [voyage.at]
    marks = [*_referees_marks(seat), *map(draw_leg, wake), drawing.draw_track(route, "plotted"), *_notes(seat)]
    marks += [drawing.draw_goal(goal)] if goal else []
    heading = passage.heading if passage else wake[-1].heading if wake else None
    return _map(voyage, [*marks, *_travellers(voyage, heading)], route[:20], kept, pickable=True)


def party_map(
    seat: Seat, voyage: Voyage, party: SeenParty, wake: Sequence[SeenLeg], kept: Collection[str]
) -> SeenMap | None:
    if not party.at:
        return None
    route = [party.at, *party.way]
    marks = [*_referees_marks(seat), *map(draw_leg, wake), drawing.draw_track(route, "plotted"), *_notes(seat)]
    marks += [drawing.draw_goal(party.goal)] if party.goal else []
    return _map(voyage, [*marks, *_travellers(voyage, None)], route[:12], kept, pickable=True, close=True)


def _notes(seat: Seat) -> list[str]:
    by_hex = groupby(map_notes.pinned(seat), lambda note: note.hex)
    return [drawing.draw_note(hex, [note.text for note in notes]) for hex, notes in by_hex]


def _travellers(voyage: Voyage, heading: Direction | None) -> list[str]:
    party = voyage.party
    ship = [drawing.draw_ship(voyage.at, heading)] if voyage.at and not (party and party.portaging) else []
    return ship + ([drawing.draw_party(party.at)] if party and party.at else [])


def plan_map(voyage: Voyage, ways: Sequence[Way], kept: Collection[str]) -> SeenMap | None:
    if not voyage.at:
        return None
    marks = [drawing.draw_track(way.route, "sailed" if way.coasting else "plotted") for way in reversed(ways)]
    focus = [hex for way in ways for hex in way.route] or [voyage.at]
    return _map(voyage, [*marks, drawing.draw_ship(voyage.at, None)], focus, kept, pickable=True)


def draw_leg(leg: SeenLeg) -> str:
    if leg.guessed:
        return drawing.draw_track(leg.track, "believed")
    return drawing.draw_track(leg.believed, "believed") + drawing.draw_track(leg.track, "sailed", leg.overland)


def _referees_marks(seat: Seat) -> list[str]:
    """Painted regions, the edge of what the players know, and what has become of each keyed hex."""
    if not seat.is_referee:
        return []
    expedition = Expedition.of(seat.campaign)
    known = expedition.known.area
    regions = [
        drawing.draw_area(frozenset(hexes_in(each.hexes)), "region")
        for each in Region.objects.filter(map=expedition.map_id)
    ]
    return [*regions, drawing.draw_area(known, "charted"), *_keyed_marks(seat, expedition)]


def _keyed_marks(seat: Seat, expedition: Expedition) -> list[str]:
    sites = Place.objects.filter(map=expedition.map_id).exclude(about="", secret="", own=False)
    notes = HexNote.objects.filter(map=expedition.map_id).exclude(text="")
    written = sites.order_by().values_list("uid", "col", "row").union(notes.values_list("uid", "col", "row"))
    keyed = {uid: Hex(col, row) for uid, col, row in written}
    if not keyed:
        return []
    changed = {keyed[page] for page in _pages_played(seat) if page in keyed}
    unchanged = set(keyed.values()) - changed
    been = visited(seat, expedition, expedition.chart) & unchanged
    return [
        drawing.draw_keyed(unchanged - been, "keyed"),
        drawing.draw_keyed(been, "visited"),
        drawing.draw_keyed(changed, "changed"),
    ]


def _pages_played(seat: Seat) -> set[str]:
    """Those from which something has been taken, or in which someone has been killed or captured."""
    hauls = Haul.objects.filter(campaign=seat.campaign).order_by().values_list("spot", flat=True)
    gone = Fighter.objects.filter(campaign=seat.campaign, state__in=(Fighter.State.DEAD, Fighter.State.CAPTIVE))
    bands = gone.filter(band__spot__gt="").order_by().values_list("band__spot", flat=True)
    return {page_of_spot(spot) for spot in hauls.union(bands)}


def _map(
    voyage: Voyage,
    marks: list[str],
    focus: list[Hex],
    kept: Collection[str],
    pickable: bool = False,
    close: bool = False,
) -> SeenMap | None:
    """A page that already has the chart is not sent it again."""
    chart, version = voyage.chart, voyage.chart_version
    if not chart:
        return None
    return SeenMap(
        view_box=drawing.view_box(chart),
        version=version,
        base=mark_safe("" if f"chart-{version}" in kept else drawing.draw_chart(chart)),
        overlay=mark_safe("".join(marks)),
        focus=box(focus),
        label=f"Map of {chart.name}. {voyage.name} {voyage.where}.",
        credit=chart.credit,
        pickable=pickable,
        close=close,
        hexes=f"{chart.left} {chart.top} {chart.left + len(chart.rows[0]) - 1} {chart.top + len(chart.rows) - 1}",
    )
