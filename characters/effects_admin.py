"""The list of effects that a referee grants from."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin

from campaign.admin.scoped import CampaignFilter, ScopedAdmin
from campaign.admin.site import site
from campaign.rules.refusal import RefusalError
from characters.models import ReadyEffect
from characters.rules import durations
from characters.rules.rulesets import HERO_RULES


class ReadyEffectForm(forms.ModelForm):
    rules: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        save = HERO_RULES[self.rules].saves[-1].capitalize()
        self.fields["modifiers"].help_text = f"Such as: −1 to hit and Morale, +4 {save} against fear, −1 HP a day."
        self.fields["lasts"].help_text = f"Such as {durations.EXAMPLES}. Blank is until lifted."

    def clean(self) -> None:
        super().clean()
        rules = HERO_RULES[self.rules]
        secrecy = self.cleaned_data.get("secrecy", "")
        self._try("modifiers", lambda text: rules.check_secrecy(rules.read_changes(text), secrecy))
        self._try("lasts", durations.read_duration)

    def _try(self, name: str, read: Callable[[str], object]) -> None:
        try:
            read(self.cleaned_data.get(name, ""))
        except RefusalError as refusal:
            self.add_error(name, str(refusal))


@admin.register(ReadyEffect, site=site)
class ReadyEffectAdmin(ScopedAdmin):
    form = ReadyEffectForm
    list_display = ("name", "modifiers", "lasts", "heading", "origin", "campaign")
    list_filter = (CampaignFilter, "origin")
    search_fields = ("name",)
    fields = ("campaign", "name", "heading", "modifiers", "lasts", "words", "secret", "secrecy", "origin")
    readonly_fields = ("origin",)
