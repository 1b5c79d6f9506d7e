from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.actions.beginning import every_table_shipped_for, tables_shipped_for
from campaign.admin.scoped import ScopedAdmin, ScopedInline
from campaign.admin.site import site
from campaign.models import RollTable, TableRow
from campaign.rules import tables
from campaign.rules.refusal import RefusalError
from campaign.rules.table_odds import row_odds
from campaign.rules.words import counted, folded, listed

MOST_EDITED = 500  # rows on one page

# Given a table, each says in words what of a higher app's would be left without it.
table_users: list[Callable[[RollTable], Iterable[str]]] = []


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise ValidationError(str(refusal)) from None


def clean_traits(text: str, known: Mapping[str, str]) -> str:
    with as_form_error():
        return tables.write_traits(tables.read_traits(text, known))


def explain_traits(known: Mapping[str, str]) -> str:
    return "\n".join(f"{word}: {meaning}" for word, meaning in known.items())


def known_traits(table: RollTable) -> Mapping[str, str]:
    """A copy of an encounter table has no key, but its rows may have traits."""
    if table.key:
        return every_table_shipped_for(table.campaign.rules)[table.key].traits
    shipped = tables_shipped_for(table.campaign.rules) if table.campaign_id else {}
    return {
        word: meaning
        for key in ("encounters-sea", "land-plain")
        if key in shipped
        for word, meaning in shipped[key].traits.items()
    }


def callers_of(table: RollTable) -> list[str]:
    """What would break if this table were deleted."""
    rows = [] if table.has_namesake(table.name) else table.rows_calling(table.name)
    callers = [
        f"Row {tables.span(row.low, row.high)} of the table “{row.table}”" for row in rows if row.table_id != table.pk
    ]
    return [*callers, *(user for find in table_users for user in find(table))]


class TableForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        old = self.instance.name
        new = self.cleaned_data.get("name", old)
        if new == old or "campaign" not in self.cleaned_data:
            return
        table = RollTable(pk=self.instance.pk, campaign=self.cleaned_data["campaign"])
        try:
            following = table.rows_renamed(old, new)
        except RefusalError as refusal:
            raise ValidationError({"name": str(refusal)}) from None
        if table.has_namesake(new) and (following or table.rows_calling(new)):
            raise ValidationError({"name": "Another table has that name, and rows could not tell the two apart."})

    def clean_dice(self) -> str:
        dice: str = self.cleaned_data["dice"]
        with as_form_error():
            tables.table_totals(dice)
        return dice


class RowForm(forms.ModelForm):
    def __init__(self, *args: Any, traits: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.traits = traits
        self.fields["high"].required = False

    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], self.traits)

    def clean_high(self) -> int | None:
        low: int | None = self.cleaned_data.get("low")
        high: int | None = self.cleaned_data["high"]
        if low is not None and high is not None and high < low:
            raise ValidationError(f"A row cannot run from {low} down to {high}.")
        return low or 0 if high is None else high


class RowsFormSet(forms.BaseInlineFormSet):
    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return {"traits": known_traits(self.instance)}

    def clean(self) -> None:
        super().clean()
        if {form.instance.pk for form in self.initial_forms} != {row.pk for row in self.get_queryset()}:
            raise ValidationError("Someone else added or removed rows meanwhile. Open the table again in a new tab.")
        if any(self.errors) or not self.instance.dice:
            return
        kept = [form.cleaned_data for form in self.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")]
        with as_form_error():
            faults = tables.faults(self.instance.dice, [(row["low"], row["high"]) for row in kept])
        names = {folded(table.name) for table in RollTable.objects.filter(campaign=self.instance.campaign_id)}
        named = (name for row in kept for name in tables.tables_named(row["result"]))
        faults += [
            f"There is no table called “{name}”."
            for name in named
            if folded(name) not in {*names, folded(self.instance.name)}
        ]
        if faults:
            raise ValidationError(faults)


class RowsInline(ScopedInline):
    model = TableRow
    form = RowForm
    formset = RowsFormSet
    fields = ("low", "high", "odds", "result", "traits", "origin")
    readonly_fields = ("odds", "origin")
    extra = 1

    def get_formset(self, request: HttpRequest, obj: RollTable | None = None, **kwargs: Any) -> Any:
        rows = list(obj.rows.all()) if obj else []
        shares = row_odds(obj.dice if obj else "", [(row.low, row.high) for row in rows])
        self.shares = dict(zip([row.pk for row in rows], shares, strict=True))  # an inline is made for each request
        return super().get_formset(request, obj, **kwargs)

    def odds(self, row: TableRow) -> str:
        return self.shares.get(row.pk, "")


@admin.register(RollTable, site=site)
class RollTableAdmin(ScopedAdmin):
    form = TableForm
    brought_in_as = "tables"
    inlines = (RowsInline,)
    list_display = ("name", "dice", "origin", "campaign")
    search_fields = ("name",)
    readonly_fields = ("traits",)

    def get_fields(self, request: HttpRequest, obj: RollTable | None = None) -> list[Any]:
        return ["campaign", "name", "dice", *(["traits"] if obj and known_traits(obj) else [])]

    def get_inlines(self, request: HttpRequest, obj: RollTable | None) -> Any:
        return () if obj and obj.rows.count() > MOST_EDITED else self.inlines

    def get_readonly_fields(self, request: HttpRequest, obj: RollTable | None = None) -> Any:
        return self.readonly_fields if self.get_inlines(request, obj) else ("traits", "dice")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("rows")

    def has_delete_permission(self, request: HttpRequest, obj: RollTable | None = None) -> bool:
        return not (obj and obj.key)  # the rules roll on it

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django deletes nothing while anything is protected, and lists it."""
        deleted, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, forbidden, [*protected, *(caller for table in objs for caller in callers_of(table))]

    def save_related(self, request: HttpRequest, form: forms.ModelForm, formsets: Any, change: bool) -> None:
        """Its own rows are saved first, since they may call it too."""
        super().save_related(request, form, formsets, change)
        if change and (carried := form.instance.carry_calls_from(form.initial["name"])):
            self.message_user(request, f"The new name was written into {counted(carried, 'row')}.")

    @admin.display(description="origin")
    def origin(self, table: RollTable) -> str:
        return listed(sorted({row.origin for row in table.rows.all()}))

    @admin.display(description="traits that its rows may have")
    def traits(self, table: RollTable) -> str:
        return explain_traits(known_traits(table))
