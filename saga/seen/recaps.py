"""Recaps. A draft is made of public lines alone, so that publishing one unread tells no secret."""

from dataclasses import dataclass, replace

from campaign.models import GameSession
from campaign.registry import Found
from campaign.rules.words import cut
from campaign.seen.seat import Seat
from saga.models import Recap
from saga.rules import discord
from saga.seen import telling

LONGEST_DRAFT = 18_000
SHOWN = 10


@dataclass(frozen=True)
class SeenRecap:
    session: GameSession
    text: str
    version: int
    published: bool

    @property
    def pieces(self) -> list[str]:
        return discord.pieces(f"## {discord.as_text(str(self.session))}\n\n{self.text}")


def draft(seat: Seat, session: GameSession) -> str:
    return cut(telling.of_session(seat, session).markdown, LONGEST_DRAFT) or "Nothing that the chronicle remembers."


def recaps(seat: Seat, page: int) -> tuple[list[SeenRecap], bool]:
    """Newest first, and whether there are more. The referee has one for every session that has ended."""
    stored = Recap.objects.filter(campaign=seat.campaign)
    sessions = GameSession.objects.filter(campaign=seat.campaign).order_by("-number")
    if seat.is_referee:
        sessions = sessions.exclude(pk=seat.game.session_id or 0)
    else:
        sessions = sessions.filter(pk__in=stored.filter(published=True).values("session"))
    shown = list(sessions[page * SHOWN : (page + 1) * SHOWN + 1])
    written = {each.session_id: each for each in stored.filter(session__in=[session.pk for session in shown])}
    return [_see(session, written.get(session.pk)) for session in shown[:SHOWN]], len(shown) > SHOWN


def one(seat: Seat, uid: str, afresh: bool = False) -> SeenRecap | None:
    """`afresh` gives the referee a new draft in place of what is stored, which stays until that is saved."""
    session = GameSession.objects.filter(campaign=seat.campaign, uid=uid).first()
    recap = Recap.objects.filter(session=session).first() if session else None
    if not session or not (seat.is_referee or (recap and recap.published)):
        return None
    if recap and afresh and seat.is_referee:
        return replace(_see(session, recap), text=draft(seat, session))
    return _see(session, recap) if recap else SeenRecap(session, draft(seat, session), 0, False)


def last(seat: Seat) -> SeenRecap | None:
    """The newest that this seat may read. For the referee that may be a draft."""
    if seat.is_referee:
        ended = GameSession.objects.filter(campaign=seat.campaign).exclude(pk=seat.game.session_id or 0)
        session = ended.order_by("number").last()
        return one(seat, session.uid) if session else None
    stored = Recap.objects.filter(campaign=seat.campaign, published=True).select_related("session")
    recap = stored.order_by("session__number").last()
    return _see(recap.session, recap) if recap else None


def published(seat: Seat) -> list[Recap]:
    return list(Recap.objects.filter(campaign=seat.campaign, published=True).select_related("session"))


def searchable(seat: Seat) -> list[Found]:
    return [Found("recap", str(each.session), each.text, "recap", each.session.uid) for each in published(seat)]


def _see(session: GameSession, recap: Recap | None) -> SeenRecap:
    return SeenRecap(session, recap.text, recap.version, recap.published) if recap else SeenRecap(session, "", 0, False)
