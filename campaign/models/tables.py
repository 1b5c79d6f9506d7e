from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models.base import PrepModel, Sourced
from campaign.rules import tables
from campaign.rules.words import folded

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

    def has_namesake(self, name: str) -> bool:
        """Whether another of the campaign's tables answers to this name."""
        others = RollTable.objects.filter(campaign=self.campaign_id).exclude(pk=self.pk)
        return folded(name) in map(folded, others.values_list("name", flat=True))

    def rows_calling(self, name: str) -> list["TableRow"]:
        """The rows, in any of the campaign's tables, that have this name in [brackets]."""
        rows = TableRow.objects.filter(table__campaign=self.campaign_id, result__contains="[").select_related("table")
        return [row for row in rows if folded(name) in map(folded, tables.tables_named(row.result))]

    def rows_renamed(self, old: str, new: str) -> list["TableRow"]:
        """The rows that call it by its old name, as they must read with the new. They are not saved."""
        if old == new or self.has_namesake(old):
            return []
        rows = self.rows_calling(old)
        for row in rows:
            row.result = tables.with_new_names(row.result, {folded(old): new})
        return rows

    def carry_calls_from(self, old: str) -> int:
        """After a change of name, have the rows that call it follow. Gives how many there were."""
        return TableRow.objects.bulk_update(self.rows_renamed(old, self.name), ["result"])


class TableRow(Sourced):
    table = models.ForeignKey(RollTable, models.CASCADE, related_name="rows")
    low = models.IntegerField("from", validators=_BOUNDS)
    high = models.IntegerField("to", validators=_BOUNDS)
    result = models.CharField(
        max_length=tables.LONGEST_RESULT, help_text="It may roll dice, and [another table]: 2d6 pirates."
    )
    traits = models.CharField(max_length=120, blank=True)

    class Meta:
        ordering = ("low", "pk")
        verbose_name = "row"
        constraints = (models.CheckConstraint(name="a_row_runs_upward", condition=models.Q(low__lte=models.F("high"))),)

    def __str__(self) -> str:
        return f"{tables.span(self.low, self.high)}: {self.result}"
