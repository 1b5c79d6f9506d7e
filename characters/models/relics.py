"""Things with a name, a story or a power of their own."""

from collections.abc import Sequence

from django.core.validators import MaxValueValidator
from django.db import models

from campaign.models import PlayModel, PrepModel, Sourced
from campaign.rules.words import counted
from characters.models.goods import Item
from characters.rules import relics
from characters.rules.effects import Change, in_words


class Particulars(models.Model):
    name = models.CharField("true name", max_length=60)
    looks = models.CharField("called until then", max_length=60, blank=True)
    description = models.CharField("what anyone can see", max_length=300, blank=True)
    lore = models.CharField("its story", max_length=500, blank=True)
    secret = models.CharField(max_length=500, blank=True)
    modifiers = models.CharField("while worn or wielded", max_length=200, blank=True)
    spell = models.CharField("casts", max_length=60, blank=True)
    charges = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(999)])
    daily = models.BooleanField("once a day", default=False)
    cursed = models.BooleanField("cannot be put down", default=False)
    wearable = models.BooleanField("can be worn, as a ring can", default=False)
    magic = models.BooleanField("plainly magical", default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def particulars(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in Particulars._meta.fields}


class ReadyRelic(PrepModel, Particulars, Sourced):
    """One that the referee can hand out at a tap. No player sees this list, and the shop does not."""

    like = models.CharField(max_length=80, blank=True, help_text="A name on the price list, whose numbers it has.")
    worth = models.CharField(max_length=30, blank=True, help_text="Blank is as listed.")

    class Meta:
        verbose_name = "relic"
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_relic_a_name",
                violation_error_message="This campaign already has a relic with that name.",
            ),
        )


class Relic(PlayModel, Particulars):
    """What is particular to one thing. Its item names it, and carries only what the players may know."""

    TURN = ("known", "modifiers", "asking")

    known = models.JSONField(default=list)  # the facets that have been identified
    worn_by = models.CharField(max_length=12, blank=True)  # a holder's id, for a thing that takes no slot
    asking = models.PositiveBigIntegerField(null=True)  # its price, while it is for sale and has no item
    good = models.JSONField(null=True)  # what the buyer gets

    @property
    def shown(self) -> str:
        return self.name if relics.NAME in self.known or not self.looks else self.looks

    def powers(self, changes: Sequence[Change]) -> str:
        """In words, given its modifiers as they are read."""
        said = [f"Worn or wielded: {in_words(changes)}."] if changes else []
        if self.spell:
            how_often = [counted(self.charges, "charge") + " left"] if self.charges is not None else []
            how_often += ["once a day"] if self.daily else []
            said.append(f"It casts {self.spell}: {', '.join(how_often) or 'at will'}.")
        return " ".join(said)

    def is_in_use(self, item: Item) -> bool:
        return bool(item.slot) or (bool(self.worn_by) and self.worn_by == item.holder.uid)
