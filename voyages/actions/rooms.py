"""Which room of a keyed site the party is in, and the players' list of those that they have seen."""

from django.db.models import QuerySet

from campaign.forms.fields import Flag, Number, Row, Words
from campaign.models import Picture
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import ordinal
from voyages.actions.afloat import fleet_of, party_of
from voyages.models import Delve, Place, RoomSeen
from voyages.rules.chart import BELOW_GROUND
from voyages.rules.rooms import Room


def site_called(play: Play, name: str) -> Place | None:
    """In the party's hex."""
    return _sites_here(play).filter(name=name).first()


def only_way_down(play: Play) -> str:
    """The name of the one cave or tomb with rooms that the players know of in the party's hex, or blank."""
    below = _sites_here(play).filter(kind__in=BELOW_GROUND)
    found = [site for site in below if site.rooms and site.is_known()]
    return found[0].name if len(found) == 1 else ""


def _sites_here(play: Play) -> QuerySet[Place]:
    party = party_of(play)
    return Place.objects.filter(map=fleet_of(play).expedition.map_id, col=party.col, row=party.row)


def go_in(play: Play, delve: Delve, site: Place) -> None:
    delve.site = site.uid
    delve.save()
    for room in site.rooms[:1]:
        come_to(play, delve, room)


def room_of(play: Play, delve: Delve, number: str) -> Room:
    """A cave may have been keyed only after the party went into it."""
    site = Place.objects.filter(campaign=play.campaign, uid=delve.site).first() or site_called(play, delve.name)
    room = next((room for room in (site.rooms if site else ()) if room.number == number), None)
    if not (site and room):
        raise RefusalError(f"The key of {delve} has no room {number}. Look at the page again.")
    delve.site = site.uid
    return room


def come_to(play: Play, delve: Delve, room: Room) -> None:
    """The players are told its name, and never its number, which would say how many there are."""
    seen = RoomSeen.objects.filter(campaign=play.campaign, site=delve.site)
    known = seen.filter(number=room.number).first()
    if known:
        known.rely_on()
        text, did = f"The party came back to: {known}.", None
    else:
        name = room.name or f"The {ordinal(seen.count() + 1)} room"
        RoomSeen.objects.create(
            campaign=play.campaign, site=delve.site, number=room.number, name=name, day=play.game.day
        )
        text, did = f"The party came to: {name}.", Deed("room", what=room.name)
    delve.room = room.number
    delve.save()
    play.tell(EVERYONE, "turn", text, about=[delve], topic="caves", retractable=True, did=did)


@action(
    "Make a note of a room",
    PLAYERS,
    room=Row(RoomSeen, "Room"),
    name=Words("We call it"),
    note=Words("What to remember", 300, required=False),
)
def note_room(play: Play, room: RoomSeen, name: str, note: str) -> None:
    room.name = name
    room.note = note
    room.save()
    play.tell(EVERYONE, "turn", f"{play.member} made a note of a room: {name}.", routine=True)


@action(
    "Pin a room on a picture",
    REFEREES,
    undoable=False,
    picture=Row(Picture, "Picture"),
    room=Words("Room", 4),
    across=Number("% across", 0, 100, required=False),
    down=Number("% down", 0, 100, required=False),
    unpin=Flag("Unpin it"),
)
def pin_room(play: Play, picture: Picture, room: str, across: int | None, down: int | None, unpin: bool) -> None:
    site = Place.objects.filter(campaign=play.campaign, uid=picture.page).first()
    if not (site and room in [each.number for each in site.rooms]):
        raise RefusalError(f"The page that this picture is on has no room {room}.")
    if unpin:
        picture.pins.pop(room, None)
    elif across is None or down is None:
        raise RefusalError("Tap the picture where the room is, or say how far across and down.")
    else:
        picture.pins[room] = [across, down]
    picture.save(update_fields=["pins"])
    shows = picture.is_shown() and RoomSeen.objects.filter(site=site.uid, number=room).exists()
    play.tell_of_prep(f"Room {room} is {'unpinned' if unpin else 'pinned'}.", shows)
