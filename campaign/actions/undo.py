"""Taking entries back, and restoring them."""

from collections.abc import Sequence
from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign.forms.action import Data
from campaign.forms.fields import Row
from campaign.models import Entry, Member, Pause
from campaign.play import retelling, rewind, undoing
from campaign.play.amends import amends_for, in_words
from campaign.play.catalogue import ACTIONS, PLAYERS, action
from campaign.play.context import REFEREE, Play
from campaign.play.history import History
from campaign.play.retelling import name_of, names_of
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted

TRIED_FIRST = 100  # a rewind of so many entries is quick enough to try, under the lock, before asking


def _read_history(campaign: str, data: Data) -> History | None:
    """Ahead of the lock, since this is the slow part. What is refused here is refused again by the action."""
    entry = Entry.objects.filter(campaign=campaign, uid__in=data.get("entry", [])[-1:]).first()
    with suppress(RefusalError):
        history = History(entry) if entry and not entry.undone_by_id else None
        if history:
            history.in_the_way()
        return history
    return None


@action("Undo", PLAYERS, undoable=False, ahead=_read_history, entry=Row(Entry, "Entry"))
def undo(play: Play, entry: Entry) -> None:
    if not play.member.is_referee and not undoing.may_undo(play.member, entry, undoing.last_entry(play.member)):
        raise PermissionDenied("A player can undo only their own last entry, if it rolled no dice. Ask the referee.")
    _require_control(play.member, entry)
    if not entry.undoable:
        raise RefusalError("That entry cannot be undone.")
    if entry.undone_by_id:
        raise RefusalError("That entry has already been undone.")
    history = play.read_ahead
    if not (isinstance(history, History) and history.is_current()):
        history = History(entry)
    later, asked = history.in_the_way(), False
    while True:
        if len(later) <= TRIED_FIRST:
            later = _tried(history, later)
        stranded = history.stranded(later)
        choice = _ask(play, entry, later, stranded, again=asked) if later or stranded else "yes"
        if choice == "amend":
            return _make_amends(play, entry)
        if choice == "everything":
            later = history.in_the_way({*later, *stranded})
        going = _going(entry, later)
        try:
            rewind.take_back(going)
        except rewind.BlockedError as blocked:
            later, asked = _with_the_blockers(history, later, blocked), True
        else:
            return _mark(play, going, undone=True)


def _going(entry: Entry, later: list[int]) -> list[Entry]:
    going = [entry, *rewind.entries_numbered(later)]
    if not all(each.undoable for each in going):
        raise RefusalError("An entry that depends on that one cannot be undone. Correct the numbers by hand.")
    return going


def _tried(history: History, later: list[int]) -> list[int]:
    """With whatever else turns out to be in the way, if there is anything to ask about."""
    while later:
        try:
            with transaction.atomic():
                rewind.take_back(_going(history.entry, later))
                transaction.set_rollback(True)
        except rewind.BlockedError as blocked:
            later = _with_the_blockers(history, later, blocked)
        else:
            break
    return later


def _with_the_blockers(history: History, known: list[int], blocked: rewind.BlockedError) -> list[int]:
    """What only the database could tell, such as that another helmet is now on that head."""
    later = {each.pk for each in blocked.entries() if each.pk > blocked.entry.pk and not each.undone_by_id}
    if later <= set(known):
        raise RefusalError("What that changed has moved on since. Correct the numbers by hand.") from None
    return history.in_the_way({*known, *later})


def _ask(play: Play, entry: Entry, later: list[int], stranded: list[int], again: bool) -> str:
    """Stop until the referee says how much is to go."""
    if not play.member.is_referee:
        raise RefusalError("Later entries depend on that one. The referee can rewind them together.")
    doubts, options = [], {"yes": f"Rewind all {len(later) + 1:,}" if later else "Undo it alone"}
    if again and len(later) > TRIED_FIRST:
        doubts.append("More is in the way than it first seemed.")
    if later:
        many = counted(len(later), "later entry", "later entries")
        doubts.append(f"To undo {name_of(entry)}, {many} must go too:\n{names_of(later)}")
    if stranded:
        others = counted(len(stranded), "other entry was", "other entries were")
        doubts.append(f"{others} made on days that this takes back, and would keep those dates:\n{names_of(stranded)}")
        options["everything"] = "Rewind those days whole"
        if later:
            options["yes"] = f"Rewind only the {len(later) + 1:,}"
    elif amends := amends_for(entry):
        options["amend"] = in_words(amends)
    return play.dice.choose("\n".join(doubts), options)


def _make_amends(play: Play, entry: Entry) -> None:
    """Each is an entry of its own, so that it can be undone in its turn."""
    play.tell(REFEREE, "undo", f"{play.member} left {name_of(entry)} standing, and put its HP back.", routine=True)
    for amend in amends_for(entry):
        play.call(play.member, amend.action, amend.data)


@action("Redo", PLAYERS, undoable=False, entry=Row(Entry, "Entry"))
def redo(play: Play, entry: Entry) -> None:
    """Restore an entry, with all that was rewound along with it. Nothing is rolled."""
    if not play.member.is_referee and not undoing.may_redo(play.member, entry):
        raise PermissionDenied("A player can redo only what they undid themselves.")
    _require_control(play.member, entry)
    if not entry.undone_by:
        raise RefusalError("That entry has not been undone.")
    entries = list(entry.undone_by.undid.all())
    if against := History(entries[0]).against(rewind.steps_of(entries)):
        raise RefusalError(_until(play.member, "undone", sorted(set(against) - {each.pk for each in entries})))
    try:
        rewind.put_back(entries)
    except rewind.BlockedError as blocked:
        raise RefusalError(_why_not(play.member, blocked, entries)) from None
    _mark(play, entries, undone=False)


def _require_control(member: Member, entry: Entry) -> None:
    """A borrowed hero may have gone home. Reading the form again refuses whoever could not send it now."""
    if not member.is_referee:
        ACTIONS[entry.action].form(member, entry.data).is_valid()


def _why_not(member: Member, blocked: rewind.BlockedError, redoing: Sequence[Entry]) -> str:
    others = sorted(set(blocked.entries()) - set(redoing), key=lambda other: other.pk)
    if since := [other.pk for other in others if other.pk > blocked.entry.pk and not other.undone_by_id]:
        return _until(member, "undone", since)
    return _until(member, "redone", [other.pk for other in others if other.pk < redoing[-1].pk and other.undone_by_id])


def _until(member: Member, they_are: str, others: Sequence[int]) -> str:
    if others and member.is_referee:
        return f"That cannot be redone until these are {they_are}:\n{names_of(others)}"
    return "That cannot be redone: what it changed has moved on since."


def _mark(play: Play, entries: Sequence[Entry], undone: bool) -> None:
    play.entry.save()
    pks = [entry.pk for entry in entries]
    for batch in rewind.among(Entry.objects.all(), "pk", pks):
        batch.update(undone_by=play.entry if undone else None)
    play.game.refresh_from_db()
    if undone:
        _drop_questions_about(play, entries)
    if undone and play.member.is_referee:
        retelling.retract(entries)
    retelling.tell_of(play, f"{play.member} {'undid' if undone else 'redid'}", entries)


def _drop_questions_about(play: Play, undone: Sequence[Entry]) -> None:
    """Someone may still be wondering whether to undo one of them."""
    uids = {entry.uid for entry in undone}
    for pause in Pause.objects.filter(campaign=play.campaign, action="undo").exclude(uid=play.entry.uid):
        if not uids.isdisjoint(pause.data["entry"]):
            pause.delete()
