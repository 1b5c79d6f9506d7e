from django import forms
from django.contrib import admin

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits
from campaign.rules.refusal import RefusalError
from characters.models import Price
from characters.rules import goods
from combat.models.bestiary import Foe, read_gear
from combat.rules import foes


class FoeForm(forms.ModelForm):
    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], foes.TRAITS)

    def clean_natural_traits(self) -> str:
        return clean_traits(self.cleaned_data["natural_traits"], goods.TRAITS)

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if "hd" in given and (given["hd"] is None) != (given.get("kind") == "god"):
            self.add_error("hd", "A god has no HD, and everyone else has some.")
        try:
            read_gear(given.get("gear", ""), Price.objects.filter(campaign=given.get("campaign")))
        except RefusalError as refusal:
            self.add_error("gear", str(refusal))


@admin.register(Foe, site=site)
class FoeAdmin(ScopedAdmin):
    form = FoeForm
    list_display = ("name", "kind", "hd", "traits", "origin", "campaign")
    list_filter = (CampaignFilter, "kind", "origin")
    search_fields = ("name",)
    readonly_fields = ("origin", "known_traits")
    fieldsets = (
        (None, {"fields": ("campaign", "name", "kind", "hd", "hp_bonus", "traits", "known_traits", "note", "origin")}),
        ("Arms and armour", {"fields": ("gear", "hide", "natural", "natural_traits")}),
        ("What it takes to wound it", {"fields": ("cripple", "sever", "critical")}),
    )

    @admin.display(description="traits that it may have")
    def known_traits(self, foe: Foe) -> str:
        return explain_traits(foes.TRAITS)
