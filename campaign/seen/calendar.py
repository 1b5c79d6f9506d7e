"""What is coming, as a list and as the days of a moon."""

import math
from dataclasses import dataclass

from campaign import registry
from campaign.models import Reminder
from campaign.registry import Due
from campaign.rules import calendar
from campaign.rules.house_rules import SEASON_DAYS
from campaign.seen.seat import Seat


def coming_due(seat: Seat) -> list[Due]:
    reminders = Reminder.objects.filter(campaign=seat.campaign, **{} if seat.is_referee else {"secret": False})
    due = [Due(each.day, each.text, reminder=each.uid, secret=each.secret, every=each.every) for each in reminders]
    return sorted([*due, *(each for source in registry.coming_due for each in source(seat))], key=lambda each: each.day)


@dataclass(frozen=True)
class SeenDay:
    number: int
    age: int  # of the moon
    season: str  # if one begins on it
    due: list[Due]

    @property
    def moon(self) -> str:
        return {0: "new moon", calendar.MOON // 2: "full moon"}.get(self.age, "")

    @property
    def lit(self) -> str:
        """The bright part of a disc of radius 9, as a path."""
        turned = math.cos(2 * math.pi * self.age / calendar.MOON)
        is_waxing = self.age <= calendar.MOON // 2
        return f"M0-9A9 9 0 0 {is_waxing:d} 0 9A{abs(turned) * 9:.1f} 9 0 0 {is_waxing == (turned < 0):d} 0-9"


@dataclass(frozen=True)
class Moon:
    number: int
    days: list[SeenDay]
    date: calendar.Date  # of its first day


def moon(seat: Seat, number: int | None, due: list[Due]) -> Moon:
    """One page of the calendar; by default, today's. What is overdue is shown on today."""
    today, season = seat.game.day, int(seat.game.ruled(SEASON_DAYS))
    number = number or calendar.moon_of(today)
    days = range((number - 1) * calendar.MOON + 1, number * calendar.MOON + 1)
    falling: dict[int, list[Due]] = {day: [] for day in days}
    for each in due:
        for day in calendar.falls_on(max(each.day, today), each.every, days):
            falling[day].append(each)

    def date(day: int) -> calendar.Date:
        return calendar.date_of((day - 1) * calendar.DAY, season)

    def see(day: int) -> SeenDay:
        begins = date(day).season if (day - 1) % season == 0 else ""
        return SeenDay(day, calendar.moons_age(day), begins, falling[day])

    return Moon(number, [see(day) for day in days], date(days[0]))
