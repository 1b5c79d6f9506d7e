"""Keyed sites. Players have only those on their own chart, and never what the referee wrote for themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.registry import Found
from campaign.seen.seat import Seat
from voyages.models import Expedition, HexNote
from voyages.models.maps import Place
from voyages.rules.hexes import Hex


@dataclass(frozen=True)
class SeenSite:
    name: str
    kind: str
    about: str
    # The referee's.
    uid: str = ""
    secret: str = ""
    unfound: bool = False

    @property
    def below_ground(self) -> bool:
        return self.kind in ("cave", "tomb")


def sites_in(seat: Seat, expedition: Expedition, hex: Hex) -> list[SeenSite]:
    if not expedition.chart.sites_at(hex):
        return []
    known = [site.name for site in expedition.known.sites_at(hex)]
    places = sorted(
        Place.objects.filter(map=expedition.map_id, col=hex.col, row=hex.row), key=lambda p: (p.rank, p.name)
    )
    if not seat.is_referee:
        return [SeenSite(place.name, place.kind, place.about) for place in places if place.name in known]
    return [
        SeenSite(place.name, place.kind, place.about, place.uid, place.secret, place.hidden and place.name not in known)
        for place in places
    ]


def searchable(seat: Seat) -> Iterator[Found]:
    expedition, referee = Expedition.of(seat.campaign), seat.is_referee
    if expedition.mapless and not referee:
        return
    chart = expedition.chart if referee else expedition.known
    shown = {(site.hex, site.name) for site in chart.sites}
    places = Place.objects.filter(map=expedition.map_id).values_list("col", "row", "name", "kind", "about", "secret")
    for col, row, name, kind, about, secret in sorted(places):
        if (hex := Hex(col, row), name) in shown:
            yield Found(kind, name, f"{about}\n{secret * referee}".strip(), "hex", query=f"?place={hex}")
    for note in HexNote.objects.filter(map=expedition.map_id).exclude(text="").order_by("col", "row", "secret"):
        if (hex := Hex(note.col, note.row)) in chart and (referee or not note.secret):
            yield Found("note", f"Hex {hex}", note.text, "hex", query=f"?place={hex}")
