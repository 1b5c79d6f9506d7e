"""What the group writes between game nights, and how it gets out."""

import datetime

from django.db import models
from django.utils import timezone

from campaign.models import Campaign, GameSession, Member, PlayModel, PrepModel
from campaign.models.accounts import new_token
from campaign.models.base import UID_LENGTH
from saga.rules.nights import Night


class VoyageName(PlayModel):
    """A voyage runs from this day until the next begins."""

    first_day = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    summary = models.CharField(max_length=500, blank=True)

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("campaign", "first_day"), name="one_voyage_a_day"),)


class Recap(PlayModel):
    """The referee's secret, until it is published."""

    session = models.OneToOneField(GameSession, models.RESTRICT, related_name="+")
    text = models.TextField()
    version = models.PositiveIntegerField(default=0)
    published = models.BooleanField(default=False)


class ShareLink(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, default=new_token, unique=True)


class Webhook(models.Model):
    """A Discord channel. Only the part after Discord's own address is kept, so nothing else can ever be called."""

    KINDS = {"recap": "Recaps", "boast": "Boasts", "death": "Deaths"}

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    path = models.CharField(max_length=200)
    thread = models.CharField(max_length=25, blank=True)
    kinds = models.JSONField(default=list)
    trouble = models.CharField(max_length=200, blank=True)  # with the last message
    gone = models.BooleanField(default=False)  # Discord has disowned it, and it is not called again


class Dispatch(models.Model):
    """A message that waits to be sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="dispatches")
    text = models.TextField()
    tries = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)


class Likeness(PrepModel):
    """What a player has said and shown of their hero. It names the hero by id, and so outlasts an undo."""

    hero = models.CharField(max_length=UID_LENGTH)
    story = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)  # of the story
    portrait = models.TextField(blank=True)  # WebP, in base64
    portrait_digest = models.CharField(max_length=8, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "hero"), name="one_likeness_each"),)


class GameNight(PrepModel):
    """When the group next meets."""

    date = models.CharField(max_length=10)  # ISO 8601, as is the time
    time = models.CharField(max_length=5, blank=True)
    zone = models.CharField(max_length=60, blank=True)  # of the referee's browser; blank for the same hour anywhere
    note = models.CharField(max_length=200, blank=True)
    version = models.PositiveIntegerField(default=0)  # by which a calendar knows the newer of two files

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign",), name="one_next_game_night"),)

    @property
    def when(self) -> Night:
        time = datetime.time.fromisoformat(self.time) if self.time else None
        return Night(datetime.date.fromisoformat(self.date), time, self.zone)


class Reply(PrepModel):
    ANSWERS = {"yes": "Coming", "maybe": "Perhaps", "no": "Not coming"}

    night = models.ForeignKey(GameNight, models.CASCADE, related_name="replies")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=5)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("night", "member"), name="one_reply_each"),)


class Proposal(PrepModel):
    """Where one member would sail next. It lapses when the day does."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    place = models.CharField(max_length=80)
    why = models.CharField(max_length=200, blank=True)
    day = models.PositiveIntegerField()
