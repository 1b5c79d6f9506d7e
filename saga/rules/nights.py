"""The date of a game night, by the real calendar."""

import datetime
from dataclasses import dataclass
from zoneinfo import ZoneInfo

LASTS = datetime.timedelta(hours=4)  # in someone's calendar
LAST_TO_SEE_A_DAY = datetime.timezone(datetime.timedelta(hours=-12))


@dataclass(frozen=True)
class Night:
    date: datetime.date
    time: datetime.time | None
    zone: str  # blank if nobody's browser said

    def __str__(self) -> str:
        return f"{self.day}, at {self.hour}" if self.time is not None else self.day

    @property
    def day(self) -> str:
        return f"{self.date:%A} {self.date.day} {self.date:%B}"

    @property
    def hour(self) -> str:
        return f"{self.time:%H:%M}" if self.time is not None else ""

    @property
    def moment(self) -> datetime.datetime | None:
        """In UTC, if both the hour and the zone are known."""
        if self.time is None or not self.zone:
            return None
        return datetime.datetime.combine(self.date, self.time, ZoneInfo(self.zone)).astimezone(datetime.UTC)

    def is_over(self, now: datetime.datetime) -> bool:
        return self.date < now.astimezone(ZoneInfo(self.zone) if self.zone else LAST_TO_SEE_A_DAY).date()

    def for_a_calendar(self, uid: str, version: int, title: str, note: str, link: str, now: datetime.datetime) -> bytes:
        """As an iCalendar file."""
        import icalendar  # slow to import, and seldom needed

        start: datetime.date = self.date
        if self.time is not None:
            start = self.moment or datetime.datetime.combine(self.date, self.time)
        end = start + (datetime.timedelta(days=1) if self.time is None else LASTS)
        event = icalendar.Event()
        facts = {"uid": uid, "sequence": version, "dtstamp": now, "dtstart": start, "dtend": end}
        for name, value in (facts | {"summary": title, "description": note, "url": link}).items():
            event.add(name, value)
        calendar = icalendar.Calendar()
        calendar.add("prodid", "-//Naus//Game night//EN")
        calendar.add("version", "2.0")
        calendar.add_component(event)
        return bytes(calendar.to_ical())
