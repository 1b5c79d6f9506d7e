from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits, table_users
from campaign.models import RollTable
from campaign.rules.words import counted
from characters.admin import Cost, Priced
from voyages.models import Region, Vessel
from voyages.models.land import Delve
from voyages.models.maps import Place, chart_of, redraw
from voyages.rules.hexes import Hex
from voyages.rules.rulesets import VOYAGE_RULES


def places_using(table: RollTable) -> Iterator[str]:
    """Where this table is rolled for encounters."""
    for region in Region.objects.filter(campaign=table.campaign_id, table=table.pk).select_related("map"):
        first = Hex(*region.hexes[0])
        yield f"A region of {counted(len(region.hexes), 'hex', 'hexes')} on {region.map}, from hex {first}"
    for place in Place.objects.filter(table=table):
        yield f"The site “{place}”, in hex {place.hex}"
    for delve in Delve.objects.filter(campaign=table.campaign_id, table=table.pk, over=False):
        yield f"The party's visit to {delve}"


table_users.append(places_using)


class VesselForm(Priced):
    value = Cost("Value", great=True, required=True, help_text="Her ransom. It also sets the price of a new one.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["traits"].help_text = linebreaksbr(explain_traits(VOYAGE_RULES[self.rules].ship_traits))

    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], VOYAGE_RULES[self.rules].ship_traits)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("fewest_hands", 0) > self.cleaned_data.get("most_hands", 500):
            self.add_error("most_hands", "This cannot be less than her fewest crew.")
        if self.cleaned_data.get("least_hull", 0) > self.cleaned_data.get("most_hull", 999):
            self.add_error("most_hull", "This cannot be less than her least hull.")


@admin.register(Vessel, site=site)
class VesselAdmin(ScopedAdmin):
    form = VesselForm
    brought_in_as = "vessels"
    list_display = ("name", "most_hands", "traits", "origin", "campaign")
    readonly_fields = ("origin",)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        own = VOYAGE_RULES[self.rules_for(request, obj)].vessel_numbers
        crew = ("most_marines", "fewest_hands", "most_hands")
        return ("campaign", "name", *own, "river_speed", "cargo", *crew, "value", "traits", "origin")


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
    list_display = ("name", "kind", "in_hex", "hidden", "campaign")
    list_filter = (CampaignFilter, "kind", "hidden")
    search_fields = ("name",)
    fields = ("campaign", "map", "name", "kind", ("col", "row"), "rank", "hidden", "about", "secret", "table")

    @admin.display(description="Hex")
    def in_hex(self, place: Place) -> str:
        return str(place.hex)

    def save_model(self, request: HttpRequest, obj: Place, form: forms.ModelForm, change: bool) -> None:
        # So that someone who is writing on its page is told of this edit.
        obj.public_version += "about" in form.changed_data
        obj.secret_version += "secret" in form.changed_data
        super().save_model(request, obj, form, change)
        redraw(obj.map_id)
        if change and "map" in form.changed_data:
            redraw(form.initial["map"])
