"""Journals, recaps and the names of voyages."""

from django.db.models import Q
from django.forms import HiddenInput

from campaign.forms.fields import Flag, Number, Row, Text, Words
from campaign.models import Audience, GameSession, Line
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.keys import NOT_STORY, PREP
from campaign.rules.refusal import EditConflictError, RefusalError
from characters.forms import FINISHED, OwnHero
from characters.models import Character
from saga.models import Recap, VoyageName

LONGEST_RECAP = 20_000


@action("Write in a journal", PLAYERS, hero=OwnHero(FINISHED), text=Text("Entry", 4000))
def write_journal(play: Play, hero: Character, text: str) -> None:
    play.tell(EVERYONE, "journal", f"From {hero}'s journal: {text}", about=[hero], retractable=True)


@action(
    "Name a voyage",
    PLAYERS,
    day_one=Number("It begins on day", 1, 10**7),
    name=Words("Name", required=False),
    summary=Words("Summary", 500, required=False),
)
def name_voyage(play: Play, day_one: int, name: str, summary: str) -> None:
    """With no name, its days go back to the voyage before."""
    named = VoyageName.objects.filter(campaign=play.campaign, first_day=day_one).first()
    if day_one > play.game.day:
        raise RefusalError(f"It is only day {play.game.day}.")
    if named and not name:
        named.delete()
    elif not name:
        raise RefusalError("Give the voyage a name.")
    else:
        named = named or VoyageName(campaign=play.campaign, first_day=day_one)
        named.name, named.summary = name, summary
        named.save()
    called = f"is called “{name}”" if name else "lost its name"
    play.tell(EVERYONE, "note", f"The voyage from day {day_one} {called}.", routine=True)


@action(
    "Save a recap",
    REFEREES,
    session=Row(GameSession, "Session"),
    text=Text("Recap", LONGEST_RECAP),
    version=Number("Version", 0, 2**31 - 2, widget=HiddenInput),
    publish=Flag("Publish it"),
)
def save_recap(play: Play, session: GameSession, text: str, version: int, publish: bool) -> None:
    recap = Recap.objects.filter(session=session).first() or Recap(campaign=play.campaign, session=session)
    if version != recap.version and text != recap.text:
        raise EditConflictError(recap.text, recap.version)
    was = recap.published
    recap.text, recap.published, recap.version = text, publish, recap.version + 1
    recap.save()
    if publish and not was:
        play.tell(EVERYONE, "recap", f"The recap of session {session.number} is out.", about=[recap], retractable=True)
    else:
        deed = "revised" if publish else "withdrawn" if was else "saved as a draft"
        told = f"The recap of session {session.number} was {deed}."
        play.tell(EVERYONE if was else REFEREE, "recap", told, about=[recap], routine=True)


@action(
    "Star a line",
    PLAYERS,
    undoable=False,
    line=Row(
        Line,
        "Line",
        Q(audience=Audience.EVERYONE, routine=False, entry__undone_by=None) & ~Q(kind__in=(*NOT_STORY, PREP)),
    ),
    unstar=Flag("Take the star off"),
)
def star_line(play: Play, line: Line, unstar: bool) -> None:
    """The star is the whole table's. Recaps and sagas always tell of such a line."""
    line.starred = not unstar
    line.save(update_fields=["starred"])
    play.tell_of_prep("The star is off." if unstar else "Starred. The saga will keep it.", shows=True)
