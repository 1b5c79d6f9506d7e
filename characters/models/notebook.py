from django.db import models
from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Disclosure, PlayModel
from campaign.models.pages import Page
from campaign.rules import links


class Acquaintance(Page):
    """A page of the notebook. Debts, captives and boasts find it by any of its names."""

    KINDS = ("person", "place", "faction", "god", "thing")
    LINKED_BY = ("met",)

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=7)
    met = models.BooleanField(default=True)  # until then it is all the referee's; a `Disclosure` overrules it
    place = models.CharField(max_length=80, blank=True)  # a place's name, or a hex's number
    public = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    entered = models.BooleanField(default=False)  # by play, as a captive or a debtor, and not by hand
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

    @classmethod
    def of(cls, campaign: str) -> QuerySet["Acquaintance"]:
        """Each with `known`. A page that play entered goes when that is undone, unless someone has written on it."""
        shown = Disclosure.objects.filter(subject=models.OuterRef("uid")).values("shown")
        pages: QuerySet[Acquaintance] = cls.objects.filter(campaign=campaign).annotate(
            known=Coalesce(Subquery(shown), "met")
        )
        return pages.exclude(Q(entered=True, public="", secret="") & Q(known=False)).order_by("name", "entered", "uid")

    def parts(self) -> dict[str, str]:
        """One that is filed nowhere belongs to any site of its own name."""
        return {**super().parts(), links.WHERE: self.place or self.name}

    def is_known(self) -> bool:
        shown = Disclosure.objects.filter(subject=self.pk).values_list("shown", flat=True).first()
        return self.met if shown is None else shown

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
