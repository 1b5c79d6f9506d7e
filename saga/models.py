"""What the group writes between game nights, and how it gets out."""

from django.db import models
from django.utils import timezone

from campaign.models import Campaign, GameSession, PlayModel
from campaign.models.accounts import new_token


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
