"""Game sessions: the evenings on which the campaign is played."""

from datetime import date

from django import forms
from django.db.models import Max

from campaign import registry
from campaign.forms.fields import Flag, Words
from campaign.models import GameSession
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError


@action(
    "Start a game session",
    REFEREES,
    title=Words("Title", required=False),
    played_on=forms.DateField(
        label="Played on",
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "Write it as 2026-03-31."},
    ),
    on_paper=Flag("Played on paper"),
)
def start_session(play: Play, title: str, played_on: date | None, on_paper: bool) -> None:
    if play.game.session:
        raise RefusalError(f"{play.game.session} is still going. End it first.")
    played_on = played_on or play.entry.made.date()
    last = GameSession.objects.filter(campaign=play.campaign).aggregate(last=Max("number"))["last"] or 0
    last = max(last, play.game.sessions_before)
    play.game.session = GameSession.objects.create(
        campaign=play.campaign, number=last + 1, title=title, played_on=played_on.isoformat(), on_paper=on_paper
    )
    play.game.save()
    how = f"was played on paper on {played_on.day} {played_on:%B %Y}" if on_paper else "began"
    play.tell(EVERYONE, "session", f"Session {last + 1} {how}{f': {title}' if title else ''}.")


@action("End the game session", REFEREES, then="recaps")
def end_session(play: Play) -> None:
    if not play.game.session:
        raise RefusalError("No game session is going.")
    play.tell(EVERYONE, "session", f"Session {play.game.session.number} ended.")
    play.game.session = None
    play.game.save()
    for tidy in registry.on_session_end:
        tidy(play)
