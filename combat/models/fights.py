import re

from django.db import models

from campaign.models import PlayModel
from campaign.rules.spots import LONGEST_SPOT
from campaign.rules.words import is_a_name, is_plural
from characters.models import Character


class Fight(PlayModel):
    class State(models.TextChoices):
        PLANNED = "planned"  # the referee's secret
        FIGHTING = "fighting"
        OVER = "over"

    STAGE = ("state",)
    TURN = ("round",)

    name = models.CharField(max_length=80)
    state = models.CharField(max_length=8, choices=State, default=State.PLANNED)
    day = models.PositiveIntegerField()
    round = models.PositiveIntegerField(default=0)  # 0 is the free round of a surprise
    afloat = models.BooleanField(default=False)  # missiles are shot from a moving deck
    phalanx = models.JSONField(null=True)  # while two are locked: our effective HD, and theirs
    surprised = models.CharField(max_length=6, blank=True)  # the side that a plan expects to be: "ours" or "theirs"

    class Meta(PlayModel.Meta):
        # A plan waits while an encounter is fought. The last in this order is the fight in hand.
        ordering = (  # type: ignore[assignment]
            models.Case(models.When(state="over", then=0), models.When(state="planned", then=1), default=2).asc(),
            "pk",
        )
        constraints = (
            models.UniqueConstraint(
                fields=("campaign",), condition=models.Q(state="fighting"), name="one_fight_at_a_time"
            ),
        )

    def __str__(self) -> str:
        return self.name


class Band(PlayModel):
    """One row of a fight: a hero, a lone foe or a mob."""

    STAGE = ("hidden",)

    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="bands")
    ours = models.BooleanField()
    name = models.CharField(max_length=60)
    proper = models.BooleanField(default=True)  # a name, rather than a kind of thing
    hero = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    profile = models.JSONField(null=True)  # for anyone but a hero; secret
    leader = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")  # whom followers act with
    leads = models.BooleanField(default=False)  # its side tests Morale if it falls
    crew_of = models.CharField(max_length=20, blank=True)  # the id of the ship or the followers that it stands for
    marines = models.BooleanField(default=False)  # of that ship, rather than her rowers
    initiative = models.IntegerField(null=True)
    early = models.BooleanField(default=False)  # it acts before the foes
    engaged = models.BooleanField(default=False)  # the players have taken its measure
    in_melee = models.BooleanField(default=False)
    in_phalanx = models.BooleanField(default=False)
    keeps_shields = models.BooleanField(default=False)
    shaken_by = models.JSONField(default=list)  # why a Morale test is due; secret
    hidden = models.BooleanField(default=False)  # it lies in wait, and is left out of the field
    looted = models.BooleanField(default=False)
    spot = models.CharField(max_length=LONGEST_SPOT, blank=True, db_index=True)  # of the text that it came from

    def __str__(self) -> str:
        return self.name

    @property
    def plain_name(self) -> str:
        """Without the "(2nd)" that tells it from another of its kind."""
        return re.sub(r" \([0-9]+\w\w\)$", "", self.name)

    @property
    def common_noun(self) -> str:
        """Its name, if that only says what they are, and so takes "the" in a sentence."""
        is_a_kind = not self.proper or (is_plural(self.name) and not is_a_name(self.name))
        return self.name if is_a_kind and not self.hero_id else ""


class Fighter(PlayModel):
    """One body. A hero's HP and wounds stay on their sheet."""

    class State(models.TextChoices):
        STANDING = "standing"
        OUT = "out", "out cold"
        DEAD = "dead"
        FLED = "fled"
        SURRENDERED = "surrendered"
        CAPTIVE = "captive"

    band = models.ForeignKey(Band, models.RESTRICT, related_name="fighters")
    name = models.CharField(max_length=70)
    state = models.CharField(max_length=11, choices=State, default=State.STANDING)
    hp = models.PositiveIntegerField(default=0)
    max_hp = models.PositiveIntegerField(default=0)
    wounds = models.JSONField(default=dict)
    conditions = models.JSONField(default=list)
    stable = models.BooleanField(default=False)  # a hero at 0 HP who is not dying
    crushed = models.BooleanField(default=False)  # a hero who must save to survive a phalanx's ruin
    sacrifices = models.PositiveSmallIntegerField(default=0)  # left in a foe's shield
    broken = models.JSONField(default=list)  # the names of a foe's broken weapons; and "shield", if that is lost
    thrown = models.JSONField(default=list)  # a hero's, to be gathered afterwards

    # Each of these names a round, so that a new round need not rewrite every fighter.
    acted_in = models.IntegerField(null=True)
    again_in = models.IntegerField(null=True)  # the hasted take a second turn
    attacks_left = models.PositiveSmallIntegerField(default=0)
    parries_through = models.IntegerField(null=True)
    dies_after = models.IntegerField(null=True)
    on_top_since = models.IntegerField(null=True)
    stunned_through = models.IntegerField(null=True)
    riposted_in = models.IntegerField(null=True)
    ripostes = models.PositiveSmallIntegerField(default=0)

    stance = models.CharField(max_length=10, blank=True)  # until its next turn
    aimed = models.PositiveSmallIntegerField(default=0)  # rounds
    facing = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")  # in close combat
    covering = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")

    wrestling = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    stuck_in = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name
