from django import forms
from django.contrib import admin

from campaign.admin.scoped import ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits
from characters.admin import Cost
from characters.rules import money
from voyages.models import Vessel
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
