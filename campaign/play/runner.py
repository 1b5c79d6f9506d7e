"""The one way to change play: one transaction, under the campaign's lock, that writes one entry."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from campaign.forms.action import Data
from campaign.live.editions import noting_changes
from campaign.models import Campaign, Entry, Member, Pause
from campaign.models.prepared import prepared
from campaign.play import hand, withdrawing
from campaign.play.attempts import attempt, require_in_play, seated
from campaign.play.catalogue import ACTIONS
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Answer, Question, read_face

Outcome = Entry | Pause

# Stored in pauses of format 1, and answered by starting again.
STALE = Question("Play has moved on since this began, so its dice no longer fit.", options=(("again", "Start again"),))


@contextmanager
def locked(member: Member) -> Iterator[Member]:
    """Hold the campaign's lock, and give the member as they stand now."""
    with transaction.atomic():
        _lock(member.campaign_id)
        member = seated(member.pk)
        with noting_changes(member.campaign):
            yield member


def run(member: Member, name: str, data: Data, key: str, face: hand.Face | None = None) -> Outcome:
    data = _declared(name, data)
    read_ahead = _read_ahead(member, name, data)
    with locked(member) as member:
        return _swept(_start(member, name, data, key, face, read_ahead))


def run_again(member: Member, uid: str, data: Data, key: str) -> Outcome:
    """Undo an entry and do it afresh with the same dice, or do neither."""
    read_ahead = _read_ahead(member, "undo", {"entry": [uid]})
    with locked(member) as member:
        if not member.is_referee:
            raise PermissionDenied("Only the referee can do that.")
        earlier = Entry.objects.filter(campaign=member.campaign_id, uid=uid).first()
        if not earlier:
            raise RefusalError("That entry is no longer there.")
        if isinstance(_start(member, "undo", {"entry": [uid]}, key, None, read_ahead), Pause):
            raise RefusalError("Later entries depend on that one. Undo it from the chronicle to see which.")
        return _swept(_start(member, earlier.action, {**_declared(earlier.action, data), "again": [uid]}, key, None))


def answer(
    member: Member,
    uid: str,
    step: int,
    faces: Sequence[str] = (),
    choice: str = "",
    roll: str = "",
    face: hand.Face | None = None,
) -> Outcome:
    """Answer question number `step` of a paused action. `roll` is "this" or "rest" to have Naus fill the blanks."""
    pauses = Pause.objects.filter(campaign=member.campaign_id, uid=uid, called_by__undone_by__isnull=True)
    glimpse = pauses.first()
    read_ahead = glimpse and _read_ahead(member, glimpse.action, glimpse.data)
    with locked(member) as member:
        pause = pauses.first()
        if not pause:
            return _finished(member, uid)
        if not (member.is_referee or member.pk == pause.asked_id):
            raise PermissionDenied("That question is for someone else.")
        if step != len(pause.tape):
            return pause  # a double tap: this question has its answer
        require_in_play(member)
        given = _read_answer(Question.load(pause.question), faces, choice, roll, face or hand.system_face)
        if roll == "rest" and pause.asked_id == pause.member_id:
            pause.typing = False
        try:
            with transaction.atomic():
                return _swept(_carry_on(member, pause, given, face, read_ahead))
        except (RefusalError, PermissionDenied) as refusal:
            if _has_another_answer(pauses.get(), given):
                raise
            withdrawn = withdrawing.withdraw(pause, str(refusal))
    raise _withdrawal(member, withdrawn)


def _carry_on(member: Member, pause: Pause, given: Answer, face: hand.Face | None, read_ahead: object) -> Outcome:
    if given.question != STALE:
        pause.tape = [*pause.tape, asdict(given)]
    pause.member = member if member.pk == pause.member_id else seated(pause.member_id)
    return attempt(pause, face, read_ahead)


def _has_another_answer(pause: Pause, refused: Answer) -> bool:
    others = (key for key, _ in refused.question.options if key != refused.choice)
    return any(not withdrawing.objection(pause, other) for other in others)


def _withdrawal(member: Member, entry: Entry) -> withdrawing.WithdrawnError:
    may_know = member.is_referee or member.pk == entry.member_id
    return withdrawing.WithdrawnError(withdrawing.cause_of(entry) if may_know else "That no longer needs an answer.")


def _read_ahead(member: Member, name: str, data: Data) -> object:
    ahead = ACTIONS[name].ahead
    return ahead(member.campaign_id, data) if ahead else None


def _swept(outcome: Outcome) -> Outcome:
    if isinstance(outcome, Entry):
        withdrawing.sweep(outcome.campaign_id)
    return outcome


@prepared
def _lock(campaign: str) -> QuerySet[Campaign]:
    # The default lock would also block every insert that refers to the campaign.
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign)


@prepared
def _done(member: int, key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(member=member, key=key)


@prepared
def _waiting(member: int) -> QuerySet[Pause]:
    return Pause.objects.filter(member=member)


def _asks_already(pause: Pause, name: str, data: Data) -> bool:
    """Whoever taps again while a choice is before them means the same thing, and is not asked twice."""
    has_dice = not pause.question["options"] or any(given["faces"] for given in pause.tape)
    return (pause.action, pause.data) == (name, data) and not (has_dice or pause.called_by_id)


def _declared(name: str, data: Data) -> Data:
    declared = {field: data[field] for field in ACTIONS[name].form.base_fields if field in data}
    if any("\x00" in value for values in declared.values() for value in values):
        raise RefusalError("The text has a null character in it, which cannot be stored.")
    return declared


def _start(
    member: Member, name: str, data: Data, key: str, face: hand.Face | None, read_ahead: object = None
) -> Outcome:
    # The same key with other contents is a new request: its first reply was lost, and the person went on typing.
    key = hashlib.sha256(json.dumps([key, name, data], sort_keys=True).encode()).hexdigest()
    if done := _done(member.pk, key):
        return done[0]
    waiting = _waiting(member.pk)
    if retried := [each for each in waiting if each.key == key]:
        return retried[0]
    session = member.campaign.game.session
    typing = member.types_dice or bool(session and session.on_paper and member.is_referee)
    pause = Pause(campaign=member.campaign, member=member, action=name, key=key, data=data, typing=typing)
    if asked := [each for each in waiting if _asks_already(each, name, data)]:
        pause.pk, pause.uid, pause.asked_id = asked[0].pk, asked[0].uid, asked[0].asked_id  # it takes that one's place
    return attempt(pause, face, read_ahead)


def _finished(member: Member, uid: str) -> Entry:
    entry = Entry.objects.filter(campaign=member.campaign_id, uid=uid).first()
    if not entry:
        raise RefusalError("That roll was set aside.")
    if withdrawing.cause_of(entry):
        raise _withdrawal(member, entry)
    return entry


def _read_answer(question: Question, faces: Sequence[str], choice: str, roll: str, face: hand.Face) -> Answer:
    if question.options:
        if choice not in dict(question.options):
            raise RefusalError("That is not one of the choices.")
        return Answer(question, choice=choice)
    if len(faces) > question.count:
        raise RefusalError(f"This roll is {question.count}d{question.sides}, and {len(faces)} dice were typed.")
    typed = [*(value.strip() for value in faces), *[""] * (question.count - len(faces))]
    read = [read_face(value, question.sides) if value or not roll else 0 for value in typed]
    return Answer(question, tuple(value or face(question.sides) for value in read), typed=any(typed))
