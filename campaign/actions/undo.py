"""Taking entries back, and restoring them."""

from collections.abc import Sequence
from contextlib import suppress
from textwrap import shorten

from django.core.exceptions import PermissionDenied

from campaign.forms.action import Data
from campaign.forms.fields import Row
from campaign.models import Audience, Entry, Line, Member, Pause
from campaign.play import rewind, undoing
from campaign.play.amends import Amend, amends_for, in_words
from campaign.play.catalogue import ACTIONS, PLAYERS, action
from campaign.play.context import EVERYONE, REFEREE, Hearers, Play
from campaign.play.history import History
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, quoted

MOST_NAMED = 8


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
    later = history.in_the_way()
    while True:
        if later and (amends := _ask(play, entry, later)):
            return _make_amends(play, entry, amends)
        going = [entry, *rewind.entries_numbered(later)]
        if not all(each.undoable for each in going):
            raise RefusalError("An entry that depends on that one cannot be undone. Correct the numbers by hand.")
        try:
            rewind.take_back(going)
        except rewind.BlockedError as blocked:
            later = history.in_the_way({*later, *_also_in_the_way(blocked, later)})
        else:
            return _mark(play, going[::-1], undone=True)


def _ask(play: Play, entry: Entry, later: list[int]) -> list[Amend]:
    """Stop until the referee agrees to rewind the later entries, or chooses to leave them and put the HP right."""
    if not play.member.is_referee:
        raise RefusalError("Later entries depend on that one. The referee can rewind them together.")
    options = {"yes": f"Rewind all {len(later) + 1:,}"}
    steps = rewind.steps_of([entry])
    moves_the_clock = any(step.model == play.game._meta.label_lower for step in steps)
    amends = [] if moves_the_clock else list(amends_for(steps))
    if amends:
        options["amend"] = in_words(amends)
    doubt = f"To undo {_name(entry)}, {counted(len(later), 'later entry', 'later entries')} must go too:"
    return amends if play.dice.choose(f"{doubt}\n{_names(later)}", options) == "amend" else []


def _also_in_the_way(blocked: rewind.BlockedError, known: list[int]) -> set[int]:
    """What only the database could tell, such as that another helmet is now on that head."""
    later = {each.pk for each in blocked.entries() if each.pk > blocked.entry.pk and not each.undone_by_id}
    if later <= set(known):
        raise RefusalError("What that changed has moved on since. Correct the numbers by hand.") from None
    return later


def _make_amends(play: Play, entry: Entry, amends: list[Amend]) -> None:
    """Each is an entry of its own, so that it can be undone in its turn."""
    play.tell(REFEREE, "undo", f"{play.member} left {_name(entry)} standing, and put its HP back.", routine=True)
    for amend in amends:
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
        return f"That cannot be redone until these are {they_are}:\n{_names(others)}"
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
        # Any line may have named a foe, a place or a prize too soon.
        for batch in rewind.among(Line.objects.all(), "entry", pks):
            batch.update(retractable=True)
    deed = f"{play.member} {'undid' if undone else 'redid'}"
    if len(entries) > MOST_NAMED:
        _tell_of_many(play, deed, pks)
    else:
        for entry in entries:
            _tell_of_one(play, deed, entry)


def _drop_questions_about(play: Play, undone: Sequence[Entry]) -> None:
    """Someone may still be wondering whether to undo one of them."""
    uids = {entry.uid for entry in undone}
    for pause in Pause.objects.filter(campaign=play.campaign, action="undo").exclude(uid=play.entry.uid):
        if not uids.isdisjoint(pause.data["entry"]):
            pause.delete()


def _tell_of_one(play: Play, deed: str, entry: Entry) -> None:
    """Each audience hears of it in words that it has already read, or in none if those have been taken away."""
    lines = _by_weight(entry)
    public = [line for line in lines if line.audience == Audience.EVERYONE]
    heard: dict[Hearers, Line] = {line.reader or REFEREE: line for line in reversed(lines)}
    if len(heard) > 1:
        heard.pop(REFEREE, None)
    if public:
        heard = {EVERYONE: public[0]}
    if REFEREE not in heard and any(line.retractable for line in heard.values()):
        heard = {REFEREE: lines[0], **heard}
    for hearers, line in heard.items():
        what = _gist(line)
        if line.retractable and hearers != REFEREE:
            what = "an entry" if entry.member.is_referee else f"an entry by {entry.member}"
        play.tell(hearers, "undo", f"{deed} {what}", routine=True)


def _tell_of_many(play: Play, deed: str, pks: list[int]) -> None:
    """Only the referee is told how many, since some may be secret."""
    first = Entry.objects.get(pk=min(pks))
    play.tell(REFEREE, "undo", f"{deed} {_name(first)} and {len(pks) - 1:,} later entries", routine=True)
    audiences = set()
    for batch in rewind.among(Line.objects.all(), "entry", pks):
        audiences |= set(batch.order_by().values_list("audience", "reader").distinct())
    readers = Member.objects.filter(pk__in=[reader for _, reader in audiences if reader])
    for hearers in [EVERYONE] if (Audience.EVERYONE, None) in audiences else readers:
        play.tell(hearers, "undo", f"{deed} a run of entries", routine=True)


def _by_weight(entry: Entry) -> list[Line]:
    return sorted(entry.lines.select_related("reader"), key=lambda line: (line.routine, line.kind == "ruling"))


def _gist(line: Line) -> str:
    return quoted(shorten(line.text, 90, placeholder="…"))


def _name(entry: Entry) -> str:
    return _gist(_by_weight(entry)[0])


def _names(pks: Sequence[int]) -> str:
    names = [f"• {_name(entry)}" for entry in rewind.entries_numbered(pks[:MOST_NAMED])]
    if len(pks) > MOST_NAMED:
        names.append(f"and {len(pks) - MOST_NAMED:,} more.")
    return "\n".join(names)
