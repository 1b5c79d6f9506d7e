from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models.base import PrepModel, Sourced
from campaign.rules import tables

_BOUNDS = [MinValueValidator(-1_000_000), MaxValueValidator(1_000_000)]


class RollTable(PrepModel):
    key = models.CharField(max_length=40, blank=True, editable=False)  # how the rules find a shipped table
    name = models.CharField(max_length=80)
    dice = models.CharField(max_length=40, help_text="Such as 2d6, d12 or d66.")

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(fields=("campaign", "key"), condition=~models.Q(key=""), name="one_table_a_key"),
        )

    def __str__(self) -> str:
        return self.name

    def as_table(self) -> tables.Table:
        rows = (tables.Row(r.low, r.high, r.result, tables.read_traits(r.traits), r.origin) for r in self.rows.all())
        return tables.Table(self.name, self.dice, tuple(rows))


class TableRow(Sourced):
    table = models.ForeignKey(RollTable, models.CASCADE, related_name="rows")
    low = models.IntegerField("from", validators=_BOUNDS)
    high = models.IntegerField("to", validators=_BOUNDS)
    result = models.CharField(max_length=2000, help_text="It may roll dice, and [another table]: 2d6 pirates.")
    traits = models.CharField(max_length=120, blank=True)

    class Meta:
        ordering = ("low", "pk")
        verbose_name = "row"
        constraints = (models.CheckConstraint(name="a_row_runs_upward", condition=models.Q(low__lte=models.F("high"))),)

    def __str__(self) -> str:
        return f"{tables.span(self.low, self.high)}: {self.result}"
