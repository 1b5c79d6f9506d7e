from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.admin.tables import clean_traits, explain_traits
from campaign.models.named import called, first_called
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from characters.models import Price, Spell
from characters.rules.rulesets import HERO_RULES
from combat.models.bestiary import MARINE, ROWER, Foe, read_gear
from combat.rules.foes import names_in
from combat.rules.rulesets import FIGHT_RULES


class FoeForm(forms.ModelForm):
    rules: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["traits"].help_text = linebreaksbr(explain_traits(FIGHT_RULES[self.rules].foe_traits))
        self.fields["hide"].help_text = f"Its own skin, as armour. {HERO_RULES[self.rules].absorbs_means}"

    def clean_traits(self) -> str:
        return clean_traits(self.cleaned_data["traits"], FIGHT_RULES[self.rules].foe_traits)

    def clean_natural_traits(self) -> str:
        return clean_traits(self.cleaned_data["natural_traits"], HERO_RULES[self.rules].good_traits)

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if "hd" in given and (given["hd"] is None) != (given.get("kind") == "god"):
            self.add_error("hd", "A god has no HD, and everyone else has some.")
        try:
            read_gear(
                given.get("gear", ""), Price.objects.filter(campaign=given.get("campaign") or self.instance.campaign_id)
            )
        except RefusalError as refusal:
            self.add_error("gear", str(refusal))
        if given.get("magic"):
            spells = list(Spell.objects.filter(campaign=given.get("campaign") or self.instance.campaign_id))
            if unknown := [name for name in names_in(given["magic"]) if not called(spells, name)]:
                self.add_error("magic", f"There is no spell or special attack called “{unknown[0]}”.")


@admin.register(Foe, site=site)
class FoeAdmin(ScopedAdmin):
    form = FoeForm
    brought_in_as = "foes"
    list_display = ("name", "kind", "hd", "traits", "origin", "campaign")
    list_filter = (CampaignFilter, "kind", "origin")
    search_fields = ("name",)
    readonly_fields = ("origin",)
    fieldsets = (
        (None, {"fields": ("campaign", "name", "kind", "hd", "hp_bonus", "traits", "note", "origin")}),
        ("Arms and armour", {"fields": ("gear", "hide", "natural", "natural_traits")}),
        ("Magic", {"fields": ("magic",)}),
        ("What it takes to wound it", {"fields": ("cripple", "sever", "critical")}),
    )

    def delete_model(self, request: HttpRequest, obj: Foe) -> None:
        self._warn_if_relied_on(request, obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Foe]) -> None:
        for foe in queryset:
            self._warn_if_relied_on(request, foe)
        super().delete_queryset(request, queryset)

    def _warn_if_relied_on(self, request: HttpRequest, foe: Foe) -> None:
        for name, crew in ((ROWER, "rowers"), (MARINE, "marines")):
            if first_called(Foe.objects.filter(campaign=foe.campaign_id), name) == foe:
                messages.warning(request, f"A ship's {crew} fought as “{foe}”. Add a foe called “{name}” for them.")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        game = RULESETS[self.rules_for(request, obj)]
        needs = ("", "", "magic", "locations")
        return [fields for fields, part in zip(self.fieldsets, needs, strict=True) if game.offers(part)]
