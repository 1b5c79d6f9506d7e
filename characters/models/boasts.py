from django.db import models

from campaign.models import PlayModel
from characters.models.heroes import Character

OPEN = ("raising", "pending")
WAGERED = ~models.Q(wager="") & models.Q(
    wager_settled=False, state__in=("fulfilled", "failed", "shirked", "unfulfilled")
)


class Boast(PlayModel):
    class State(models.TextChoices):
        RAISING = "raising", "Open to raises"
        PENDING = "pending", "Pending"
        FULFILLED = "fulfilled", "Fulfilled"
        FAILED = "failed", "Failed"
        SHIRKED = "shirked", "Shirked"
        UNFULFILLED = "unfulfilled", "Left undone"
        WITHDRAWN = "withdrawn", "Not agreed"

    STAGE = ("state",)

    hero = models.ForeignKey(
        Character, models.RESTRICT, null=True, related_name="boasts"
    )  # None: someone with no sheet
    speaker = models.CharField(max_length=60)  # who holds it now
    first_speaker = models.CharField(max_length=60)
    words = models.TextField()
    wager = models.CharField(max_length=200, blank=True)
    wager_settled = models.BooleanField(default=False)
    witnesses = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=11, choices=State, default=State.RAISING)
    rewards = models.PositiveSmallIntegerField(default=1)
    hit_dice = models.PositiveSmallIntegerField(default=0)  # how many of the rewards were taken as HD
    overridden = models.BooleanField(default=False)  # the referee allowed it beside another
    retry_of = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    day = models.PositiveIntegerField()
    closed_day = models.PositiveIntegerField(null=True)

    class Meta(PlayModel.Meta):
        constraints = (
            models.UniqueConstraint(
                fields=("hero",), condition=models.Q(state__in=OPEN, overridden=False), name="one_boast_at_a_time"
            ),
        )

    def __str__(self) -> str:
        return f"{self.speaker}: {self.words[:60]}"


class Raise(PlayModel):
    class Answer(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        REFUSED = "refused"

    boast = models.ForeignKey(Boast, models.RESTRICT, related_name="raises")
    hero = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    challenger = models.CharField(max_length=60)
    complication = models.CharField(max_length=500)
    answer = models.CharField(max_length=8, choices=Answer, default=Answer.WAITING)

    class Meta(PlayModel.Meta):
        constraints = (
            models.UniqueConstraint(
                fields=("boast",), condition=models.Q(answer="waiting"), name="one_raise_at_a_time"
            ),
        )


class Advance(PlayModel):
    """One HD or one point of to-hit, with the HP that it gave, so that exactly those can be taken back."""

    class Kind(models.TextChoices):
        HIT_DIE = "hd"
        TO_HIT = "to-hit"

    hero = models.ForeignKey(Character, models.RESTRICT, related_name="advances")
    kind = models.CharField(max_length=6, choices=Kind)
    hp = models.PositiveIntegerField(default=0)
    source = models.CharField(max_length=100)
    boast = models.ForeignKey(Boast, models.RESTRICT, null=True, related_name="advances")
    day = models.PositiveIntegerField()
    lost = models.BooleanField(default=False)
