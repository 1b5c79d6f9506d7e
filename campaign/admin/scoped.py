"""One base class that keeps a referee inside their own campaigns: rows, dropdowns, filters and permissions."""

from collections.abc import Iterator
from typing import Any, ClassVar
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import Field, ForeignKey, Model, QuerySet
from django.forms import BaseFormSet, ModelForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.text import capfirst

from campaign.admin.site import in_hand, refereed
from campaign.forms.fields import unchosen
from campaign.live.counters import announce
from campaign.models import Campaign, Origin, Sourced, rules_of


class CampaignFilter(admin.SimpleListFilter):
    """Moves between campaigns. A list is always of one, since each has its own copy of the same names."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(refereed(request).values_list("pk", "name"))

    def has_output(self) -> bool:
        return len(self.lookup_choices) > 1

    def value(self) -> str:
        return in_hand(self.request).pk

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *campaigns = super().choices(changelist)
        yield from campaigns

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(campaign=self.value())


class Scoped(admin.options.BaseModelAdmin):
    """The site lets in only referees, and `get_queryset` gives them only their own rows."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def formfield_for_foreignkey(self, db_field: ForeignKey, request: HttpRequest, **kwargs: Any) -> Any:
        model: Any = db_field.related_model
        campaign = in_hand(request)
        if model is Campaign:
            kwargs |= {"queryset": Campaign.objects.filter(pk=campaign.pk), "empty_label": None}
        else:
            kwargs["queryset"] = model._default_manager.filter(campaign=campaign)
            kwargs.setdefault("empty_label", unchosen(not db_field.blank))
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def formfield_for_choice_field(self, db_field: Field, request: HttpRequest, **kwargs: Any) -> Any:
        may_be_empty = db_field.blank or not db_field.has_default()
        kwargs.setdefault("choices", db_field.get_choices(may_be_empty, [("", unchosen(not db_field.blank))]))
        return super().formfield_for_choice_field(db_field, request, **kwargs)


class ScopedInline(Scoped, admin.TabularInline):
    pass


class ScopedAdmin(Scoped, admin.ModelAdmin):
    list_filter: ClassVar[Any] = (CampaignFilter,)
    list_select_related = ("campaign",)
    list_per_page = 200
    show_facets = admin.ShowFacets.NEVER
    players_see_it = False  # whether an edit must reach players' pages
    brought_in_as = ""  # its kind, on the page for pasting and uploading

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        link = self.brought_in_as and f"{reverse('material', args=[in_hand(request).pk])}?kind={self.brought_in_as}"
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"bring_in": link, "title": title})

    def get_list_display(self, request: HttpRequest) -> Any:
        """The header names the campaign."""
        return [column for column in super().get_list_display(request) if column != "campaign"]

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Django carries these from a list to its forms, and back after saving."""
        preserved = QueryDict(super().get_preserved_filters(request))
        filters = QueryDict(preserved.get("_changelist_filters", ""), mutable=True)
        filters["campaign"] = in_hand(request).pk
        return urlencode({"_changelist_filters": filters.urlencode()})

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        """A row's address may be of any of the referee's campaigns, but a list counts only its own."""
        rows = super().get_queryset(request).filter(campaign__in=refereed(request))
        is_a_list = request.resolver_match and request.resolver_match.view_name.endswith("_changelist")
        return rows.filter(campaign=in_hand(request)) if is_a_list else rows

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Model:
        found: Model | None = super().get_object(request, object_id, from_field)
        if found is None:
            raise Http404
        request.campaign_of_row = found.campaign_id  # type: ignore[attr-defined]
        return found

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"campaign": in_hand(request).pk}

    def rules_for(self, request: HttpRequest, obj: Any) -> str:
        """The game of the row's campaign; for a new row, of the campaign that the form names."""
        if obj and obj.campaign_id:
            return rules_of(obj.campaign_id)
        return in_hand(request).rules

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> type[ModelForm]:
        form = super().get_form(request, obj, change, **kwargs)
        if obj and "campaign" in form.base_fields:
            # Disabled rather than read-only, so that "one name to a campaign" is still checked.
            form.base_fields["campaign"].disabled = True
        form.rules = self.rules_for(request, obj)  # type: ignore[attr-defined]
        return form

    def save_model(self, request: HttpRequest, obj: Any, form: ModelForm, change: bool) -> None:
        _claim(form)
        super().save_model(request, obj, form, change)
        self.announce(obj)

    def save_formset(self, request: HttpRequest, form: ModelForm, formset: BaseFormSet, change: bool) -> None:
        for row in formset.forms:
            _claim(row)
        super().save_formset(request, form, formset, change)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        super().delete_model(request, obj)
        self.announce(obj)

    def announce(self, obj: Any) -> None:
        announce(obj.campaign_id, None if self.players_see_it else ())


def _claim(form: ModelForm) -> None:
    """A number that the referee changed is no longer an author's."""
    if isinstance(form.instance, Sourced) and form.has_changed():
        form.instance.origin = Origin.HOUSE
