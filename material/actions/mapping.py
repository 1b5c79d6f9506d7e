"""Making maps, and saving what the editor has drawn."""

from django.db.models import Q
from django.forms import HiddenInput

from campaign import registry
from campaign.forms.fields import Choice, Number, Row, Text, Words
from campaign.models import Change, RollTable
from campaign.models.pages import relink
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from material.rules.drawings import Drawing, blank_chart, read_drawing, read_strokes
from voyages.actions.afloat import fleet_of
from voyages.actions.beginning import copy_map
from voyages.actions.discovery import repaint
from voyages.models import Discovery, Map, Place, Region
from voyages.models.maps import redraw, store_chart

LONGEST_DRAWING = 2_000_000


@action(
    "Start a map",
    REFEREES,
    undoable=False,
    then="map-editor",
    name=Words("Name"),
    start=Choice("From", {"blank": "Open sea", **registry.maps}),
    across=Number("Hexes across", 2, 1000, default=30),
    down=Number("Hexes down", 2, 1000, default=20),
    seed=Number("Number", 0, 10**6, default=1),
)
def start_map(play: Play, name: str, start: str, across: int, down: int, seed: int) -> Map:
    """Each `seed` gives other northern coasts."""
    made = (
        store_chart(play.campaign, blank_chart(name, across, down))
        if start == "blank"
        else copy_map(play.campaign, start, seed)
    )
    made.name = name
    made.save()
    play.tell_of_prep(f"The map “{name}” was begun.")
    return made


@action(
    "Save a map",
    REFEREES,
    undoable=False,
    then="map-editor",
    map=Row(Map, "Map"),
    name=Words("Name"),
    drawing=Text("Drawing", LONGEST_DRAWING),
    version=Number("Version", 0, 2**31, widget=HiddenInput),
)
def draw_map(play: Play, map: Map, name: str, drawing: str, version: int) -> Map:
    drawn, expedition = read_drawing(drawing), fleet_of(play).expedition
    in_use = map.pk == expedition.map_id
    if in_use and not all(each.position in drawn.chart for each in (expedition, expedition.party) if each):
        raise RefusalError("The hex that the company is in must stay on the map.")
    if version != map.version:
        play.confirm("This map was changed elsewhere while you drew. Saving replaces those changes.", "Save mine")
    before = expedition.known
    map.name = name
    map.hold(drawn.chart)
    map.save()
    _keep_sites(map, drawn)
    redraw(map.pk)
    expedition.map.refresh_from_db(fields=["version"])
    shows = in_use and expedition.known != before
    play.tell_of_prep(f"The referee redrew the map of {name}.", shows)
    return map


@action("Paint regions", REFEREES, map=Row(Map, "Map"), strokes=Text("Strokes", LONGEST_DRAWING))
def draw_regions(play: Play, map: Map, strokes: str) -> None:
    painted = read_strokes(strokes)
    tables = {"", *RollTable.objects.filter(campaign=play.campaign).values_list("uid", flat=True)}
    if not tables.issuperset(painted):
        raise RefusalError("That table has been deleted.")
    for table, hexes in painted.items():
        repaint(play, map.pk, hexes, table)
    count = counted(sum(len(hexes) for hexes in painted.values()), "hex", "hexes")
    play.tell(REFEREE, "encounter", f"The encounter tables of {count} of {map} were repainted.", routine=True)


@action("Delete a map", REFEREES, undoable=False, map=Row(Map, "Map"))
def delete_map(play: Play, map: Map) -> None:
    ever = Q(after__map_id=map.pk) | Q(before__map_id=map.pk)
    if Discovery.objects.filter(map=map).exists() or Change.objects.filter(ever, model="voyages.expedition").exists():
        raise RefusalError(f"The company has been on {map}, so its history needs it.")
    play.confirm(f"Delete the map “{map}”, with its sites and notes? This cannot be undone.", "Delete it")
    Region.objects.filter(map=map).delete()
    play.tell_of_prep(f"The map “{map}” was deleted.")
    map.delete()
    relink(play.campaign.pk)


def _keep_sites(map: Map, drawn: Drawing) -> None:
    """Those that the editor still has keep their notes."""
    had, new = {place.pk: place for place in map.places.all()}, []
    for uid, site in zip(drawn.ids, drawn.chart.sites, strict=True):
        facts = {"name": site.name, "kind": site.kind, "col": site.hex.col, "row": site.hex.row, "hidden": site.hidden}
        if not (place := had.pop(uid, None)):
            new.append(Place(campaign_id=map.campaign_id, map=map, rank=2, **facts))
        elif any(getattr(place, name) != value for name, value in facts.items()):
            for name, value in facts.items():
                setattr(place, name, value)
            place.save()
    Place.objects.filter(pk__in=had).delete()
    Place.objects.bulk_create(new)
    if new or had:
        relink(map.campaign_id)
