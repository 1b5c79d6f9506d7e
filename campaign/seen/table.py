"""Who is at the table, and what the referee has prepared."""

from dataclasses import dataclass

from campaign.models import Member, RollTable
from campaign.rules.tables import ON_DEMAND
from campaign.seen.seat import Seat


@dataclass(frozen=True)
class SeenMember:
    uid: str
    name: str
    role: str
    is_you: bool


def members(seat: Seat) -> list[SeenMember]:
    seated = Member.objects.filter(campaign=seat.campaign, seated=True)
    return [SeenMember(member.uid, member.name, member.role, member == seat.member) for member in seated]


def others(seat: Seat) -> list[SeenMember]:
    """Everyone but the referees."""
    return [member for member in members(seat) if member.role != "referee"]


def alone(seat: Seat) -> bool:
    return seat.is_referee and not others(seat)


def roll_tables(seat: Seat) -> list[RollTable]:
    """Not those that stock the map, whose rows have blanks to be filled in."""
    in_play = RollTable.objects.filter(campaign=seat.campaign).exclude(key__startswith=ON_DEMAND)
    return list(in_play) if seat.is_referee else []
