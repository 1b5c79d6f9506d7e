"""The rooms of a site: for the referee its key, and for everyone those that the party has seen."""

from dataclasses import dataclass

from campaign.seen.pictures import SeenPicture
from campaign.seen.seat import Seat
from voyages.drawing.floor_plans import DrawnPlan, draw
from voyages.models import Place, RoomSeen
from voyages.rules.floor_plans import explored, plan_of
from voyages.rules.rooms import Room
from voyages.seen.sites import SeenSite


@dataclass(frozen=True)
class Visited:
    """A room as the players keep it."""

    uid: str
    name: str
    note: str
    day: int
    here: bool


@dataclass(frozen=True)
class KeyedRoom:
    room: Room
    key: str  # in its spots: its number, or for what lies outside any room, the number of the one before
    first_seen: int | None  # the day


@dataclass(frozen=True)
class Whereabouts:
    """The referee's view of where the party is in a site."""

    here: KeyedRoom | None
    exits: list[KeyedRoom]
    others: list[KeyedRoom]


@dataclass(frozen=True)
class Pin:
    label: str  # the room's number; for a player, its place in their own list
    name: str
    across: int
    down: int
    seen: bool
    here: bool


def pins(seat: Seat, site: object, picture: SeenPicture, here: str = "") -> list[Pin]:
    """Players have only those of the rooms that they have seen. Any page but a site's has none."""
    if not (isinstance(site, SeenSite) and picture._pins):
        return []
    seen = {row.number: (str(place), row.name) for place, row in enumerate(seen_in(seat, site.uid), 1)}
    labels = {room.number: (room.label, str(room)) for room in site.rooms} if seat.is_referee else seen
    return [
        Pin(label, name, across=at[0], down=at[1], seen=number in seen, here=number == here)
        for number, (label, name) in labels.items()
        if (at := picture._pins.get(number))
    ]


def floor_plan(seat: Seat, site: SeenSite | None, uid: str, here: str = "") -> DrawnPlan | None:
    """Of a site whose key gives directions. Players have the rooms that they have seen, numbered as they found them."""
    if seat.is_referee:
        plan = plan_of(site.rooms) if site else None
        if not (site and plan):
            return None
        labels = {room.number: (room.label, str(room)) for room in site.rooms}
        return draw(plan, labels, [row.number for row in seen_in(seat, uid)], here)
    seen = {row.number: (str(place), row.name) for place, row in enumerate(seen_in(seat, uid), 1)}
    place = Place.objects.filter(campaign=seat.campaign, uid=uid).first() if seen else None
    plan = plan_of(place.rooms) if place else None
    known = explored(plan, seen) if plan else None
    return draw(known, seen, seen, here) if known and known.squares else None


def next_to_pin(site: SeenSite, pinned: list[Pin]) -> str:
    done = {pin.label for pin in pinned}
    return next((room.number for room in site.rooms if room.label not in done), "")


def visited(seat: Seat, site: str, here: str = "") -> list[Visited]:
    """In the order that they were found. `here` is the number of the party's room."""
    return [Visited(row.uid, row.name, row.note, row.day, row.number == here) for row in seen_in(seat, site)]


def keyed(seat: Seat, site: SeenSite) -> list[KeyedRoom]:
    """All the parts of its key, in order. Only the referee's `site` has one."""
    days = {row.number: row.day for row in seen_in(seat, site.uid)} if site.rooms else {}
    parts, last = [], ""
    for part in site.parts:
        parts.append(KeyedRoom(part, part.number or f"0g{last}", days.get(part.number)))
        last = part.number
    return parts


def whereabouts(seat: Seat, site: SeenSite, number: str) -> Whereabouts:
    rooms = [part for part in keyed(seat, site) if part.room.number]
    here = next((each for each in rooms if each.room.number == number), None)
    exits = [each for each in rooms if here and each.room.number in here.room.exits]
    others = [each for each in rooms if each is not here and each not in exits]
    return Whereabouts(here, exits, others)


def seen_in(seat: Seat, site: str) -> list[RoomSeen]:
    key = f"rooms {site}"
    if key not in seat.loaded:
        seat.loaded[key] = list(RoomSeen.objects.filter(campaign=seat.campaign, site=site))
    return list(seat.loaded[key])
