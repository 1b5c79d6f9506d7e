"""Telling members what concerns them, as an entry is written. A notice says only what its reader could read anyway."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import F, Q
from django.utils.text import Truncator

from campaign.live.counters import stirred
from campaign.models import Audience, Line, Member, Notice, Role
from campaign.models.notices import LONGEST
from campaign.play.context import Play

MOST_KEPT = 30  # for one member
# The kind of notice that a public line of each kind makes, and the page that it leads to.
_TOLD = {
    "note": ("words", "chronicle"),
    "rumour": ("words", "rumours"),
    "clue": ("words", "mysteries"),
    "picture": ("picture", "chronicle"),
    "encounter": ("sighting", "voyage"),
    "discovery": ("sighting", "voyage"),
}


def tell_of_lines(play: Play) -> None:
    """The referee's words, secrets, whispers, pictures and sightings."""
    lines = [line for line, _ in play.lines if not line.routine]
    if play.entry.action == "end-session":  # the rest is in the chronicle, and no longer news
        Notice.objects.filter(campaign=play.campaign).exclude(kind__in=("secret", "whisper", "date")).delete()
    if not play.member.is_referee:
        for line in lines:
            if line.kind == "note" and line.audience == Audience.PRIVATE:
                send(play, [each for each in seated(play) if each.is_referee], "whisper", line.text, "chronicle")
        return
    for line in lines:
        if line.reader and line.kind != "roll":
            send(play, [line.reader], "secret", line.text, "chronicle")
    if told := next((line for line in lines if line.audience == Audience.EVERYONE and _is_news(play, line)), None):
        kind, page = _TOLD.get(told.kind, _TOLD["note"])
        send(play, players(play), kind, told.text, page)


def _is_news(play: Play, line: Line) -> bool:
    return line.kind in _TOLD or play.entry.action in ("reveal-line", "reveal-page")


def is_public(play: Play) -> bool:
    """Only then are the players woken, and so only then may their notices change."""
    return any(line.audience == Audience.EVERYONE for line, _ in play.lines)


def seated(play: Play) -> list[Member]:
    """All who play, but whoever is acting."""
    members = Member.objects.filter(campaign=play.campaign, seated=True).exclude(role=Role.SPECTATOR)
    return play.once("others", lambda: list(members.exclude(pk=play.member.pk)))


def players(play: Play) -> list[Member]:
    return [member for member in seated(play) if not member.is_referee]


def send(play: Play, members: Iterable[Member], kind: str, words: str, page: str, token: str = "") -> None:
    if not (members := list(members)):
        return
    facts = {"kind": kind, "words": Truncator(words).chars(LONGEST), "page": page, "token": token}
    Notice.objects.bulk_create(
        Notice(campaign=play.campaign, entry=play.entry, member=each, **facts) for each in members
    )
    Member.objects.filter(pk__in=[each.pk for each in members]).update(unread=F("unread") + 1)
    for member in (each for each in members if each.unread >= 2 * MOST_KEPT):
        _tidy(member)


def withdraw(play: Play, kind: str, but: Collection[str] = ()) -> set[str]:
    """Those of this kind that no longer hold. Gives the tokens of those that do."""
    sent = Notice.objects.filter(campaign=play.campaign, kind=kind)
    rows = list(sent.values_list("pk", "token", "entry__undone_by"))
    standing = {pk: token for pk, token, undone in rows if token in but and not undone}
    if len(standing) < len(rows):
        sent.exclude(pk__in=standing).delete()
    return set(standing.values())


@transaction.atomic
def mark_read(member: Member, uids: Collection[str]) -> None:
    """By their ids, so that one which came a moment ago is not swept up unseen."""
    Member.objects.filter(pk=member.pk).update(counter=F("counter") + 1)  # for their other screens
    Notice.objects.filter(member=member, uid__in=uids).update(read=True)
    _tidy(member)
    transaction.on_commit(stirred.set)


def _tidy(member: Member) -> None:
    """One that holds only for a while is kept though read, or it would be sent again."""
    theirs = Notice.objects.filter(member=member)
    newest = list(theirs.filter(read=False).values_list("pk", flat=True)[:MOST_KEPT])
    theirs.exclude(Q(pk__in=newest) | (Q(read=True) & ~Q(token=""))).delete()
    Member.objects.filter(pk=member.pk).update(unread=len(newest))
