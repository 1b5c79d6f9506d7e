"""One hex: what is there, what is written of it, and when the company came."""

from dataclasses import dataclass

from campaign.models import RollTable
from campaign.seen.seat import Seat
from voyages.models import Fleet, HexNote, Region
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.seen.history import SeenLeg, legs_here
from voyages.seen.sites import SeenSite, sites_in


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


def see_hex(seat: Seat, fleet: Fleet, chart: Chart, hex: Hex) -> SeenHex | None:
    """None if this seat knows nothing of it."""
    if not (terrain := chart.terrain(hex)):
        return None
    expedition = fleet.expedition
    notes = {note.secret: note for note in HexNote.objects.filter(map=expedition.map_id, col=hex.col, row=hex.row)}
    days = {leg.day for leg in legs_here(seat, 1, seat.game.day) if _visits(leg, hex, chart)}
    secret, known, region = None, "", ""
    if seat.is_referee:
        theirs, secret = expedition.known, notes.get(True) or HexNote()
        known = (
            "nothing"
            if hex not in theirs
            else "all of it"
            if theirs.sites_at(hex) == chart.sites_at(hex)
            else "its terrain only"
        )
        painted = [each.table for each in Region.objects.filter(map=expedition.map_id) if list(hex) in each.hexes]
        region = str(RollTable.objects.filter(campaign=seat.campaign, uid__in=painted).first() or "")
    return SeenHex(
        number=str(hex),
        terrain=terrain,
        where=chart.describe(hex),
        sites=sites_in(seat, expedition, hex),
        road=hex in chart.road_hexes,
        ashore=bool(fleet.party),
        rivers=[river.name or "A river" for river in chart.rivers if hex in river.hexes],
        neighbours=[str(near) for near in hex.neighbours() if near in chart],
        note=notes.get(False) or HexNote(),
        visits=sorted(days),
        secret_note=secret,
        players_know=known,
        region=region,
    )


def _visits(leg: SeenLeg, hex: Hex, chart: Chart) -> bool:
    """A land hex is visited by lying off it. A track that is known for a guess visits nothing."""
    lies_off = chart.is_land(hex) and leg.track[-1].distance(hex) == 1 and not leg.overland
    return not leg.guessed and (hex in leg.track[1:] or lies_off)
