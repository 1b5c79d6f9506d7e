"""Lifting the fog, and what the referee writes on the map."""

from collections.abc import Collection, Sequence

from django.forms import HiddenInput

from campaign.forms.fields import Choice, Flag, Number, Row, Text, Words
from campaign.models import RollTable
from campaign.models.pages import LONGEST_TEXT
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.refusal import EditConflictError
from campaign.rules.words import counted
from voyages.actions.afloat import fleet_of
from voyages.models import Discovery, HexNote, Map, Region
from voyages.models.knowledge import hexes_in, stored
from voyages.rules import discovery
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex

WIDEST = 200


def look_around(
    play: Play, track: Sequence[Hex], storm: bool = False, learnt: Collection[Hex] = (), overland: bool = False
) -> None:
    """Chart what is seen along a track, which ends where the traveller is. `learnt` is what is heard of besides."""
    expedition = fleet_of(play).expedition
    chart, known = expedition.chart, expedition.known
    passed = track if overland else discovery.visited(chart, track, track[-1])
    features = {hex for hex in {*passed, *learnt} if chart.obvious_at(hex) != known.obvious_at(hex)}
    seen = {
        hex for hex in discovery.in_sight(chart, track, storm) | set(learnt) if known.terrain(hex) != chart.terrain(hex)
    }
    if seen or features:
        astray = expedition.traveller(overland).lost
        record(play, seen=stored(seen | features), features=stored(features), astray=astray)


def imagine(play: Play, track: Sequence[Hex], overland: bool = False) -> None:
    """A company that does not know it is lost goes on charting sea, or open ground, where it thinks it is."""
    record(play, imagined=stored({near for hex in track for near in discovery.within(hex, 1)}), overland=overland)


@action(
    "Reveal or hide part of the map",
    REFEREES,
    place=Words("Around"),
    radius=Number("Hexes around", 0, WIDEST, default=0),
    show=Choice("Show", {"features": "Terrain and places", "terrain": "Terrain only", "nothing": "Nothing"}),
)
def chart_waters(play: Play, place: str, radius: int, show: str) -> None:
    chart = fleet_of(play).expedition.chart
    hexes = _area(play, place, radius)
    if show == "nothing":
        record(play, hidden=stored(hexes))
    else:
        record(play, seen=stored(hexes), features=stored(filter(chart.obvious_at, hexes)) if show == "features" else [])
    text = "Part of the map was forgotten." if show == "nothing" else "The company learnt more of the map."
    play.tell(EVERYONE, "voyage", text, topic="discovery", routine=True)


@action(
    "Paint a region",
    REFEREES,
    place=Words("Around"),
    radius=Number("Hexes around", 0, WIDEST, default=0),
    table=Row(RollTable, "Encounter table", required=False),
)
def paint_region(play: Play, place: str, radius: int, table: RollTable | None) -> None:
    """It takes in land if its centre is land, and otherwise sea. With no table, they go back to the usual ones."""
    chart, map_id = fleet_of(play).expedition.chart, fleet_of(play).expedition.map_id
    afloat = chart.sailable(locate(chart, place)[0])
    hexes = {hex for hex in _area(play, place, radius) if chart.sailable(hex) == afloat}
    repaint(play, map_id, hexes, table.uid if table else "")
    meets = f"use “{table}”" if table else "use the usual tables"
    play.tell(REFEREE, "encounter", f"{counted(len(hexes), 'hex', 'hexes')} around {place} now {meets}.", routine=True)


@action(
    "Write on a hex",
    REFEREES,
    undoable=False,
    place=Words("Hex"),
    secret=Flag("For the referee alone"),
    text=Text("In plain prose, or Markdown", LONGEST_TEXT, required=False),
    version=Number("Version", 0, 10**9, widget=HiddenInput),
    map=Row(Map, "Map", required=False),
)
def note_hex(play: Play, place: str, secret: bool, text: str, version: int, map: Map | None = None) -> None:
    expedition = fleet_of(play).expedition
    map = map or expedition.map
    hex = locate(map.chart, place)[0]
    note, _ = HexNote.objects.get_or_create(campaign=play.campaign, map=map, col=hex.col, row=hex.row, secret=secret)
    if version != note.version and text != note.text:
        raise EditConflictError(note.text, note.version)
    note.text, note.version = text, note.version + 1
    note.save()
    public = map.pk == expedition.map_id and note.is_known() and not expedition.mapless
    play.tell_of_prep(f"The referee wrote a note on hex {hex}.", public)


def repaint(play: Play, map_id: str, hexes: set[Hex], table: str) -> None:
    regions = {region.table: region for region in Region.objects.filter(map=map_id)}
    if table and hexes:
        regions.setdefault(table, Region(campaign=play.campaign, map_id=map_id, table=table))
    for uid, region in regions.items():
        had = set(hexes_in(region.hexes))
        region.hexes = stored(had | hexes if uid == table else had - hexes)
        region.save() if region.hexes else region.delete()


def _area(play: Play, place: str, radius: int) -> set[Hex]:
    chart = fleet_of(play).expedition.chart
    centre = locate(chart, place)[0]
    return {hex for hex in chart.hexes() if centre.distance(hex) <= radius}


def record(play: Play, **found: object) -> None:
    Discovery.objects.create(
        campaign=play.campaign, map_id=fleet_of(play).expedition.map_id, day=play.game.day, **found
    )
