"""Prices, and who holds what."""

from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import PlayModel, PrepModel, Sourced, rules_of
from campaign.rules.tables import read_traits
from campaign.rules.words import some
from characters.rules.armour import COVERS
from characters.rules.goods import Good, Kind, cost
from characters.rules.money import Wealth, figure
from characters.rules.names import is_called
from characters.rules.rulesets import HERO_RULES
from characters.rules.trade import INGOT

_AS_A_GOOD = attrgetter(*(field.name for field in fields(Good)))


def _small(
    label: str, least: int, most: int, default: int, help_text: str = ""
) -> "models.SmallIntegerField[int, int]":
    validators = [MinValueValidator(least), MaxValueValidator(most)]
    return models.SmallIntegerField(label, default=default, validators=validators, help_text=help_text)


class Gear(models.Model):
    """What a thing is. An item copies it from the price list, so a new price never changes an owned sword."""

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=12, choices=[(kind.value, kind.value) for kind in Kind], default="goods")
    price = models.PositiveBigIntegerField(default=0)
    bundle = _small("sold by", 1, 1000, 1, "How many the price buys: 10 for arrows.")
    covers = models.CharField(max_length=5, blank=True, choices=[(part, part) for part in COVERS])
    material = models.CharField(max_length=20, blank=True)
    absorbs = _small("protection", 0, 20, 0)
    dodge = _small("Dodge modifier", -10, 10, 0)
    sacrifices = _small("sacrifices", 0, 20, 0, "How many attacks a shield can be given up to stop.")
    traits = models.CharField(max_length=120, blank=True)
    note = models.CharField(max_length=120, blank=True)
    # Only an owned thing has these: see `Good`.
    like = models.CharField(max_length=80, blank=True, default="", editable=False)
    relic = models.CharField(max_length=12, blank=True, default="", editable=False)
    withers = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def goes_by(self, *names: str) -> bool:
        """Whether it is one of these things, whatever its owner has renamed it to."""
        return any(is_called(self.like or self.name, name) for name in names)

    @property
    def good(self) -> Good:
        return Good(*_AS_A_GOOD(self))


class Price(PrepModel, Gear, Sourced):
    # The name that it was shipped under. Rules find it by this, whatever the referee has renamed it to.
    key = models.CharField(max_length=80, blank=True, default="", editable=False)

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_price_a_name",
                violation_error_message="This campaign already has a price with that name.",
            ),
        )


class Riches(models.Model):
    campaign_id: str

    cattle = models.PositiveBigIntegerField(default=0)
    gold = models.PositiveBigIntegerField(default=0)
    silver = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def wealth(self) -> Wealth:
        return HERO_RULES[rules_of(self.campaign_id)].coinage.wealth(self.cattle, self.gold, self.silver)


class Holder(PlayModel, Riches):
    """Whoever or whatever owns goods: a hero, the common hoard and a ship each have one."""

    class Kind(models.TextChoices):
        HERO = "hero"
        HOARD = "hoard"
        HOLD = "hold"
        LOST = "lost"  # the hold of a ship that is not, or is no longer, the company's

    TALLIES = ("cattle", "gold", "silver")

    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=5, choices=Kind)
    offcuts = models.JSONField(default=dict)  # for each kind of ingot, the parts of one that the smith has left

    def __str__(self) -> str:
        return self.name

    @property
    def offcuts_left(self) -> list[tuple[str, str]]:
        return [(ingot, figure(parts, INGOT)) for ingot, parts in sorted(self.offcuts.items())]

    @property
    def contents(self) -> list[str]:
        """In words for a sentence."""
        return [*self.wealth.parts(), *(some(item.name, item.quantity) for item in self.items.all())]

    def worth(self) -> int:
        return self.wealth.value + sum(cost(item.good, item.quantity) for item in self.items.all())


class Item(PlayModel, Gear):
    TALLIES = ("quantity",)
    IS_STACK = True

    holder = models.ForeignKey(Holder, models.RESTRICT, related_name="items")
    quantity = models.PositiveBigIntegerField(default=1)
    slot = models.CharField(max_length=10, blank=True)  # where it is worn or held; empty if it is carried

    class Meta(PlayModel.Meta):
        constraints = (
            models.UniqueConstraint(fields=("holder", "slot"), condition=~models.Q(slot=""), name="one_piece_a_place"),
            models.CheckConstraint(name="an_item_is_something", condition=models.Q(quantity__gte=1)),
        )


def magic_items(items: Iterable[Item]) -> int:
    return sum(item.quantity for item in items if "magic" in read_traits(item.traits))
