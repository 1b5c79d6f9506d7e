"""What the company has heard, and what it has sworn to do."""

from django.db import models

from campaign.models import PlayModel


class Rumour(PlayModel):
    text = models.TextField()
    teller = models.CharField(max_length=80, blank=True)
    day = models.PositiveIntegerField()
    heard = models.BooleanField(default=True)  # one that was rolled in secret is the referee's until it is told
    truth = models.CharField(max_length=6, blank=True)  # the referee's secret


class Promise(PlayModel):
    class State(models.TextChoices):
        SWORN = "sworn"
        KEPT = "kept"
        BROKEN = "broken"
        RELEASED = "released"

    STAGE = ("state",)

    text = models.CharField(max_length=300)
    to = models.CharField(max_length=80, blank=True)
    day = models.PositiveIntegerField()
    due = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=8, choices=State, default=State.SWORN)

    def __str__(self) -> str:
        words = f"“{self.text.rstrip('.')}”"
        return f"{words}, to {self.to}" if self.to else words
