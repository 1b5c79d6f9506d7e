from typing import Any

from django.db import models
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Disclosure, PlayModel
from campaign.models.pages import Page
from campaign.rules import links


class Acquaintance(Page):
    """A page of the notebook. Debts, captives and boasts find it by any of its names."""

    KINDS = ("person", "place", "faction", "god", "thing")
    # When the players are told where it is.
    WITH_THE_PAGE, WITH_THE_PLACE, NEVER = "page", "place", "never"
    LINKED_BY = ("met",)

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=7)
    met = models.BooleanField(default=True)  # until then it is all the referee's; a `Disclosure` overrules it
    place = models.CharField(max_length=80, blank=True)  # a place's name, or a hex's number
    place_told = models.CharField(max_length=5, default=WITH_THE_PAGE)
    public = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    entered = models.BooleanField(default=False)  # by play, and nobody has added to it since
    # For one who can be fought, ransomed or talked to. These are the referee's.
    fights_as = models.CharField(max_length=50, blank=True)  # a name in the bestiary
    hd = models.PositiveSmallIntegerField(null=True)  # in place of the bestiary's
    language = models.CharField(max_length=60, blank=True)
    ransom = models.PositiveBigIntegerField(null=True)
    attitude = models.SmallIntegerField(default=0)  # to the company, as it changes Reaction
    wants = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ("name", "uid")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Once someone has added to a page that play entered, it is theirs, and stays as it is through any undo."""
        if self.entered and not self._state.adding:
            self.entered, self.met = False, self.is_known()
        super().save(*args, **kwargs)

    @classmethod
    def of(cls, campaign: str) -> QuerySet["Acquaintance"]:
        """Each with `known`. A page that play entered goes when that is undone."""
        known = Coalesce(Subquery(Disclosure.last_word(OuterRef("uid"))), "met")
        pages: QuerySet[Acquaintance] = cls.objects.filter(campaign=campaign).annotate(known=known)
        return pages.exclude(Q(entered=True, known=False)).order_by("name", "entered", "uid")

    def parts(self) -> dict[str, str]:
        """One that is filed nowhere belongs to any site of its own name."""
        return {**super().parts(), links.WHERE: self.place or self.name}

    def is_known(self) -> bool:
        return bool(next(iter(Disclosure.last_word(self.pk)), self.met))

    def is_open_to_players(self) -> bool:
        return self.is_known()


class Clue(PlayModel):
    KINDS = ("means", "motive", "opportunity", "alibi")

    mystery = models.CharField(max_length=80)
    kind = models.CharField(max_length=11)
    text = models.CharField(max_length=500)
    teller = models.CharField(max_length=80, blank=True)
    day = models.PositiveIntegerField()
    truth = models.CharField(max_length=8, blank=True)  # the referee's secret
