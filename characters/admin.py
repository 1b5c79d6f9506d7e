from typing import Any

from django import forms
from django.contrib import admin

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits
from characters.forms import Amount
from characters.models import Hireling, Language, Price
from characters.rules import money
from characters.rules.goods import TRAITS, Kind


class Cost(Amount):
    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(initial != self.clean(data))
        except forms.ValidationError:
            return True


class PriceForm(forms.ModelForm):
    price = Cost("Price", required=True, help_text="In silver unless you say otherwise: 1/4, 1 ⅛, 2 gold, free.")

    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], TRAITS)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("kind") == Kind.ARMOUR and not self.cleaned_data.get("covers"):
            self.add_error("covers", "Say what this armour covers, or nobody can wear it.")


@admin.register(Price, site=site)
class PriceAdmin(ScopedAdmin):
    form = PriceForm
    players_see_it = True
    list_display = ("name", "kind", "cost", "origin", "campaign")
    list_filter = (CampaignFilter, "kind", "origin")
    search_fields = ("name",)
    readonly_fields = ("origin", "known_traits")
    fieldsets = (
        (None, {"fields": ("campaign", "name", "kind", "price", "bundle", "note", "origin")}),
        ("Armour and shields", {"fields": ("covers", "material", "absorbs", "dodge", "sacrifices")}),
        ("Weapons, food and magic", {"fields": ("traits", "known_traits")}),
    )

    @admin.display(description="price", ordering="price")
    def cost(self, price: Price) -> str:
        return money.price(price.price) + (f" for {price.bundle}" if price.bundle > 1 else "")

    @admin.display(description="traits that it may have")
    def known_traits(self, price: Price) -> str:
        return explain_traits(TRAITS)


@admin.register(Language, site=site)
class LanguageAdmin(ScopedAdmin):
    players_see_it = True
    list_display = ("name", "written", "reserve_allowed", "shared", "origin", "campaign")
    fields = ("campaign", "name", "written", "reserve_allowed", "shared", "origin")
    readonly_fields = ("origin",)


class HirelingForm(forms.ModelForm):
    wage = Cost("Wage a season", required=True, help_text="For each one, in silver.")


@admin.register(Hireling, site=site)
class HirelingAdmin(ScopedAdmin):
    form = HirelingForm
    players_see_it = True
    list_display = ("name", "pay", "fights_as", "origin", "campaign")
    fields = ("campaign", "name", "wage", "takes_share", "rows", "fights_as", "origin")
    readonly_fields = ("origin",)

    @admin.display(description="a season", ordering="wage")
    def pay(self, hireling: Hireling) -> str:
        return money.price(hireling.wage)
