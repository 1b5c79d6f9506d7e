"""A question that can no longer be answered withdraws itself, says why, and leaves its dice in the chronicle."""

import logging
from dataclasses import asdict

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaign.models import Entry, Member, Pause
from campaign.models.journal import Journal
from campaign.models.prepared import prepared
from campaign.play import attempts
from campaign.play.catalogue import ACTIONS
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Answer, Question
from campaign.rules.words import quoted

CAUSE = "withdrawn:"  # in the entry's data, where no form has a field of that name


class WithdrawnError(RefusalError):
    """Unlike any other refusal it leaves something written, so it is raised only once that is committed."""


@prepared
def _open(campaign: str) -> QuerySet[Pause]:
    return Pause.objects.filter(campaign=campaign, called_by__undone_by__isnull=True)


def sweep(campaign: str) -> None:
    """After an entry: withdraw whatever it has made pointless."""
    for pause in _open(campaign):
        if not ACTIONS[pause.action].ahead and (cause := objection(pause)):  # what reads ahead is too slow for the lock
            withdraw(pause, cause)


def objection(pause: Pause, choice: str = "") -> str:
    """Why the action would now be refused before its next roll, with this choice or none. Blank if not."""
    tape = [*pause.tape, asdict(Answer(Question.load(pause.question), choice=choice))] if choice else pause.tape
    try:
        attempts.rehearse(pause, tape)
    except (RefusalError, PermissionDenied) as refusal:
        return str(refusal) or "That is no longer allowed."
    except Exception:  # or one broken question would stop every action at the table
        logging.exception("A paused %s failed.", pause.action)
        return "Naus could not finish it. The server's log has the cause."
    return ""


def withdraw(pause: Pause, cause: str) -> Entry:
    """Whoever began the action is told why. Whoever was only asked hears that they need not answer."""
    asked = pause.asked
    pause.member = Member.objects.get(pk=pause.member_id)  # not the copy that the action changed
    play = attempts.begin(pause, lambda question: None)
    text = f"{quoted(ACTIONS[pause.action].title)} was withdrawn."
    session = play.game.session
    play.entry.action, play.entry.undoable = "set-aside", False
    play.entry.data = {**pause.data, CAUSE: [f"{text} {cause}"]}
    play.entry.session = session.uid if session else ""
    if not play.tell_unused(play.dice.left_over(), f"{text} {cause}"):
        play.tell(pause.member, "roll", f"{text} {cause}")
    if asked and asked != pause.member and not asked.is_referee:
        play.tell(asked, "roll", f"{text} It needs no answer.")
    attempts.write(play, Journal(), pause, None)
    return play.entry


def cause_of(entry: Entry) -> str:
    """Blank unless the entry records a withdrawal."""
    return str(entry.data.get(CAUSE, [""])[0])
