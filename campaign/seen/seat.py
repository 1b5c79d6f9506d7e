from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from campaign.models import Campaign, Game, Member, Role, User
from campaign.models.prepared import first, prepared


@dataclass(frozen=True)
class Seat:
    """Through whose eyes a page is drawn. Every `seen` query takes one."""

    member: Member
    signed_in: Member  # the same, unless a referee is viewing as a player
    token: str = ""  # of the share link that an onlooker came by
    loaded: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)  # what one page reads only once

    def __hash__(self) -> int:
        return id(self.member)

    @property
    def campaign(self) -> Campaign:
        return self.signed_in.campaign

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def has(self) -> frozenset[str]:
        """The parts of the game being played."""
        return self.campaign.ruleset.has

    @property
    def is_referee(self) -> bool:
        return self.member.is_referee

    @property
    def plays(self) -> bool:
        return self.member.role != Role.SPECTATOR

    @property
    def public(self) -> "Seat":
        """The eyes of an onlooker, who knows what the whole table knows and no more."""
        return onlooker(self.campaign)

    @property
    def borrowed(self) -> bool:
        return self.member != self.signed_in


def onlooker(campaign: Campaign, token: str = "") -> Seat:
    nobody = Member(pk=0, uid="", campaign=campaign, name="An onlooker", role=Role.SPECTATOR)
    return Seat(nobody, nobody, token)


def seat_of(user: User, campaign: str, viewing_as: str | None = None) -> Seat | None:
    member = first(_seats(campaign, user.pk))
    if not member:
        return None
    if viewing_as and member.is_referee:
        return Seat(Member.objects.filter(campaign=campaign, seated=True, uid=viewing_as).first() or member, member)
    return Seat(member, member)


@prepared
def _seats(campaign: str, user: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign, user=user, seated=True).select_related("campaign__game__session")
