from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign import registry
from campaign.play.catalogue import REFEREES
from campaign.seen import table
from campaign.views.access import Seated, page
from campaign.views.downloads import attach
from material.rules.limits import MOST_HEXES
from material.rules.text_mapper import write_text_mapper
from voyages.models import Expedition, Map, Region
from voyages.models.maps import chart_of
from voyages.rules.chart import HOLE, KINDS, LETTERS


@page(REFEREES)
def maps(request: Seated) -> HttpResponse:
    campaign = request.seat.campaign
    held = [
        (each, len(each.terrain) - each.terrain.count(HOLE) - each.terrain.count("\n"))
        for each in Map.objects.filter(campaign=campaign)
    ]
    context = {"maps": held, "in_use": Expedition.of(campaign).map_id, "starts": registry.maps}
    return render(request, "material/maps.html", context)


@page(REFEREES)
def map_editor(request: Seated, uid: str) -> HttpResponse:
    map = get_object_or_404(Map, campaign=request.seat.campaign, uid=uid)
    drawing = {
        "left": map.left,
        "top": map.top,
        "rows": map.terrain.split("\n"),
        "rivers": map.rivers,
        "roads": map.roads,
        "start": [map.start_col, map.start_row],
        "sites": [
            {"uid": p.uid, "name": p.name, "kind": p.kind, "at": p.hex, "hidden": p.hidden}
            for p in map.places.order_by("rank", "name", "uid")
        ],
    }
    regions = {region.table: region.hexes for region in Region.objects.filter(map=map)}
    context = {
        "map": map,
        "given": {"drawing": drawing, "regions": regions, "most": MOST_HEXES},
        "letters": LETTERS,
        "kinds": KINDS,
        "tables": table.roll_tables(request.seat),
    }
    return render(request, "material/editor.html", context)


@page(REFEREES)
def text_mapper_file(request: Seated, uid: str) -> HttpResponse:
    map = get_object_or_404(Map, campaign=request.seat.campaign, uid=uid)
    text = "\n".join(write_text_mapper(chart_of(map.pk, map.version))) + "\n"
    return attach(request, HttpResponse(text, "text/plain; charset=utf-8"), f"{map.name}.txt")
