"""One run of an action from its start, under the campaign's lock. It ends as an entry, or as a question."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from campaign import registry
from campaign.live.counters import announce
from campaign.models import Audience, Change, Entry, Line, Member, Mention, Pause
from campaign.models.journal import Journal, recording
from campaign.models.prepared import first, prepared
from campaign.play import hand, notices
from campaign.play.catalogue import ACTIONS
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Answer, PausedError, Question, Tape


@prepared
def _members(pk: int) -> QuerySet[Member]:
    return Member.objects.select_related("campaign__game__session").filter(pk=pk, seated=True)


def seated(pk: int) -> Member:
    """A member and their campaign as they stand, in copies that nothing else has changed."""
    member = first(_members(pk))
    if not member:
        raise PermissionDenied("That member is no longer at this table.")
    return member


def attempt(pause: Pause, face: hand.Face | None, read_ahead: object = None) -> Entry | Pause:
    """Run the action. If it must ask someone, all that is kept is the tape."""
    answering = hand.Hand(pause, face or hand.system_face)
    play = begin(pause, answering)
    play.read_ahead = read_ahead
    session = play.game.session
    try:
        with transaction.atomic(), recording() as journal:
            made = perform(play)
    except PausedError as paused:
        if len(paused.question.options) == 1 and not ACTIONS[pause.action].ahead:
            rehearse(pause, [asdict(given) for given in play.dice.answers])  # nobody is asked to allow what cannot be
        return _wait(pause, play.dice.answers, paused.question, answering.asked(paused.question))
    entry, session = play.entry, play.game.session or session
    entry.subject = made.uid if ACTIONS[pause.action].then and made else ""
    entry.session = session.uid if session else ""
    entry.tape = [asdict(given) for given in play.dice.played]
    if not play.lines or play.dice.take_rolls():
        raise RuntimeError(f"{entry.action} must tell what it did and every die that it rolled.")
    _tell_left_over(play)
    write(play, journal, pause, face)
    return entry


def rehearse(pause: Pause, tape: list[dict[str, Any]]) -> None:
    """Run the action past its warnings as far as its next roll or choice, only to see whether it is refused."""
    member = seated(pause.member_id)
    rehearsal = Pause(uid=pause.uid, member=member, action=pause.action, data=dict(pause.data), tape=tape)
    with suppress(PausedError), transaction.atomic(), recording():
        perform(begin(rehearsal, _go_ahead))
        transaction.set_rollback(True)


def _go_ahead(question: Question) -> Answer | None:
    return Answer(question, choice=question.options[0][0]) if len(question.options) == 1 else None


def begin(pause: Pause, fresh: Callable[[Question], Answer | None]) -> Play:
    member = pause.member
    # It takes the pause's id, so that a repeated last answer finds it.
    entry = Entry(uid=pause.uid, campaign=member.campaign, member=member, action=pause.action, key=pause.key)
    entry.data = pause.data
    entry.time = member.campaign.game.time
    entry.undoable = ACTIONS[pause.action].undoable
    return Play(member, entry, Tape([Answer.load(stored) for stored in pause.tape], fresh))


def perform(play: Play) -> Any:
    """Call the action's function, if this member may. Gives whatever that gives."""
    action, campaign = ACTIONS[play.entry.action], play.campaign
    if play.member.role not in action.roles:
        raise PermissionDenied("Your role at this table does not allow that.")
    require_in_play(play.member)
    if not campaign.ruleset.offers(action.needs):
        raise RefusalError(f"{campaign.ruleset.name} has no such rule.")
    made = action.perform(play, **action.form(play.member, play.entry.data).arguments())
    for finish in registry.on_performed:
        finish(play)
    return made


def require_in_play(member: Member) -> None:
    if member.campaign.archived:
        raise RefusalError("This campaign is archived. The referee can bring it back into play.")


def write(play: Play, journal: Journal, pause: Pause, face: hand.Face | None) -> None:
    """Store the entry in its pause's place, start the actions that it called for, and wake its readers."""
    entry, lines = play.entry, [line for line, _ in play.lines]
    entry.save()
    for line in lines:
        line.entry = entry
    Line.objects.bulk_create(lines)
    Mention.objects.bulk_create(Mention(line=line, subject=uid) for line, about in play.lines for uid in about)
    play.changes = Change.objects.bulk_create(
        Change(entry=entry, model=model, row=pk, before=before, after=after)
        for model, pk, before, after in journal.changes()
    )
    notices.tell_of_lines(play)
    for hear in registry.on_entry:
        hear(play)
    if pause.pk:
        Pause.objects.filter(pk=pause.pk).delete()
    for number, (member, name, data) in enumerate(play.calls):
        called = Pause(campaign=play.campaign, member=seated(member.pk), action=name, data=data, called_by=entry)
        called.key, called.typing = f"{entry.uid}-{number}", True
        attempt(called, face)
    everyone = any(line.audience == Audience.EVERYONE for line in lines)
    announce(entry.campaign_id, None if everyone else {entry.member_id, pause.asked_id, *(x.reader_id for x in lines)})


def _wait(pause: Pause, answers: list[Answer], question: Question, asked: Member | None) -> Pause:
    before = pause.asked_id
    pause.tape, pause.question = [asdict(given) for given in answers], asdict(question)
    pause.asked = asked
    pause.save()
    announce(pause.campaign_id, {pause.member_id, pause.asked_id, before})
    return pause


def _tell_left_over(play: Play) -> None:
    play.tell_unused(play.dice.left_over(), "Play moved on, and these dice were not needed.", routine=True)
