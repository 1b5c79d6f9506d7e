"""Spells, the means of casting them, and what the company has of both."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import PlayModel, PrepModel, Sourced
from campaign.models.named import Named
from characters.models.heroes import Character
from characters.rules import spells


class Spell(PrepModel, Named, Sourced):
    """Or a monster's special attack, which is made of the same parts."""

    name = models.CharField(max_length=60)
    attack = models.BooleanField(
        "a special attack", default=False, help_text="A gaze or a venom: nobody learns it, and its name is no secret."
    )
    description = models.TextField("what it does", max_length=4000, blank=True)

    aim = models.CharField("it falls on", max_length=7, choices=spells.AIMS, default=spells.CASTER)
    reach = models.CharField(
        "how many",
        max_length=60,
        blank=True,
        help_text="Such as 1 human, 1d6 animals, 4d6 undead, 2d6+2 creatures or 3d6 HD of monsters.",
    )
    free = models.BooleanField("takes no action in a fight", default=False)

    saving_throw = models.CharField("save", max_length=10, blank=True)
    save_modifier = models.SmallIntegerField(default=0, validators=[MinValueValidator(-20), MaxValueValidator(20)])
    save_from_hd = models.PositiveSmallIntegerField(
        "least HD that has a save", default=0, validators=[MaxValueValidator(99)]
    )
    halves = models.BooleanField("a save only halves the damage", default=False)
    against = models.CharField(
        "kind of magic", max_length=100, blank=True, help_text="What a ward must be against: the mind, fear, gazes."
    )

    damage = models.CharField(max_length=20, blank=True)
    healing = models.CharField(max_length=20, blank=True)
    fate = models.CharField("whoever it takes", max_length=7, choices=spells.FATES, blank=True)
    modifiers = models.CharField(max_length=200, blank=True)
    lasts = models.CharField(max_length=80, blank=True)
    lifts = models.CharField(
        max_length=40, blank=True, help_text="It ends effects of this name or kind. “spell” ends every spell."
    )
    summons = models.CharField(max_length=50, blank=True, help_text="A name in the bestiary. “How many” of them come.")
    stands = models.CharField(
        "can be used again",
        max_length=80,
        blank=True,
        help_text="For how long, with no more means: while concentrating.",
    )
    special = models.CharField("besides", max_length=16, choices=spells.SPECIALS, blank=True)

    class Meta:
        ordering = ("attack", "name")
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_spell_a_name",
                violation_error_message="This campaign already has a spell with that name.",
            ),
        )

    def __str__(self) -> str:
        return self.name


class Way(models.Model):
    name = models.CharField(max_length=60)
    use = models.CharField(max_length=9, choices=spells.USES, default=spells.ONCE)
    kind = models.CharField(
        max_length=7,
        choices={spells.ITEM: "An item", spells.PACT: "A pact", spells.MAIMING: "A maiming"},
        default=spells.ITEM,
    )
    cost = models.CharField(
        "lasting cost", max_length=200, blank=True, help_text="Of a pact or a maiming, as modifiers: −1 to hit."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Means(PrepModel, Way, Named, Sourced):
    """What lets anyone cast a spell. An item is one if it has this name."""

    spell = models.ForeignKey(Spell, models.CASCADE, related_name="means")
    recipe = models.TextField("how it is got and used", max_length=4000, blank=True)
    days = models.PositiveSmallIntegerField("days to prepare", default=0, validators=[MaxValueValidator(3600)])

    class Meta:
        verbose_name = verbose_name_plural = "means"
        ordering = ("name",)


class Lore(PlayModel):
    """What the players have been taught of a spell. With no row, they do not know that it exists."""

    TURN = ("does", "means")

    spell = models.CharField(max_length=12)  # its id
    does = models.BooleanField(default=False)
    means = models.JSONField(default=list)  # the ids of those that they know

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("campaign", "spell"), name="one_lore_a_spell"),)


class Undertaking(PlayModel, Way):
    """A hero's pact or maiming; or any means, while it is being prepared."""

    STAGE = ("ready_on",)

    hero = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    means = models.CharField(max_length=12)  # its id
    ready_on = models.PositiveIntegerField(null=True)  # a day, until it has come


class DailyUse(PlayModel):
    """Something that works once a day has worked."""

    day = models.PositiveIntegerField()
    source = models.CharField(max_length=12)  # the id of a means, a pact or a relic; or of a hero, for the day's ward
    nth = models.PositiveIntegerField(default=0)  # the company may hold several of one means
    what = models.CharField(max_length=60, blank=True)  # the id of the hero who used it; or the ward's name

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("campaign", "day", "source", "nth"), name="once_a_day"),)
