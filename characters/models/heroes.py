from collections.abc import Iterable
from copy import copy
from typing import Any

from django.db import models

from campaign.models import Member, PlayModel, PrepModel, Sourced, rules_of
from campaign.rules.dice import Modifier, named
from characters.models.effects import COMPANY, Effects, effects_in
from characters.models.goods import Holder, Item
from characters.rules import advancement, languages
from characters.rules.armour import Harness
from characters.rules.effects import UNBURDENED, Burden
from characters.rules.rulesets import HERO_RULES, HeroRules
from characters.rules.rulesets.base import Load
from characters.rules.saves import Save

UNNAMED = "A new hero"


class Character(PlayModel):
    class State(models.TextChoices):
        DRAFT = "draft"
        ALIVE = "alive"
        DEAD = "dead"
        RETIRED = "retired"

    STAGE = ("state",)
    _lying: Effects | None = None

    holder = models.OneToOneField(Holder, models.RESTRICT, related_name="character")
    player = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    lent_to = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    patron = models.ForeignKey("self", models.RESTRICT, null=True, related_name="companions")
    absent = models.BooleanField(default=False)
    state = models.CharField(max_length=7, choices=State, default=State.DRAFT)

    name = models.CharField(max_length=60, blank=True)
    gender = models.CharField(max_length=10, blank=True)
    about = models.CharField(max_length=200, blank=True)
    past = models.JSONField(default=dict)  # for each step of creation, its result and that row's traits
    traits = models.JSONField(default=list)  # divine, royal, heroic, healer, slave
    rolls = models.JSONField(default=dict)  # how often each part of creation was rolled

    stats = models.JSONField(default=dict)  # before the gifts of blood
    gifts = models.JSONField(default=dict)
    hd = models.PositiveIntegerField(default=1)
    hp = models.IntegerField(default=0)  # only some games go below 0
    max_hp = models.PositiveIntegerField(default=0)
    attack = models.IntegerField(default=1)  # the to-hit bonus, before Strength
    language_slots = models.PositiveIntegerField(default=0)
    languages = models.JSONField(default=list)
    wounds = models.JSONField(default=dict)  # by location
    gold_to_wear = models.PositiveBigIntegerField(default=0)
    shirker = models.BooleanField(default=False)
    particulars = models.JSONField(default=dict)  # what only this game keeps
    ashore = models.BooleanField(default=False)  # with the landing party
    fatigue = models.PositiveIntegerField(default=0)
    weary = models.BooleanField(default=False)  # from pushing on below ground, when rest was due

    class Meta(PlayModel.Meta):
        constraints = (
            models.CheckConstraint(name="hp_within_maximum", condition=models.Q(hp__lte=models.F("max_hp"))),
        )

    def __str__(self) -> str:
        return self.name or UNNAMED

    @property
    def rules(self) -> HeroRules:
        return HERO_RULES[rules_of(self.campaign_id)]

    @property
    def effects(self) -> Burden:
        """A page that shows several heroes, or is the referee's, hands them over with `bear`."""
        if self.state != self.State.ALIVE:
            return UNBURDENED
        if self._lying is None:
            self._lying = effects_in(self.campaign_id)
        return self._lying.on(self.uid, COMPANY)

    def bear(self, lying: Effects) -> None:
        self._lying = lying

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self._lying = None

    @property
    def own_scores(self) -> dict[str, int]:
        """Without what effects do to them, for whatever is settled for good."""
        bare = copy(self)
        bare.bear(Effects())
        return bare.scores

    @property
    def test_modifiers(self) -> tuple[Modifier, ...]:
        """What is added to a roll that must be low."""
        return named(("Fatigue", self.fatigue)) + self.effects.on_test()

    @property
    def scores(self) -> dict[str, int]:
        return self.rules.scores(self)

    @property
    def to_hit(self) -> int:
        return self.rules.to_hit(self)

    @property
    def calling(self) -> str:
        return self.rules.calling(self)

    @property
    def rank(self) -> str:
        return self.rules.rank(self)

    @property
    def down(self) -> bool:
        return self.rules.is_down(self)

    @property
    def tier(self) -> str:
        return advancement.tier(self.hd)

    @property
    def vigour(self) -> advancement.Vigour:
        return advancement.Vigour(self.hd, self.hp, self.max_hp)

    @vigour.setter
    def vigour(self, vigour: advancement.Vigour) -> None:
        self.hd, self.hp, self.max_hp = vigour.hd, vigour.hp, vigour.max_hp

    @property
    def reserve(self) -> int:
        return languages.reserve(self.language_slots, self.languages)

    @property
    def gold_worn(self) -> int:
        """Gold that has been spent is no longer worn."""
        return min(self.gold_to_wear, self.holder.gold)

    @property
    def strain(self) -> tuple[Modifier, ...]:
        return self.rules.strain(self)

    def load(self, items: Iterable[Item] | None = None) -> Load:
        held = list(self.holder.items.all() if items is None else items)
        goods = [(item.good, item.quantity, bool(item.slot)) for item in held]
        return self.rules.load(self, self.harness(held), goods, self.holder.wealth)

    def saving_throw(
        self, save: str, harness: Harness | None = None, prone: bool = False, apt: bool = False, against: str = ""
    ) -> Save:
        throw = self.rules.saving_throw(self, harness or self.harness(), save, prone, apt)
        return throw.plus(*self.effects.on_save(save, against))

    def change_hp(self, by: int) -> None:
        self.rules.set_hp(self, self.hp + by)

    def why_away(self) -> str:
        """Why the hero cannot take part in anything, as in "Arete is …". Blank if they can."""
        if self.state != self.State.ALIVE:
            return self.state
        held = next((each for each in self.captivities.all() if each.state == each.State.HELD), None)
        return f"held by {held.other_side}" if held else ""

    def answers_to(self, member: Member) -> bool:
        return member.is_referee or member.pk in (self.player_id, self.lent_to_id)

    def harness(self, items: Iterable[Item] | None = None) -> Harness:
        held = Item.objects.filter(holder=self.holder_id).exclude(slot="") if items is None else items
        return Harness({item.slot: item.good for item in held if item.slot}, self.wounds)


class Notes(PrepModel):
    """A hero's private notes: for their player and the referee."""

    # No constraint, so that the notes wait for a hero whose making is undone and then redone.
    character = models.OneToOneField(Character, models.DO_NOTHING, db_constraint=False, related_name="notes")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)


class Language(PrepModel, Sourced):
    name = models.CharField(max_length=40)
    written = models.BooleanField(default=True, help_text="Whether a hero can be literate in it.")
    reserve_allowed = models.BooleanField(default=True, help_text="Whether a slot held in reserve can be spent on it.")
    shared = models.BooleanField(default=False, help_text="Every new hero half knows it, for nothing.")

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_language_a_name",
                violation_error_message="This campaign already has a language with that name.",
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def tongue(self) -> languages.Tongue:
        return languages.Tongue(self.name, self.written, self.reserve_allowed, self.shared)
