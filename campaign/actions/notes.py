"""Words added to the chronicle, and secrets told late."""

from django.db.models import Q

from campaign.forms.fields import Flag, Row, Text
from campaign.models import Audience, Line, Member, Mention
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError


@action(
    "Write a note",
    PLAYERS,
    text=Text("Note", 4000),
    secret=Flag("Secret"),
    reader=Row(Member, "For", Q(seated=True), required=False),
)
def write_note(play: Play, text: str, secret: bool, reader: Member | None) -> None:
    if reader and not play.member.is_referee:
        raise RefusalError("A player's secret note goes to the referee alone.")
    if reader and not secret:
        raise RefusalError(f"This note is marked for {reader}. Keep it secret, or mark it for nobody.")
    hearers = (reader or play.member) if secret else EVERYONE
    signed = text if play.member.is_referee else f"{play.member} wrote: {text}"
    play.tell(hearers, "note", signed, retractable=play.member.is_referee)


@action("Reveal a secret", REFEREES, line=Row(Line, "Line", ~Q(audience=Audience.EVERYONE)))
def reveal_line(play: Play, line: Line) -> None:
    if Mention.objects.filter(subject=line.uid, line__entry__undone_by__isnull=True).exists():
        raise RefusalError("That has already been revealed.")
    told = play.tell(EVERYONE, line.kind, f"Revealed from day {line.day}: {line.text}", about=[line], retractable=True)
    told.rolls, told.check_made, told.topic = line.rolls, line.check_made, line.topic
