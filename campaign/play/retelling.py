"""How undo and redo speak of entries, and what the players may still read of those that are undone."""

from collections.abc import Sequence
from textwrap import shorten

from django import forms

from campaign.models import Audience, Entry, Line, Member
from campaign.play import rewind
from campaign.play.catalogue import ACTIONS
from campaign.play.context import EVERYONE, REFEREE, Hearers, Play
from campaign.rules.words import quoted

MOST_NAMED = 8
# Lines that say only what happened to the heroes' own sheets; and those that are harmless if a player caused them.
OF_THE_SHEETS = ("wound", "wealth", "gear", "advance", "boast", "ruling", "session")
OF_A_PLAYER = (*OF_THE_SHEETS, "roll", "note", "hero", "journal")


def name_of(entry: Entry) -> str:
    """By its first line, which for a long entry may not be its point."""
    lines = _by_weight(entry)
    is_long = sum(not line.routine and line.kind != "ruling" for line in lines) > 1
    return f"{_gist(lines[0])} ({ACTIONS[entry.action].title})" if is_long else _gist(lines[0])


def names_of(pks: Sequence[int]) -> str:
    names = [f"• {name_of(entry)}" for entry in rewind.entries_numbered(pks[:MOST_NAMED])]
    if len(pks) > MOST_NAMED:
        names.append(f"and {len(pks) - MOST_NAMED:,} more.")
    return "\n".join(names)


def retract(entries: Sequence[Entry]) -> None:
    """Take them off the players' pages, unless none of them can have named a foe, a place or a prize too soon."""
    if len(entries) > MOST_NAMED or not all(_gives_nothing_away(entry) for entry in entries):
        for batch in rewind.among(Line.objects.all(), "entry", (entry.pk for entry in entries)):
            batch.update(retractable=True)


def tell_of(play: Play, deed: str, entries: Sequence[Entry]) -> None:
    if len(entries) > MOST_NAMED:
        _tell_of_many(play, deed, entries)
    else:
        for entry in entries:
            _tell_of_one(play, deed, entry)


def _gives_nothing_away(entry: Entry) -> bool:
    kinds = set(entry.lines.values_list("kind", flat=True))
    if not entry.member.is_referee:
        return kinds <= set(OF_A_PLAYER)
    fields = ACTIONS[entry.action].form.base_fields
    typed = (any(entry.data.get(name, ())) for name, field in fields.items() if isinstance(field, forms.CharField))
    return kinds <= set(OF_THE_SHEETS) and not any(typed)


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


def _tell_of_many(play: Play, deed: str, entries: Sequence[Entry]) -> None:
    """Only the referee is told how many, since some may be secret."""
    play.tell(REFEREE, "undo", f"{deed} {name_of(entries[0])} and {len(entries) - 1:,} later entries", routine=True)
    audiences = set()
    for batch in rewind.among(Line.objects.all(), "entry", (entry.pk for entry in entries)):
        audiences |= set(batch.order_by().values_list("audience", "reader").distinct())
    readers = Member.objects.filter(pk__in=[reader for _, reader in audiences if reader])
    for hearers in [EVERYONE] if (Audience.EVERYONE, None) in audiences else readers:
        play.tell(hearers, "undo", f"{deed} a run of entries", routine=True)


def _by_weight(entry: Entry) -> list[Line]:
    return sorted(entry.lines.select_related("reader"), key=lambda line: (line.routine, line.kind == "ruling"))


def _gist(line: Line) -> str:
    return quoted(shorten(line.text, 90, placeholder="…"))
