from typing import Any

from django import forms
from django.contrib import admin
from django.template.defaultfilters import linebreaksbr

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits
from characters.forms import Amount
from characters.models import Hireling, Language, Price
from characters.rules.goods import Kind
from characters.rules.rulesets import HERO_RULES


class Cost(Amount):
    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(initial != self.clean(data))
        except forms.ValidationError:
            return True


class Priced(forms.ModelForm):
    """Its amounts are in the money of the game that `ScopedAdmin` names."""

    rules: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        coinage = HERO_RULES[self.rules].coinage
        for field in self.fields.values():
            if isinstance(field, Cost):
                field.coinage, unit = coinage, coinage.great_label if field.great else coinage.label.lower()
                field.help_text = f"{field.help_text} In {unit} unless you say otherwise: {coinage.examples}."


class PriceForm(Priced):
    price = Cost("Price", required=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules = HERO_RULES[self.rules]
        self.fields["covers"].choices = [("", "nothing"), *((part, part) for part in rules.covers)]  # type: ignore[attr-defined]
        self.fields["bundle"].label = "Sold in lots of"
        self.fields["absorbs"].help_text = rules.absorbs_means
        self.fields["traits"].help_text = linebreaksbr(explain_traits(rules.good_traits))

    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], HERO_RULES[self.rules].good_traits)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("kind") == Kind.ARMOUR and not self.cleaned_data.get("covers"):
            self.add_error("covers", "Say what this armour covers, or nobody can wear it.")


@admin.register(Price, site=site)
class PriceAdmin(ScopedAdmin):
    form = PriceForm
    brought_in_as = "prices"
    players_see_it = True
    list_display = ("name", "kind", "cost", "origin", "campaign")
    list_filter = (CampaignFilter, "kind", "origin")
    search_fields = ("name",)
    readonly_fields = ("origin",)
    fieldsets = (
        (None, {"fields": ("campaign", "name", "kind", "price", "bundle", "note", "origin")}),
        ("Armour and shields", {"fields": ("covers", "material", "absorbs", "dodge", "sacrifices")}),
        ("Weapons, food and light", {"fields": ("traits",)}),
    )

    @admin.display(description="price", ordering="price")
    def cost(self, price: Price) -> str:
        return HERO_RULES[price.campaign.rules].coinage.price(price.price) + (
            f" for {price.bundle}" if price.bundle > 1 else ""
        )


@admin.register(Language, site=site)
class LanguageAdmin(ScopedAdmin):
    players_see_it = True
    list_display = ("name", "written", "reserve_allowed", "shared", "origin", "campaign")
    fields = ("campaign", "name", "written", "reserve_allowed", "shared", "origin")
    readonly_fields = ("origin",)


class HirelingForm(Priced):
    wage = Cost("Wage", required=True, help_text="For each one, each time that wages fall due.")


@admin.register(Hireling, site=site)
class HirelingAdmin(ScopedAdmin):
    form = HirelingForm
    brought_in_as = "hirelings"
    players_see_it = True
    list_display = ("name", "pay", "fights_as", "origin", "campaign")
    fields = ("campaign", "name", "wage", "takes_share", "rows", "fights_as", "origin")
    readonly_fields = ("origin",)

    @admin.display(description="wage", ordering="wage")
    def pay(self, hireling: Hireling) -> str:
        return HERO_RULES[hireling.campaign.rules].coinage.price(hireling.wage)
