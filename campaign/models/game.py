"""The state of play that belongs to the whole table."""

from django.db import models

from campaign.models.journal import PlayModel
from campaign.rules import calendar
from campaign.rules.house_rules import SEASON_DAYS, HouseRule


class GameSession(PlayModel):
    """One evening."""

    number = models.PositiveIntegerField()
    title = models.CharField(max_length=80, blank=True)
    played_on = models.CharField(max_length=10)  # ISO 8601: the journal holds plain values only
    on_paper = models.BooleanField(default=False)

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("campaign", "number"), name="sessions_are_numbered"),)

    def __str__(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")


class Reminder(PlayModel):
    day = models.PositiveIntegerField()
    text = models.CharField(max_length=200)
    secret = models.BooleanField()
    every = models.PositiveIntegerField(default=0)  # days after which it comes round again; 0 for never


class Game(PlayModel):
    campaign = models.OneToOneField("campaign.Campaign", models.CASCADE, related_name="game")
    time = models.PositiveBigIntegerField(default=0)
    house_rules = models.JSONField(default=dict)
    session = models.ForeignKey(GameSession, models.RESTRICT, null=True, related_name="+")
    # Of a campaign that was being played before it came to Naus.
    awaited = models.BooleanField(default=False)  # the referee has yet to say where things stand
    taken_up = models.PositiveBigIntegerField(null=True)  # the time that they gave
    sessions_before = models.PositiveIntegerField(default=0)

    @property
    def first_day(self) -> int:
        """That Naus has a record of."""
        return calendar.day_of(self.taken_up or 0)

    @property
    def is_being_taken_up(self) -> bool:
        """Until the day on which it came to Naus is over."""
        return self.awaited or (self.taken_up is not None and self.first_day == self.day)

    @property
    def day(self) -> int:
        return calendar.day_of(self.time)

    @property
    def minute(self) -> int:
        """Since dawn."""
        return self.time % calendar.DAY // calendar.MINUTE

    @property
    def hour(self) -> str:
        return f"{calendar.span_of(self.minute)} after dawn" if self.minute else "dawn"

    @property
    def date(self) -> calendar.Date:
        return calendar.date_of(self.time, int(self.ruled(SEASON_DAYS)))

    def ruled(self, rule: HouseRule) -> str:
        return rule.value_in(self.house_rules)
