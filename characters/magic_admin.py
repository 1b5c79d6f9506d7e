"""The lists of spells, wards and relics."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.forms import BaseFormSet, ModelForm
from django.http import HttpRequest

from campaign.admin.scoped import CampaignFilter, Scoped, ScopedAdmin
from campaign.admin.site import site
from campaign.live.counters import announce
from campaign.models.named import called
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from campaign.rules.words import listed
from characters.models import Lore, Means, Price, ReadyRelic, Spell, Ward
from characters.rules import durations, money, spells
from characters.rules.names import is_called
from characters.rules.rulesets import HERO_RULES
from characters.rules.states import STATES

MODIFIERS = f"As for any effect: −1 to hit and Morale, +4 Warding against fear. Or {listed(STATES, 'or')}."
LASTS = f"Such as {durations.EXAMPLES}."


class MagicForm(forms.ModelForm):
    """`ScopedAdmin` tells it the game."""

    rules: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, words in (("modifiers", MODIFIERS), ("lasts", LASTS)):
            if name in self.fields:
                self.fields[name].help_text = words

    def clean(self) -> None:
        super().clean()
        if not RULESETS[self.rules].offers("magic"):
            raise forms.ValidationError(f"{RULESETS[self.rules].name} has no magic.")
        self.try_reading("modifiers", HERO_RULES[self.rules].read_changes)
        self.try_reading("lasts", durations.read_duration)

    def try_reading(self, name: str, read: Callable[[str], object]) -> None:
        try:
            read(self.cleaned_data.get(name, ""))
        except RefusalError as refusal:
            self.add_error(name, str(refusal))


class SpellForm(MagicForm):
    saving_throw = forms.ChoiceField(label="Save", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        saves = [("", "None"), *((save, save.capitalize()) for save in HERO_RULES[self.rules].saves)]
        self.fields["saving_throw"].choices = saves  # type: ignore[attr-defined]
        self.fields["fate"].label = "What befalls its victims"
        self.fields["save_from_hd"].label = "No save below this HD"

    def clean(self) -> None:
        super().clean()
        self.try_reading("reach", spells.read_reach)
        self.try_reading("damage", spells.read_amount)
        self.try_reading("healing", spells.read_amount)
        self.try_reading("stands", durations.read_duration)
        given = self.cleaned_data
        if given.get("halves") and not given.get("saving_throw"):
            self.add_error("halves", "Choose the save that halves it.")


class MeansForm(forms.ModelForm):
    def clean_cost(self) -> str:
        cost: str = self.cleaned_data["cost"]
        try:
            HERO_RULES["aegean"].read_changes(cost)  # the two games with magic have the same stats and saves
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return cost


class MeansInline(Scoped, admin.StackedInline):
    model = Means
    form = MeansForm
    extra = 0
    fields = (("name", "use", "kind"), "recipe", ("days", "cost"), "origin")
    readonly_fields = ("origin",)


@admin.register(Spell, site=site)
class SpellAdmin(ScopedAdmin):
    form = SpellForm
    brought_in_as = "spells"
    inlines = (MeansInline,)
    list_display = ("name", "attack", "reach", "lasts", "origin", "campaign")
    list_filter = (CampaignFilter, "attack", "origin")
    search_fields = ("name",)
    readonly_fields = ("origin",)
    fieldsets = (
        (None, {"fields": ("campaign", "name", "description", "attack", "origin")}),
        ("Whom it touches", {"fields": ("aim", "reach", "free")}),
        ("The save", {"fields": ("saving_throw", "save_modifier", "halves", "save_from_hd", "against")}),
        ("What it does", {"fields": ("damage", "healing", "modifiers", "lasts", "fate", "lifts", "summons")}),
        ("Seldom needed", {"fields": ("stands", "special"), "classes": ("collapse",)}),
    )

    def save_formset(self, request: HttpRequest, form: ModelForm, formset: BaseFormSet, change: bool) -> None:
        for row in formset.forms:
            row.instance.campaign_id = form.instance.campaign_id
        super().save_formset(request, form, formset, change)
        self.announce(form.instance)

    def announce(self, obj: Any) -> None:
        """A phone that woke at an edit to an untaught spell would tell of it."""
        taught = Lore.objects.filter(campaign=obj.campaign_id, spell=obj.pk or "").exists()
        announce(obj.campaign_id, None if taught or not obj.pk else ())


@admin.register(Ward, site=site)
class WardAdmin(ScopedAdmin):
    form = MagicForm
    players_see_it = True
    list_display = ("name", "modifiers", "works", "origin", "campaign")
    list_filter = (CampaignFilter, "works", "origin")
    search_fields = ("name", "thing")
    readonly_fields = ("origin",)
    fieldsets = (
        (None, {"fields": ("campaign", "name", "modifiers", "lasts", "works", "family", "quirk", "note", "origin")}),
        ("What it takes", {"fields": ("thing", "plant", "spent")}),
    )


class ReadyRelicForm(MagicForm):
    def clean(self) -> None:
        super().clean()
        given, coinage = self.cleaned_data, HERO_RULES[self.rules].coinage
        campaign = given.get("campaign") or self.instance.campaign_id
        self.try_reading("worth", lambda text: text and money.read_amount(text, coinage.unit, coinage))
        if given.get("spell") and not called(Spell.objects.filter(campaign=campaign), given["spell"]):
            self.add_error("spell", f"There is no spell called “{given['spell']}”.")
        if not (given.get("looks") or given.get("like")):
            self.add_error("looks", "Say what it is called until it is identified, or what it is like.")
        listed_names = (name for price in Price.objects.filter(campaign=campaign) for name in (price.name, price.key))
        if given.get("like") and not any(is_called(name, given["like"]) for name in listed_names if name):
            self.add_error("like", f"“{given['like']}” is not on this campaign's price list.")


@admin.register(ReadyRelic, site=site)
class ReadyRelicAdmin(ScopedAdmin):
    form = ReadyRelicForm
    list_display = ("name", "like", "modifiers", "spell", "cursed", "origin", "campaign")
    list_filter = (CampaignFilter, "origin")
    search_fields = ("name", "looks")
    readonly_fields = ("origin",)
    fieldsets = (
        (None, {"fields": ("campaign", "name", "lore", "secret", "origin")}),
        ("Before it is identified", {"fields": ("looks", "description", "like", "worth", "wearable", "magic")}),
        ("Its powers", {"fields": ("modifiers", "spell", "charges", "daily", "cursed")}),
    )
