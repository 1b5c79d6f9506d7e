from django.db import models

from campaign.models import PlayModel
from characters.models.goods import Riches
from characters.models.heroes import Character
from characters.rules import ransom


class Captive(PlayModel):
    """Someone whom the company holds; or, with `hero`, one of its own held by others."""

    class State(models.TextChoices):
        HELD = "held"
        RELEASED = "released"
        ESCAPED = "escaped"
        DIED = "died"

    STAGE = ("state",)

    hero = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="captivities")
    name = models.CharField(max_length=60)
    claims = models.CharField(max_length=200, blank=True)
    other_side = models.CharField(max_length=80, blank=True)  # who will pay, or who holds the hero
    state = models.CharField(max_length=8, choices=State, default=State.HELD)
    day = models.PositiveIntegerField()
    asked = models.PositiveBigIntegerField(null=True)
    agreed = models.PositiveBigIntegerField(null=True)

    # As noted at capture. For anyone but a hero these are the referee's secret.
    hd = models.PositiveIntegerField()
    gold_worn = models.PositiveBigIntegerField(default=0)
    royal = models.BooleanField(default=False)
    rank = models.CharField(max_length=7, blank=True)
    secret = models.CharField(max_length=500, blank=True)

    class Meta(PlayModel.Meta):
        constraints = (
            models.UniqueConstraint(fields=("hero",), condition=models.Q(state="held"), name="one_captor_at_a_time"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def ransom_stands(self) -> bool:
        """Nothing is owed for someone who escaped or died. One who was released may have gone on trust."""
        return self.state in (self.State.HELD, self.State.RELEASED)

    @property
    def received(self) -> int:
        return sum(payment.value for payment in self.payments.all())

    @property
    def owed(self) -> int:
        return ransom.owed(self.agreed, self.received)


class Payment(PlayModel, Riches):
    captive = models.ForeignKey(Captive, models.RESTRICT, related_name="payments")
    holder = models.CharField(max_length=100)
    goods = models.CharField(max_length=120, blank=True)
    goods_value = models.PositiveBigIntegerField(default=0)
    day = models.PositiveIntegerField()

    @property
    def value(self) -> int:
        return self.wealth.value + self.goods_value
