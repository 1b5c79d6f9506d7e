from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits
from characters.admin import Cost
from characters.rules import money
from voyages.models import Vessel
from voyages.models.maps import Place, chart_of, redraw
from voyages.rules.hexes import Hex
from voyages.rules.ships import TRAITS


class VesselForm(forms.ModelForm):
    value = Cost("Value", money.GOLD, required=True, help_text="Her ransom, in gold. New, she costs three times this.")

    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], TRAITS)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("fewest_hands", 0) > self.cleaned_data.get("most_hands", 500):
            self.add_error("most_hands", "This cannot be less than her fewest crew.")


@admin.register(Vessel, site=site)
class VesselAdmin(ScopedAdmin):
    form = VesselForm
    list_display = ("name", "hd", "speed", "traits", "origin", "campaign")
    readonly_fields = ("origin", "known_traits")
    fields = (
        *("campaign", "name", "hd", "speed", "river_speed", "cargo", "most_marines", "fewest_hands", "most_hands"),
        *("value", "traits", "known_traits", "origin"),
    )

    @admin.display(description="traits that it may have")
    def known_traits(self, vessel: Vessel) -> str:
        return explain_traits(TRAITS)


class PlaceForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        for name in ("map", "table"):
            if given.get(name) and given.get("campaign") and given[name].campaign != given["campaign"]:
                self.add_error(name, "That belongs to another campaign.")
        if given.get("map") and "col" in given and "row" in given:
            hex = Hex(given["col"], given["row"])
            if hex not in chart_of(given["map"].pk, given["map"].version):
                self.add_error("col", f"Hex {hex} is off the map.")


@admin.register(Place, site=site)
class PlaceAdmin(ScopedAdmin):
    form = PlaceForm
    list_display = ("name", "kind", "hex", "hidden", "campaign")
    list_filter = (CampaignFilter, "kind", "hidden")
    search_fields = ("name",)
    fields = ("campaign", "map", "name", "kind", ("col", "row"), "rank", "hidden", "about", "secret", "table")

    def save_model(self, request: HttpRequest, obj: Place, form: forms.ModelForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        redraw(obj.map_id)

    def delete_model(self, request: HttpRequest, obj: Place) -> None:
        super().delete_model(request, obj)
        redraw(obj.map_id)
