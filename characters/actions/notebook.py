"""The notebook of people and places."""

from django.core.exceptions import PermissionDenied
from django.forms import HiddenInput

from campaign.forms.fields import Choice, Flag, Number, Row, Text, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import EditConflictError
from characters.models import Acquaintance


@action(
    "Add to the notebook",
    PLAYERS,
    undoable=False,
    then="acquaintance",
    name=Words("Name"),
    kind=Choice("Kind", ["person", "place"]),
    unmet=Flag("Not met yet"),
)
def note_down(play: Play, name: str, kind: str, unmet: bool) -> Acquaintance:
    met = not (unmet and play.member.is_referee)
    noted = Acquaintance.objects.create(campaign=play.campaign, name=name, kind=kind, met=met)
    _tell(play, noted, f"{play.member} added {name} to the notebook.")
    return noted


@action(
    "Write in the notebook",
    PLAYERS,
    undoable=False,
    noted=Row(Acquaintance, "Page"),
    secret=Flag("For the referee alone"),
    text=Text("Text", 20_000, required=False),
    version=Number("Version", 0, 10**9, widget=HiddenInput),
)
def write_up(play: Play, noted: Acquaintance, secret: bool, text: str, version: int) -> None:
    """Each text has a version of its own, since a shared one would tell players of secret edits."""
    if not play.member.is_referee and (secret or not noted.met):
        raise PermissionDenied("That is the referee's.")
    side = "secret" if secret else "public"
    theirs, latest = getattr(noted, side), getattr(noted, f"{side}_version")
    if version != latest and text != theirs:
        raise EditConflictError(theirs, latest)
    setattr(noted, side, text)
    setattr(noted, f"{side}_version", latest + 1)
    noted.save()
    _tell(play, noted, f"{play.member} wrote about {noted}.", secret)


@action(
    "File a notebook page",
    REFEREES,
    undoable=False,
    noted=Row(Acquaintance, "Page"),
    name=Words("Name"),
    place=Words("Where", required=False),
    met=Flag("The players know of it"),
)
def file_under(play: Play, noted: Acquaintance, name: str, place: str, met: bool) -> None:
    was_met, noted.name, noted.place, noted.met = noted.met, name, place, met
    noted.save()
    if was_met and not met:
        play.tell_of_prep("A page left the notebook.", shows=True)
    else:
        _tell(play, noted, f"The notebook's page on {noted} was filed{f' at {place}' if place else ''}.")


def _tell(play: Play, noted: Acquaintance, text: str, secret: bool = False) -> None:
    play.tell_of_prep(text, shows=noted.met and not secret)
