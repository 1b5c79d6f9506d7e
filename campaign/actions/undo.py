from collections.abc import Sequence
from textwrap import shorten

from django.core.exceptions import PermissionDenied

from campaign.forms.fields import Row
from campaign.models import Audience, Entry, Line, Member
from campaign.play import rewind, undoing
from campaign.play.catalogue import ACTIONS, PLAYERS, action
from campaign.play.context import EVERYONE, REFEREE, Hearers, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, quoted

MOST_NAMED = 8


@action("Undo", PLAYERS, undoable=False, entry=Row(Entry, "Entry"))
def undo(play: Play, entry: Entry) -> None:
    if not play.member.is_referee and not undoing.may_undo(play.member, entry, undoing.last_entry(play.member)):
        raise PermissionDenied("A player can undo only their own last entry, if it rolled no dice. Ask the referee.")
    _require_control(play.member, entry)
    if not entry.undoable:
        raise RefusalError("That entry cannot be undone.")
    if entry.undone_by_id:
        raise RefusalError("That entry has already been undone.")
    later = rewind.in_the_way(entry)
    if later and not play.member.is_referee:
        raise RefusalError("Later entries depend on that one. The referee can rewind them together.")
    if later:
        doubt = f"To undo {_name(entry)}, {counted(len(later), 'later entry', 'later entries')} must go too:"
        play.confirm(f"{doubt}\n{_names(later)}", f"Rewind all {len(later) + 1}")
    rewind.take_back([entry, *later])
    _mark(play, [*reversed(later), entry], undone=True)


@action("Redo", PLAYERS, undoable=False, entry=Row(Entry, "Entry"))
def redo(play: Play, entry: Entry) -> None:
    """Restore an entry, with all that was rewound along with it. Nothing is rolled."""
    if not play.member.is_referee and not undoing.may_redo(play.member, entry):
        raise PermissionDenied("A player can redo only what they undid themselves.")
    _require_control(play.member, entry)
    if not entry.undone_by:
        raise RefusalError("That entry has not been undone.")
    entries = list(entry.undone_by.undid.all())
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
    others = [other for other in blocked.entries() if other not in redoing] if member.is_referee else []
    if since := [other for other in others if other.pk > blocked.entry.pk and not other.undone_by_id]:
        return f"That cannot be redone until these are undone:\n{_names(since)}"
    if before := [other for other in others if other.pk < blocked.entry.pk and other.undone_by_id]:
        return f"That cannot be redone until these are redone:\n{_names(before)}"
    return "That cannot be redone: what it changed has moved on since."


def _mark(play: Play, entries: Sequence[Entry], undone: bool) -> None:
    play.entry.save()
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(undone_by=play.entry if undone else None)
    play.game.refresh_from_db()
    for entry in entries:
        # Each audience hears of it in words that it has already read.
        lines = _by_weight(entry)
        public = [line for line in lines if line.audience == Audience.EVERYONE]
        heard: dict[Hearers, Line] = {line.reader or REFEREE: line for line in reversed(lines)}
        if len(heard) > 1:
            heard.pop(REFEREE, None)
        for hearers, line in ({EVERYONE: public[0]} if public else heard).items():
            what = "an entry" if line.retractable and hearers != REFEREE else _gist(line)
            play.tell(hearers, "undo", f"{play.member} {'undid' if undone else 'redid'} {what}", routine=True)


def _by_weight(entry: Entry) -> list[Line]:
    return sorted(entry.lines.select_related("reader"), key=lambda line: (line.routine, line.kind == "ruling"))


def _gist(line: Line) -> str:
    return quoted(shorten(line.text, 90, placeholder="…"))


def _name(entry: Entry) -> str:
    return _gist(_by_weight(entry)[0])


def _names(entries: Sequence[Entry]) -> str:
    rest = [f"and {len(entries) - MOST_NAMED} more."] if len(entries) > MOST_NAMED else []
    return "\n".join([*(f"• {_name(entry)}" for entry in entries[:MOST_NAMED]), *rest])
