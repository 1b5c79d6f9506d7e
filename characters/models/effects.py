"""Curses, favours and whatever else lies on someone for a while."""

from collections.abc import Iterable

from django.db import models
from django.db.models import QuerySet

from campaign.models import PlayModel, PrepModel, Sourced
from campaign.models.journal import loaded_for_the_action
from campaign.models.prepared import prepared
from campaign.rules.calendar import ROUND
from characters.rules import durations, effects
from characters.rules.durations import End
from characters.rules.effects import Burden, Change, Influence

COMPANY = "company"  # in place of a bearer's id


class Worded(models.Model):
    name = models.CharField(max_length=60)
    words = models.CharField("what the players are told", max_length=300, blank=True)
    secret = models.CharField(max_length=300, blank=True, help_text="Only the referee reads this.")
    secrecy = models.CharField("players see", max_length=7, choices=effects.SECRECY, default=effects.OPEN)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class ReadyEffect(PrepModel, Worded, Sourced):
    """One that the referee can grant at a tap."""

    heading = models.CharField(max_length=30, blank=True, help_text="Those with the same one are offered together.")
    modifiers = models.CharField(max_length=200, blank=True)
    lasts = models.CharField(max_length=80, blank=True)

    class Meta:
        verbose_name = "effect"
        ordering = ("heading", "name")
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_effect_a_name",
                violation_error_message="This campaign already has an effect with that name.",
            ),
        )


class Effect(PlayModel, Worded):
    """It is deleted when it ends."""

    class Maker(models.TextChoices):
        SPELL = "spell"
        ATTACK = "attack"
        WARD = "ward"
        RELIC = "relic"
        MEANS = "means"

    class Role(models.TextChoices):
        STANDING = "standing"  # its bearer can use the spell again, with no means
        FATAL = "fatal"  # its bearer dies when it runs out
        CHARM = "charm"  # its bearer has changed sides for it

    # An id and not a reference, since foes and ships belong to higher apps.
    bearer = models.CharField(max_length=12)
    bearer_name = models.CharField(max_length=70)
    source = models.CharField(max_length=80, blank=True)
    modifiers = models.JSONField(default=list)
    ends_by = models.CharField(max_length=6)
    ends_at = models.PositiveBigIntegerField(null=True)
    ends_when = models.CharField(max_length=80, blank=True)
    # What it comes of, unless it is only the referee's word.
    made_by = models.CharField(max_length=6, choices=Maker, blank=True)
    maker = models.CharField(max_length=12, blank=True)  # that thing's id
    nature = models.CharField(max_length=120, blank=True)  # a spell's kind of magic, or a ward's family; secret
    role = models.CharField(max_length=8, choices=Role, blank=True)

    @property
    def hidden(self) -> bool:
        return self.secrecy != effects.OPEN

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(Change(*each) for each in self.modifiers)

    @property
    def end(self) -> End:
        return End(self.ends_by, self.ends_at, self.ends_when)

    def has(self, state: str) -> bool:
        return any(change.key == state for change in self.changes)

    def has_run_out(self, now: int) -> bool:
        return self.ends_at is not None and self.ends_at <= now

    def influence(self, now: int | None = None) -> Influence:
        rounds = None if now is None or self.ends_at is None else -((now - self.ends_at) // ROUND)
        once = self.ends_by == durations.ROLL
        return Influence(self.name, self.changes, self.secrecy, self.uid, once, rounds, self.maker)


class Effects(list[Effect]):
    """A campaign's."""

    def on(self, *bearers: str, now: int | None = None) -> Burden:
        return Burden.of(effect.influence(now) for effect in self.borne_by(bearers))

    def borne_by(self, bearers: Iterable[str]) -> list[Effect]:
        bearers = set(bearers)
        return [effect for effect in self if effect.bearer in bearers]


@prepared
def _effects(campaign: str, *, hidden_too: bool) -> QuerySet[Effect]:
    effects_there = Effect.objects.filter(campaign=campaign)
    return effects_there if hidden_too else effects_there.filter(secrecy=effects.OPEN)


def effects_in(campaign: str, hidden_too: bool = False) -> Effects:
    """An action has them all, in one list that it keeps up to date. A page has the hidden ones only if it asks."""
    in_play = loaded_for_the_action(f"effects {campaign}", lambda: Effects(_effects(campaign, hidden_too=True)))
    return Effects(_effects(campaign, hidden_too=hidden_too)) if in_play is None else in_play
