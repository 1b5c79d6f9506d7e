"""One hex: what is there, what is written of it, and when the company came."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Excerpt, RollTable
from campaign.seen.pages import excerpts
from campaign.seen.seat import Seat
from characters.seen import notebook
from voyages.models import Discovery, Expedition, Fleet, HexNote, Map, Region
from voyages.rules.chart import Chart
from voyages.rules.finders import spellings
from voyages.rules.hexes import Hex
from voyages.rules.numbering import Numbering, numbers_of
from voyages.rules.stocking.geography import is_ground
from voyages.seen.history import legs_here
from voyages.seen.live_text import look_at
from voyages.seen.sites import SeenSite, sites_in
from voyages.seen.visits import visited_on


@dataclass(frozen=True)
class SeenHex:
    number: str
    terrain: str
    where: str
    sites: list[SeenSite]
    rivers: list[str]
    road: bool
    ashore: bool  # whether it is the party that would go there
    neighbours: list[str]
    note: HexNote
    visits: list[int]
    # The referee's.
    secret_note: HexNote | None
    players_know: str
    region: str
    map: str = ""  # its id, if the company is not on it
    # Everyone's.
    people: Sequence[notebook.Page] = ()
    excerpts: Sequence[Excerpt] = ()  # of the secret note
    written: Sequence[str] = ()  # the ids of its sites and notes
    names: Sequence[str] = ()  # by which a text could mean it
    in_the_book: Sequence[str] = ()  # its numbers, for the referee
    is_ground: bool = False


def see_hex(seat: Seat, fleet: Fleet, chart: Chart, hex: Hex, map: Map | None = None) -> SeenHex | None:
    """None if this seat knows nothing of it. `map` is the chart's, if the company is not on it."""
    if not (terrain := chart.terrain(hex)):
        return None
    expedition = fleet.expedition
    written = HexNote.objects.filter(map=map or expedition.map_id, col=hex.col, row=hex.row)
    notes = {note.secret: note for note in written}
    sites = sites_in(seat, expedition, hex, map)
    legs = [] if map else legs_here(seat, 1, seat.game.day, near=hex)
    has_fog = seat.is_referee and not map
    return SeenHex(
        number=str(hex),
        terrain=terrain,
        where=chart.describe(hex),
        sites=sites,
        road=hex in chart.road_hexes,
        ashore=bool(fleet.party),
        rivers=[river.name or "A river" for river in chart.rivers if hex in river.hexes],
        neighbours=[str(near) for near in hex.neighbours() if near in chart],
        note=notes.get(False) or HexNote(uid=""),
        visits=sorted({leg.day for leg in legs if hex in visited_on(leg, chart)}),
        secret_note=(notes.get(True) or HexNote(uid="")) if seat.is_referee else None,
        players_know=_what_players_know(expedition, hex) if has_fog else "",
        region=_region(expedition, hex) if has_fog else "",
        map=map.pk if map else "",
        people=people_in(seat, hex, sites, by_number=not map, books=chart.numberings),
        excerpts=excerpts(seat, notes[True].uid) if True in notes else (),
        written=[*(site.uid for site in sites), *(note.uid for note in notes.values())],
        names=[*spellings(hex, chart.numberings), *(name for site in sites for name in site.names)],
        in_the_book=numbers_of(chart.numberings, hex) if seat.is_referee else (),
        is_ground=is_ground(chart, hex),
    )


def maps(seat: Seat) -> list[tuple[str, str]]:
    """For the referee: each one's id and name, with the company's own first."""
    current = Expedition.of(seat.campaign).map_id
    rows = Map.objects.filter(campaign=seat.campaign).values_list("uid", "name") if seat.is_referee else ()
    return sorted(rows, key=lambda row: row[0] != current)


def other_map(seat: Seat, expedition: Expedition, uid: str) -> Map | None:
    """The one with this id, if the seat may look at it and the company is elsewhere."""
    may_look = seat.is_referee or any(uid == left for _, left in expedition.crossings)
    wanted = may_look and uid and uid != expedition.map_id
    map = Map.objects.filter(campaign=seat.campaign, uid=uid).first() if wanted else None
    if map:
        look_at(seat, map)
    return map


def chart_of_other(seat: Seat, map: Map) -> Chart:
    return map.chart if seat.is_referee else Discovery.charted(map)


def people_in(
    seat: Seat, hex: Hex, sites: list[SeenSite], by_number: bool = True, books: Sequence[Numbering] = ()
) -> list[notebook.Page]:
    """The notebook's pages that are filed here. A bare hex number means the company's own map."""
    names = [name for site in sites for name in site.names]
    return notebook.pages(seat, [*names, *spellings(hex, books)] if by_number else names)


def _what_players_know(expedition: Expedition, hex: Hex) -> str:
    theirs = expedition.known
    if hex not in theirs:
        return "nothing of it"
    return "its terrain and sites" if theirs.sites_at(hex) == expedition.chart.sites_at(hex) else "its terrain only"


def _region(expedition: Expedition, hex: Hex) -> str:
    painted = [each.table for each in Region.objects.filter(map=expedition.map_id) if list(hex) in each.hexes]
    return str(RollTable.objects.filter(campaign=expedition.campaign_id, uid__in=painted).first() or "")
