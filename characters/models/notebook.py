from django.db import models

from campaign.models import PlayModel, PrepModel


class Acquaintance(PrepModel):
    """A person or a place. Debts, captives and boasts find it by its name."""

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=6)
    met = models.BooleanField(default=True)  # until then it is all the referee's
    place = models.CharField(max_length=80, blank=True)  # a place's name, or a hex's number
    public = models.TextField(blank=True)
    public_version = models.PositiveIntegerField(default=0)
    secret = models.TextField(blank=True)
    secret_version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("name", "uid")

    def __str__(self) -> str:
        return self.name


class Clue(PlayModel):
    KINDS = ("means", "motive", "opportunity", "alibi")

    mystery = models.CharField(max_length=80)
    kind = models.CharField(max_length=11)
    text = models.CharField(max_length=500)
    teller = models.CharField(max_length=80, blank=True)
    day = models.PositiveIntegerField()
    truth = models.CharField(max_length=8, blank=True)  # the referee's secret
