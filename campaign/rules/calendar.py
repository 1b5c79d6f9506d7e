"""Game time is one integer: seconds since the dawn of day 1."""

from dataclasses import dataclass

from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted

ROUND = 6
MINUTE = 60
DAY = 24 * 60 * MINUTE
MOON = 30  # days, of which the campaign's first is a new moon. A stand-in
SEASONS = ("spring", "summer", "autumn", "winter")


def day_of(time: int) -> int:
    return time // DAY + 1


def span_of(minutes: int) -> str:
    """`2 hours 30 minutes`"""
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count)


@dataclass(frozen=True)
class Date:
    day: int
    season: str
    year: int
    days_left: int  # in the season, after today

    def __str__(self) -> str:
        return f"Day {self.day}, {self.season}" + (f" of year {self.year}" if self.year > 1 else "")


def date_of(time: int, season_days: int) -> Date:
    year, season = divmod((time // DAY) // season_days, len(SEASONS))
    return Date(day_of(time), SEASONS[season], year + 1, season_days - 1 - (time // DAY) % season_days)


def day_in(day: int, season: str, year: int, season_days: int) -> int:
    """The campaign's count of days, for a day of a season. With no season, it is a day of the year."""
    if season and day > season_days:
        raise RefusalError(f"A season has {season_days} days. Leave the season blank to count from the year's start.")
    seasons = (year - 1) * len(SEASONS) + (SEASONS.index(season) if season else 0)
    return seasons * season_days + day


def moon_of(day: int) -> int:
    """Which it is, from 1."""
    return (day - 1) // MOON + 1


def moons_age(day: int) -> int:
    """Days since it was new."""
    return (day - 1) % MOON


def falls_on(first: int, every: int, days: range) -> list[int]:
    """Those of these days on which something comes round."""
    return [day for day in days if day == first or (every and day > first and (day - first) % every == 0)]
