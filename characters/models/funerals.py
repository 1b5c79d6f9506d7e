from django.db import models

from campaign.models import PlayModel
from characters.models.goods import Holder
from characters.models.heroes import Character
from characters.rules import advancement, funerals


class Funeral(PlayModel):
    """All that follows one death."""

    STAGE = ("games_held", "tomb_built", "called_off")

    hero = models.OneToOneField(Character, models.RESTRICT, null=True, related_name="funeral")
    name = models.CharField(max_length=60)
    hd = models.PositiveIntegerField()
    day = models.PositiveIntegerField()
    held = models.CharField(max_length=100, blank=True)  # how, once it has been

    builder = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    tomb_day = models.PositiveIntegerField(null=True)
    tomb_built = models.BooleanField(default=False)

    games_held = models.BooleanField(default=False)
    buried = models.BooleanField(default=False)
    heir = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    called_off = models.BooleanField(default=False)  # the hero came back

    def __str__(self) -> str:
        return self.name

    @property
    def tier(self) -> str:
        return advancement.tier(self.hd)

    @property
    def rites(self) -> funerals.Rites:
        return funerals.rites(self.hd)


class Entrant(PlayModel):
    funeral = models.ForeignKey(Funeral, models.RESTRICT, related_name="entrants")
    hero = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    name = models.CharField(max_length=60)
    stats = models.JSONField(default=dict)  # for someone with no sheet
    paid_from = models.ForeignKey(Holder, models.RESTRICT, null=True, related_name="+")  # whose cattle were offered
    withdrawn = models.BooleanField(default=False)  # after the sacrifice; before it, an entrant is simply struck off

    def __str__(self) -> str:
        return self.name

    @property
    def scores(self) -> dict[str, int]:
        return self.hero.scores if self.hero else self.stats

    def why_out(self) -> str:
        """Why they cannot compete. Blank if they can."""
        if self.withdrawn:
            return "withdrawn"
        return self.hero.why_away() if self.hero else ""


class Victory(PlayModel):
    funeral = models.ForeignKey(Funeral, models.RESTRICT, related_name="victories")
    event = models.CharField(max_length=12)
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    claimed = models.BooleanField(default=False)

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("funeral", "event"), name="one_winner_an_event"),)
