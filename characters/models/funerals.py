from django.db import models

from campaign.models import PlayModel
from characters.models.heroes import Character
from characters.rules import advancement, funerals


class Funeral(PlayModel):
    """All that follows one death."""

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

    def __str__(self) -> str:
        return self.name

    @property
    def scores(self) -> dict[str, int]:
        return self.hero.scores if self.hero else self.stats


class Victory(PlayModel):
    funeral = models.ForeignKey(Funeral, models.RESTRICT, related_name="victories")
    event = models.CharField(max_length=12)
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    claimed = models.BooleanField(default=False)

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("funeral", "event"), name="one_winner_an_event"),)
