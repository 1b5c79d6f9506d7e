"""The lines that a seat may read."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Q, QuerySet

from campaign.forms.fields import Row
from campaign.models import Audience, Entry, GameSession, Line, Mention
from campaign.models.prepared import prepared
from campaign.play import undoing
from campaign.play.catalogue import ACTIONS
from campaign.rules.keys import NOT_STORY, PREP
from campaign.seen import pictures
from campaign.seen.seat import Seat

PAGE = 80
FOLDED_FROM = 3
BLOW_BY_BLOW = ("roll", "blow", "turn")
# Actions that are logged, and yet are no part of an evening's play.
SETTING_UP = {
    *("paint-region", "save-notes", "save-recap", "name-voyage", "bring-party", "set-house-rule", "set-exploration"),
    *("new-hero", "roll-past", "pick-past", "roll-number", "type-number", "take-kit", "put-back", "choose-class"),
    *("place-gifts", "suggest-name", "discard-draft", "roll-abilities", "swap-abilities", "note-proficiencies"),
}


@dataclass(frozen=True)
class SeenLine:
    uid: str
    kind: str
    text: str
    day: int
    rolls: list[dict[str, Any]]
    check: dict[str, Any] | None
    topic: str
    routine: bool
    secret: str  # who else can read it, if not everyone
    can_reveal: bool
    picture: pictures.SeenPicture | None = None
    starred: bool = False

    @property
    def can_be_starred(self) -> bool:
        return not (self.secret or self.routine or self.kind in NOT_STORY)

    @property
    def is_live(self) -> bool:
        """Whether its words are someone's own, or a table's, and so are live text."""
        is_a_tables_row = self.kind == "roll" and self.topic == "dice" and not self.check
        return self.kind in ("note", "rumour", "promise") or is_a_tables_row


@dataclass(frozen=True)
class SeenEntry:
    uid: str
    day: int
    session: str
    undone: bool
    lines: list[SeenLine]
    can_undo: bool
    can_redo: bool
    can_repeat: bool
    is_prep: bool = False

    @property
    def shown(self) -> list[SeenLine]:
        return [line for line in self.lines if not line.routine] or self.lines[:1]

    @property
    def folded(self) -> list[SeenLine]:
        return [line for line in self.lines if line not in self.shown]

    @property
    def minor(self) -> bool:
        return all(line.routine or line.kind in BLOW_BY_BLOW for line in self.lines)

    @property
    def revealable(self) -> list[SeenLine]:
        return [] if self.undone else [line for line in self.lines if line.can_reveal]


@dataclass(frozen=True)
class Chapter:
    """A run of entries from one game session and one day."""

    session: GameSession | None
    day: int
    entries: list[SeenEntry]

    @property
    def runs(self) -> list[tuple[bool, list[SeenEntry]]]:
        """In order, with whether each is a stretch of small change that is worth folding away."""
        runs = [(minor, list(run)) for minor, run in groupby(self.entries, lambda entry: entry.minor)]
        return [(minor and len(run) >= FOLDED_FROM, run) for minor, run in runs]


@dataclass(frozen=True)
class Page:
    chapters: list[Chapter]
    older: str  # the entry to go on from


def readable(seat: Seat) -> QuerySet[Line]:
    return _readable(seat.campaign.pk, seat.member.pk, seat.is_referee)


def _readable(campaign: str, member: int, referee: bool) -> QuerySet[Line]:
    return _told(campaign, member, referee).exclude(kind=PREP)


def _told(campaign: str, member: int, referee: bool) -> QuerySet[Line]:
    lines = Line.objects.filter(campaign=campaign)
    if referee:
        return lines
    heard = lines.filter(Q(audience=Audience.EVERYONE) | Q(reader=member))
    return heard.exclude(retractable=True, entry__undone_by__isnull=False)


def story(seat: Seat) -> QuerySet[Line]:
    """What happened, without the book-keeping or what was taken back."""
    return readable(seat).filter(routine=False, entry__undone_by__isnull=True).select_related("reader")


def highlights(seat: Seat) -> QuerySet[Line]:
    """The story as it would be retold."""
    return story(seat).exclude(kind__in=(*BLOW_BY_BLOW, *NOT_STORY), starred=False)


def see_line(seat: Seat, line: Line) -> SeenLine:
    secret = (
        ""
        if line.audience == Audience.EVERYONE
        else f"{line.reader} and the referee"
        if line.reader
        else "Referee only"
    )
    return SeenLine(
        *(line.uid, line.kind, line.text, line.day, line.rolls, line.check_made, line.topic, line.routine),
        secret=secret,
        can_reveal=bool(secret) and seat.is_referee and line.kind != "undo",
        picture=_picture_of(seat, line) if line.kind == "picture" else None,
        starred=line.starred,
    )


def _picture_of(seat: Seat, line: Line) -> pictures.SeenPicture | None:
    """Unless it has been taken back or deleted since."""
    return pictures.by_id(seat).get(line.entry.data.get("picture", [""])[-1])


def latest(seat: Seat, count: int, about: str = "") -> list[SeenEntry]:
    found = _latest(
        seat.campaign.pk, seat.member.pk, about, referee=seat.is_referee, narrowed=bool(about), count=count * 4 + 1
    )
    return _entries(seat, _whole(seat, found, count * 4))[:count]


def of_play(seat: Seat, count: int) -> list[SeenEntry]:
    """Without what was only got ready for it."""
    return [entry for entry in latest(seat, count + count // 4) if not entry.is_prep][:count]


@prepared
def _latest(campaign: str, member: int, about: str, *, referee: bool, narrowed: bool, count: int) -> QuerySet[Line]:
    lines = _readable(campaign, member, referee).exclude(kind="undo")
    if narrowed:
        lines = lines.filter(entry__in=Mention.objects.filter(subject=about).values("line__entry"))
    return _joined(lines)[:count]


@prepared
def _of_entry(campaign: str, member: int, entry: int, *, referee: bool) -> QuerySet[Line]:
    return _joined(_told(campaign, member, referee).filter(entry=entry))


def page(seat: Seat, before: str = "", lines: QuerySet[Line] | None = None) -> Page:
    """`lines` narrows what is `readable`."""
    lines = readable(seat) if lines is None else lines
    if before:
        # Only an entry that this seat can read is a place to go on from.
        lines = lines.filter(pk__lt=lines.filter(entry__uid=before).values_list("pk", flat=True).first() or 0)
    found = list(_joined(lines)[: PAGE + 1])
    entries, more = _entries(seat, _whole(seat, found, PAGE)), len(found) > PAGE
    sessions = GameSession.objects.filter(campaign=seat.campaign, uid__in={entry.session for entry in entries})
    by_uid = {session.uid: session for session in sessions}
    runs = groupby(entries, lambda entry: (entry.session, entry.day))
    return Page([Chapter(by_uid.get(uid), day, list(run)) for (uid, day), run in runs], entries[-1].uid if more else "")


def one_entry(seat: Seat, entry: Entry) -> SeenEntry | None:
    return next(iter(_entries(seat, _lines_of(seat, entry.pk))), None)


def can_repeat(entry: Entry) -> bool:
    """Whether it rolled dice for something that could have been the wrong thing."""
    action = ACTIONS[entry.action]
    aimed = not action.then and any(isinstance(field, Row) for field in action.form.base_fields.values())
    return aimed and entry.undoable and not entry.undone_by_id and undoing.rolled(entry)


def _joined(lines: QuerySet[Line]) -> QuerySet[Line]:
    return lines.select_related("entry__undone_by", "reader").defer("plain", "deeds").order_by("-pk")


def _lines_of(seat: Seat, entry: int) -> list[Line]:
    return _of_entry(seat.campaign.pk, seat.member.pk, entry, referee=seat.is_referee)


def _whole(seat: Seat, found: list[Line], count: int) -> list[Line]:
    """From one more than `count` lines, newest first: about so many, and never part of an entry."""
    if len(found) <= count:
        return found
    cut = found[-1].entry_id
    return [line for line in found if line.entry_id != cut] or _lines_of(seat, cut)


def _entries(seat: Seat, lines: Iterable[Line]) -> list[SeenEntry]:
    own_last = undoing.last_entry(seat.member) if seat.plays and not seat.is_referee else None
    entries = []
    for entry, run in groupby(lines, lambda line: line.entry):
        seen = [see_line(seat, line) for line in run][::-1]
        can = undoing.may_undo(seat.member, entry, own_last), undoing.may_redo(seat.member, entry)
        repeat = seat.is_referee and can_repeat(entry)
        is_undone, is_prep = bool(entry.undone_by_id), entry.action in SETTING_UP
        entries.append(SeenEntry(entry.uid, seen[0].day, entry.session, is_undone, seen, *can, repeat, is_prep))
    return entries
