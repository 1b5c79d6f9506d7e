from django.db import models

from campaign.models import PlayModel, PrepModel, Sourced
from characters.models.goods import Holder
from characters.rules import wages


class Terms(models.Model):
    """What a kind of follower is. Those hired copy it."""

    wage = models.PositiveBigIntegerField(default=0)
    takes_share = models.BooleanField("takes a small share of loot", default=False)
    rows = models.BooleanField("pulls an oar", default=False)
    fights_as = models.CharField(
        max_length=50, blank=True, help_text="A name in the bestiary; blank if they do not fight."
    )

    class Meta:
        abstract = True


class Hireling(PrepModel, Terms, Sourced):
    name = models.CharField(max_length=50)

    class Meta:
        ordering = ("wage", "name")
        verbose_name_plural = "hirelings and mercenaries"

    def __str__(self) -> str:
        return self.name


class Follower(PlayModel, Terms):
    """One named person, or a band."""

    class State(models.TextChoices):
        SERVING = "serving"
        LEFT = "left"
        MUTINIED = "mutinied"
        DIED = "died"

    STAGE = ("state",)

    name = models.CharField(max_length=50)
    kind = models.CharField(max_length=50)
    count = models.PositiveIntegerField()
    state = models.CharField(max_length=8, choices=State, default=State.SERVING)
    hired_day = models.PositiveIntegerField()
    pay_day = models.PositiveIntegerField()  # the next
    owed = models.PositiveBigIntegerField(default=0)
    ashore = models.BooleanField(default=False)  # with the landing party
    paid_from = models.ForeignKey(Holder, models.RESTRICT, null=True, related_name="+")  # as wages fall due
    eats = models.BooleanField(default=True)  # the dead do not
    restless = models.BooleanField(default=False)  # a Morale test is due; the referee's secret

    def __str__(self) -> str:
        return self.name

    @property
    def bill(self) -> int:
        return self.wage * self.count

    @property
    def seasons_owed(self) -> int:
        return wages.seasons_owed(self.owed, self.bill)
