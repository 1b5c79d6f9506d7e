"""The one way to change play: one transaction, under the campaign's lock, that writes one entry."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from campaign import registry
from campaign.forms.action import Data
from campaign.live.counters import announce
from campaign.models import Audience, Campaign, Change, Entry, Line, Member, Mention, Pause
from campaign.models.journal import Journal, recording
from campaign.models.prepared import first, prepared
from campaign.play import hand
from campaign.play.catalogue import ACTIONS
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Answer, PausedError, Question, StaleTapeError, Tape, read_face

Outcome = Entry | Pause

STALE = Question("Play has moved on since this began, so its dice no longer fit.", options=(("again", "Start again"),))


@contextmanager
def locked(member: Member) -> Iterator[Member]:
    """Hold the campaign's lock, and give the member as they stand now."""
    with transaction.atomic():
        _lock(member.campaign_id)
        yield _seated(member.pk)


def run(member: Member, name: str, data: Data, key: str, face: hand.Face | None = None) -> Outcome:
    with locked(member) as member:
        return _start(member, name, _declared(name, data), key, face)


def run_again(member: Member, uid: str, data: Data, key: str) -> Outcome:
    """Undo an entry and do it afresh with the same dice, or do neither."""
    with locked(member) as member:
        if not member.is_referee:
            raise PermissionDenied("Only the referee can do that.")
        earlier = Entry.objects.filter(campaign=member.campaign_id, uid=uid).first()
        if not earlier:
            raise RefusalError("That entry is no longer there.")
        if isinstance(_start(member, "undo", {"entry": [uid]}, key, None), Pause):
            raise RefusalError("Later entries depend on that one. Undo it from the chronicle to see which.")
        return _start(member, earlier.action, {**_declared(earlier.action, data), "again": [uid]}, key, None)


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
    with locked(member) as member:
        pauses = Pause.objects.filter(campaign=member.campaign_id, called_by__undone_by__isnull=True)
        pause = pauses.filter(uid=uid).first()
        if not pause:
            return _finished(member, uid)
        if not (member.is_referee or member.pk == pause.asked_id):
            raise PermissionDenied("That question is for someone else.")
        if step != len(pause.tape):
            return pause  # a double tap: this question has its answer
        question = Question.load(pause.question)
        given = _read_answer(question, faces, choice, roll, face or hand.system_face)
        if question != STALE:
            pause.tape = [*pause.tape, asdict(given)]
        pause.member = member if member.pk == pause.member_id else _seated(pause.member_id)
        if roll == "rest" and pause.asked_id == pause.member_id:
            pause.typing = False
        return _attempt(pause, face)


@prepared
def _lock(campaign: str) -> QuerySet[Campaign]:
    # The default lock would also block every insert that refers to the campaign.
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign)


@prepared
def _members(pk: int) -> QuerySet[Member]:
    return Member.objects.select_related("campaign__game__session").filter(pk=pk, seated=True)


@prepared
def _requests(member: int, key: str, *, kind: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = kind.objects.filter(member=member, key=key)
    return rows


def _seated(pk: int) -> Member:
    member = first(_members(pk))
    if not member:
        raise PermissionDenied("That member is no longer at this table.")
    return member


def _declared(name: str, data: Data) -> Data:
    declared = {field: data[field] for field in ACTIONS[name].form.base_fields if field in data}
    if any("\x00" in value for values in declared.values() for value in values):
        raise RefusalError("The text has a null character in it, which cannot be stored.")
    return declared


def _start(member: Member, name: str, data: Data, key: str, face: hand.Face | None) -> Outcome:
    # The same key with other contents is a new request: its first reply was lost, and the person went on typing.
    key = hashlib.sha256(json.dumps([key, name, data], sort_keys=True).encode()).hexdigest()
    earlier: list[Outcome] = _requests(member.pk, key, kind=Entry) or _requests(member.pk, key, kind=Pause)
    if earlier:
        return earlier[0]
    session = member.campaign.game.session
    typing = member.types_dice or bool(session and session.on_paper and member.is_referee)
    return _attempt(
        Pause(campaign=member.campaign, member=member, action=name, key=key, data=data, typing=typing), face
    )


def _finished(member: Member, uid: str) -> Entry:
    entry = Entry.objects.filter(campaign=member.campaign_id, uid=uid).first()
    if not entry:
        raise RefusalError("That roll was set aside.")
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


def _attempt(pause: Pause, face: hand.Face | None) -> Outcome:
    """Run the action from its start. If it must ask someone, all that is kept is the tape."""
    action, member, game = ACTIONS[pause.action], pause.member, pause.member.campaign.game
    if member.role not in action.roles:
        raise PermissionDenied("Your role at this table does not allow that.")
    if member.campaign.archived:
        raise RefusalError("This campaign is archived. The referee can bring it back into play.")
    if not member.campaign.ruleset.offers(action.needs):
        raise RefusalError(f"{member.campaign.ruleset.name} has no such rule.")
    answering = hand.Hand(pause, face or hand.system_face)
    tape = Tape([Answer.load(stored) for stored in pause.tape], answering)
    # It takes the pause's id, so that a repeated last answer finds it.
    entry = Entry(uid=pause.uid, campaign=member.campaign, member=member, action=action.name, key=pause.key)
    entry.data, entry.time, entry.undoable = pause.data, game.time, action.undoable
    play, session = Play(member, entry, tape), game.session
    try:
        with transaction.atomic(), recording() as journal:
            made = action.perform(play, **action.form(member, pause.data).arguments())
    except PausedError as paused:
        return _wait(pause, tape.answers, paused.question, answering.asked(paused.question))
    except StaleTapeError:
        return _wait(pause, [], STALE, member)
    session = game.session or session
    entry.subject, entry.session = made.uid if action.then and made else "", session.uid if session else ""
    entry.tape = [asdict(given) for given in tape.answers]
    _write(play, journal, pause, face)
    return entry


def _wait(pause: Pause, answers: list[Answer], question: Question, asked: Member | None) -> Pause:
    before = pause.asked_id
    pause.tape, pause.question = [asdict(given) for given in answers], asdict(question)
    pause.asked = asked
    pause.save()
    announce(pause.campaign_id, {pause.member_id, pause.asked_id, before})
    return pause


def _write(play: Play, journal: Journal, pause: Pause, face: hand.Face | None) -> None:
    entry, lines = play.entry, [line for line, _ in play.lines]
    if not lines or play.dice.take_rolls():
        raise RuntimeError(f"{entry.action} must tell what it did and every die that it rolled.")
    entry.save()
    for line in lines:
        line.entry = entry
    Line.objects.bulk_create(lines)
    Mention.objects.bulk_create(Mention(line=line, subject=uid) for line, about in play.lines for uid in about)
    Change.objects.bulk_create(
        Change(entry=entry, model=model, row=pk, before=before, after=after)
        for model, pk, before, after in journal.changes()
    )
    for hear in registry.on_entry:
        hear(play)
    if pause.pk:
        pause.delete()
    for number, (member, name, data) in enumerate(play.calls):
        called = Pause(campaign=play.campaign, member=_seated(member.pk), action=name, data=data, called_by=entry)
        called.key, called.typing = f"{entry.uid}-{number}", True
        _attempt(called, face)
    everyone = any(line.audience == Audience.EVERYONE for line in lines)
    announce(entry.campaign_id, None if everyone else {entry.member_id, pause.asked_id, *(x.reader_id for x in lines)})
