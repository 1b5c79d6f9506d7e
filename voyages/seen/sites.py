"""Keyed sites. Players have only those on their own chart, and never what the referee wrote for themselves."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from campaign.registry import Found
from campaign.rules.links import split_names
from campaign.rules.spans import Target
from campaign.seen.pages import in_full, kept_at
from campaign.seen.seat import Seat
from voyages.models import Expedition, HexNote, Map, RoomSeen
from voyages.models.knowledge import Discovery
from voyages.models.maps import Place, in_any_of, read_numbering
from voyages.rules.chart import BELOW_GROUND, TOWNS, Chart
from voyages.rules.finders import page_of
from voyages.rules.hexes import Hex
from voyages.rules.numbering import numbers_of
from voyages.rules.rooms import Room, parts_of, rooms_in
from voyages.rules.stocking.first_evening import EVENING
from voyages.rules.stocking.parts import in_order, name_of


@dataclass(frozen=True)
class SeenSite:
    name: str
    kind: str
    about: str
    uid: str = ""
    # The referee's.
    secret: str = ""
    unfound: bool = False
    hidden: bool = False
    secret_version: int = 0
    secret_names: str = ""
    tags: tuple[str, ...] = ()
    table: str = ""
    # Everyone's.
    public_version: int = 0
    other_names: str = ""
    names: tuple[str, ...] = ()  # all that this seat knows it by
    # The referee's.
    invented: bool = False  # some of its secret is as Naus made it up
    parts_invented: tuple[tuple[str, str], ...] = ()  # each one's label and name
    is_rollable: bool = False

    @property
    def public(self) -> str:
        return self.about

    @property
    def below_ground(self) -> bool:
        return self.kind in BELOW_GROUND

    @property
    def is_of_note(self) -> bool:
        return bool(self.about or self.secret or self.kind in TOWNS)

    @property
    def parts(self) -> tuple[Room, ...]:
        return parts_of(self.secret)

    @property
    def rooms(self) -> list[Room]:
        return rooms_in(self.secret)

    @property
    def room_numbers(self) -> list[str]:
        return [room.number for room in self.rooms]


def sites_in(seat: Seat, expedition: Expedition, hex: Hex, map: Map | None = None) -> list[SeenSite]:
    """On the company's map, unless the referee is looking at another."""
    map = map or expedition.map
    return sites_among(seat, map, [hex] if map.chart.sites_at(hex) else []).get(hex, [])


def sites_among(seat: Seat, map: Map, hexes: Collection[Hex]) -> dict[Hex, list[SeenSite]]:
    """Each hex's. Its towns and what is written of come first, with inventions after them; then the best known."""
    if not hexes:
        return {}
    known = Discovery.charted(map)
    sites: dict[Hex, list[SeenSite]] = {}
    places = Place.objects.filter(in_any_of(hexes), map=map).select_related("invention")
    for place in sorted(places, key=lambda place: (place.rank, place.name)):
        is_known = any(site.name == place.name for site in known.sites_at(place.hex))
        if seat.is_referee or is_known:
            sites.setdefault(place.hex, []).append(_with_invention(seat, place, _see(seat, place, is_known)))
    return {hex: sorted(there, key=_precedence) for hex, there in sites.items()}


def _precedence(site: SeenSite) -> tuple[bool, ...]:
    return not site.is_of_note, site.invented, site.unfound


def _with_invention(seat: Seat, place: Place, site: SeenSite) -> SeenSite:
    invention = getattr(place, "invention", None)
    if not (seat.is_referee and invention and invention.is_done):
        return site
    is_invented = any(words and words in place.secret for words in invention.parts.values())
    parts = tuple((label, name_of(label)) for label in in_order(invention.parts))
    return replace(site, invented=is_invented, parts_invented=parts, is_rollable=invention.sort != EVENING)


def _see(seat: Seat, place: Place, known: bool) -> SeenSite:
    site = SeenSite(
        name=place.name,
        kind=place.kind,
        about=place.about,
        uid=place.uid,
        public_version=place.public_version,
        other_names=place.other_names,
        names=tuple(place.names(secret_too=seat.is_referee)),
    )
    if not seat.is_referee:
        return site
    return replace(
        site,
        secret=place.secret,
        unfound=place.hidden and not known,
        hidden=place.hidden,
        secret_version=place.secret_version,
        secret_names=place.secret_names,
        tags=tuple(split_names(place.tags)),
        table=place.table_id or "",
    )


