"""The menu as one seat has it, on one page."""

from dataclasses import dataclass

from campaign.rules.menu import Section, sections_for
from campaign.seen.seat import Seat


@dataclass(frozen=True)
class Menu:
    at_the_thumb: list[Section]
    more: list[Section]
    here: Section | None


def menu(seat: Seat, route: str) -> Menu:
    role = seat.member.role
    sections = sections_for(role, seat.campaign.ruleset.offers)
    return Menu(
        at_the_thumb=[each for each in sections if role in each.at_the_thumb],
        more=[each for each in sections if role not in each.at_the_thumb],
        here=next((each for each in sections if each.covers(route)), None),
    )
