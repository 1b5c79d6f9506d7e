"""Who has had what, and who owes whom."""

from django.db import models

from campaign.models import PlayModel, rules_of
from characters.models.goods import Holder
from characters.rules.money import Wealth
from characters.rules.rulesets import HERO_RULES


class Posting(PlayModel):
    """One line of a holder's ledger. Their balances are the sums of these."""

    holder = models.ForeignKey(Holder, models.RESTRICT, related_name="postings")
    day = models.PositiveIntegerField()
    why = models.CharField(max_length=200)
    cattle = models.BigIntegerField(default=0)
    gold = models.BigIntegerField(default=0)
    silver = models.BigIntegerField(default=0)
    goods = models.CharField(max_length=80, blank=True)
    quantity = models.BigIntegerField(default=0)

    @property
    def wealth(self) -> Wealth:
        return HERO_RULES[rules_of(self.campaign_id)].coinage.wealth(self.cattle, self.gold, self.silver)


class Debt(PlayModel):
    """What is owed between the company and one person or town."""

    party = models.CharField(max_length=80)
    owed_to_us = models.BigIntegerField(default=0)  # negative if the company owes

    def __str__(self) -> str:
        return self.party

    @property
    def size(self) -> int:
        return abs(self.owed_to_us)