def among(seat: Seat, uids: QuerySet) -> Iterator[Target]:
    """Those of these sites and hex notes that the seat may read."""
    places = list(Place.objects.filter(uid__in=uids).only("name", "map", "col", "row").order_by("name", "col", "row"))
    notes = list(HexNote.objects.filter(uid__in=uids).defer("text").order_by("col", "row"))
    if not (places or notes):
        return
    expedition = Expedition.of(seat.campaign)
    written: list[Place | HexNote] = [*places, *notes]
    if seat.is_referee:
        yield from (target_of(each, expedition) for each in written)
    elif not expedition.mapless:
        charts = _players_charts(expedition)
        for each in written:
            known = charts.get(each.map_id)
            if not known or each.hex not in known:
                continue
            if isinstance(each, HexNote) or any(site.name == each.name for site in known.sites_at(each.hex)):
                yield target_of(each, expedition)


def _players_charts(expedition: Expedition) -> dict[str, Chart]:
    """By the id of each map that they have been on."""
    return {expedition.map_id: expedition.known} | {map.pk: Discovery.charted(map) for map in expedition.maps_left()}


def target_of(written: Place | HexNote, expedition: Expedition) -> Target:
    map = "" if written.map_id == expedition.map_id else written.map_id
    return replace(page_of(str(written), written.hex, map), subject=written.uid)


def searchable(seat: Seat) -> Iterator[Found]:
    """The referee's search takes in every map."""
    expedition = Expedition.of(seat.campaign)
    places, notes = Place.objects.filter(campaign=seat.campaign), HexNote.objects.filter(campaign=seat.campaign)
    if seat.is_referee:
        yield from _found(seat, expedition, places, notes, by_room=True)
    elif not expedition.mapless:
        for map, known in _players_charts(expedition).items():
            shown = {(site.hex, site.name) for site in known.sites}
            on_their_map = [place for place in places.filter(map=map) if (place.hex, place.name) in shown]
            noted = [note for note in notes.filter(map=map, secret=False) if note.hex in known]
            yield from _found(seat, expedition, on_their_map, noted)
    seen = RoomSeen.objects.filter(campaign=seat.campaign)
    sites = {target.subject: target for target in among(seat, seen.values("site"))}
    yield from (kept_at(sites[room.site], "room seen", room.name, room.note) for room in seen if room.site in sites)


def prepared(seat: Seat) -> Iterator[Found]:
    """For the referee: all but the sites that are as they were shipped."""
    places = Place.objects.filter(campaign=seat.campaign, own=True)
    yield from _found(seat, Expedition.of(seat.campaign), places, HexNote.objects.filter(campaign=seat.campaign))


def _found(
    seat: Seat, expedition: Expedition, places: Iterable[Place], notes: Iterable[HexNote], by_room: bool = False
) -> Iterator[Found]:
    every = list(Map.objects.filter(campaign=seat.campaign).only("name", "numberings"))
    maps = {each.uid: each.name for each in every if each.uid != expedition.map_id}
    books = {each.uid: list(map(read_numbering, each.numberings)) for each in every if seat.is_referee}

    def in_the_book(written: Place | HexNote) -> list[str]:
        return numbers_of(books.get(written.map_id, ()), written.hex)

    def numbers(written: Place | HexNote) -> tuple[str, ...]:
        theirs = in_the_book(written)
        return str(written.hex), *theirs, *(number.replace(".", "") for number in theirs)

    def where(written: Place | HexNote) -> str:
        hex = f"hex {written.hex} of {maps[written.map_id]}" if written.map_id in maps else f"hex {written.hex}"
        return ", ".join([hex, *(f"{number} in the book" for number in in_the_book(written))])

    for place in sorted(places, key=lambda place: (place.hex, place.name)):
        site, query = _see(seat, place, known=True), target_of(place, expedition).query
        rooms = site.rooms if by_room and site.secret else []
        secrets = [part.text for part in site.parts if not part.number] if rooms else [site.secret]
        text = in_full(site.other_names, site.secret_names, site.about, *secrets)
        yield Found(
            site.kind, site.name, text, "hex", query=query, where=where(place), tags=site.tags, numbers=numbers(place)
        )
        for room in rooms:
            anchor, within = f"#room-{site.uid}-{room.number}", f"{site.name}, {where(place)}"
            yield Found("room", str(room), room.text, "hex", query=query + anchor, where=within)
    for note in sorted(notes, key=lambda note: (note.hex, note.secret)):
        if note.text:
            kind, query = "secret note" if note.secret else "note", target_of(note, expedition).query
            yield Found(
                kind, str(note), note.text, "hex", query=query, where=maps.get(note.map_id, ""), numbers=numbers(note)
            )
