from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import PlayModel, PrepModel, Sourced, rules_of
from campaign.models.named import Named
from campaign.rules.tables import read_traits
from campaign.rules.words import is_a_name, the
from characters.models import Holder
from characters.rules.rulesets import HERO_RULES
from voyages.rules.rulesets import VOYAGE_RULES, VoyageRules

STRANGERS = "Strangers"  # who crew an enemy ship, when her encounter did not say


def _number(label: str, least: int, most: int) -> "models.PositiveIntegerField[int, int]":
    return models.PositiveIntegerField(
        label, default=least, validators=[MinValueValidator(least), MaxValueValidator(most)]
    )


class Build(models.Model):
    """What a type of vessel is. A ship copies it when she is launched."""

    campaign_id: str

    hd = _number("HD", 1, 99)
    sail_miles = _number("miles a day under sail", 6, 180)
    oar_miles = _number("miles a day under oars", 6, 180)
    least_hull = _number("least hull", 1, 999)
    most_hull = _number("most hull", 1, 999)
    ac = _number("AC", 0, 20)
    speed = _number("hexes a day", 1, 30)
    river_speed = _number("hexes a day on a river", 0, 30)
    cargo = _number("cargo", 0, 100_000)
    most_marines = _number("marines", 0, 500)
    fewest_hands = _number("fewest crew", 1, 500)
    most_hands = _number("most crew", 1, 500)
    value = models.PositiveBigIntegerField(default=0)
    traits = models.CharField(max_length=120, blank=True)

    class Meta:
        abstract = True

    @property
    def rules(self) -> VoyageRules:
        return VOYAGE_RULES[rules_of(self.campaign_id)]

    def has(self, trait: str) -> bool:
        return trait in read_traits(self.traits)


class Vessel(PrepModel, Named, Build, Sourced):
    name = models.CharField(max_length=40)

    class Meta:
        ordering = ("hd", "value", "name")
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_vessel_a_name",
                violation_error_message="This campaign already has a vessel with that name.",
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def price_new(self) -> int:
        return self.rules.price_new(self.value)

    @property
    def usual_speed(self) -> int:
        return self.rules.speed(self)

    @property
    def build(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in Build._meta.fields}


class Ship(PlayModel, Build):
    class State(models.TextChoices):
        OURS = "ours"
        THEIRS = "theirs"  # her hull's numbers are the referee's secret
        SUNK = "sunk"
        GONE = "gone"

    STAGE = ("state",)
    TALLIES = ("food", "water")

    holder = models.OneToOneField(Holder, models.RESTRICT, related_name="ship")
    name = models.CharField(max_length=60)
    vessel = models.CharField(max_length=40)
    state = models.CharField(max_length=6, choices=State, default=State.OURS)
    hp = models.PositiveIntegerField()
    max_hp = models.PositiveIntegerField()
    rowers = models.PositiveIntegerField(default=0)
    marines = models.PositiveIntegerField(default=0)
    manned_by = models.CharField(max_length=50, blank=True)  # an enemy's crew, as the bestiary called it then
    engines = models.PositiveIntegerField(default=0)
    navigator = models.BooleanField(default=False)  # among her crew; a hero can be one too
    shipwright = models.BooleanField(default=False)
    # Days for one person. None is "four days for all aboard", since the first ship is there before her heroes are.
    food = models.PositiveBigIntegerField(null=True, default=0)
    water = models.PositiveBigIntegerField(null=True, default=0)

    # Naval Turns.
    fire = models.PositiveIntegerField(default=0)
    sinks_in = models.PositiveIntegerField(null=True)
    mended_in = models.PositiveIntegerField(null=True)
    under_attack = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def common_noun(self) -> str:
        """Her name, if it only says what she is."""
        return self.name if self.name.endswith(f" {self.vessel.lower()}") and not is_a_name(self.name) else ""

    @property
    def in_prose(self) -> str:
        return the(self.name) if self.common_noun else self.name

    def laden(self) -> tuple[int, str] | None:
        """The room that her hold takes, and its unit."""
        goods = [(item.good, item.quantity, False) for item in self.holder.items.all()]
        return HERO_RULES[rules_of(self.campaign_id)].cargo(goods, self.holder.wealth)

    @property
    def crew(self) -> int:
        return self.rowers + self.marines


class Battle(PlayModel):
    """While time at sea is counted in minutes."""

    STAGE = ("over",)
    TURN = ("turn",)

    over = models.BooleanField(default=False)
    turn = models.PositiveIntegerField(default=1)
    in_the_water = models.JSONField(default=dict)  # each hero's id, and "swimming" or "drowning"

    class Meta(PlayModel.Meta):
        constraints = (
            models.UniqueConstraint(fields=("campaign",), condition=models.Q(over=False), name="one_battle_at_a_time"),
        )
