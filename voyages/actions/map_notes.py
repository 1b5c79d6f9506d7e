"""Notes that anyone pins on the chart. They are not play."""

from django.core.exceptions import PermissionDenied

from campaign.forms.fields import Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from voyages.models import Expedition, MapNote
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex

MOST_NOTES = 200  # on one map


@action("Pin a note on the map", PLAYERS, undoable=False, place=Words("At"), text=Words("A note for everyone", 120))
def pin_note(play: Play, place: str, text: str) -> None:
    expedition = Expedition.of(play.campaign)
    hex, name = on_the_players_chart(expedition, place)
    notes = MapNote.objects.filter(campaign=play.campaign, map=expedition.map)
    if notes.count() >= MOST_NOTES:
        raise RefusalError(f"A map holds at most {MOST_NOTES} notes. Take one down first.")
    MapNote.objects.get_or_create(
        campaign=play.campaign, map=expedition.map, member=play.member, col=hex.col, row=hex.row, text=text
    )
    play.tell_of_prep(f"The note is pinned at {name}.", shows=True)


@action("Take a note off the map", PLAYERS, undoable=False, note=Row(MapNote, "Note"))
def unpin_note(play: Play, note: MapNote) -> None:
    if not play.member.is_referee and note.member_id != play.member.pk:
        raise PermissionDenied("Only whoever pinned it, or the referee, can take it down.")
    note.delete()
    play.tell_of_prep("The note is down.", shows=True)


def on_the_players_chart(expedition: Expedition, place: str) -> tuple[Hex, str]:
    """For the referee too, so that naming a place cannot give away where it is."""
    if expedition.mapless:
        raise RefusalError("No chart is any use until the company knows where it is.")
    return locate(hopeful(expedition.known), place)
