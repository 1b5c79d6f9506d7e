from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from campaign.forms.fields import Moment, SeatedField
from campaign.models import Member
from campaign.rules.refusal import RefusalError

Data = dict[str, list[str]]


class ActionForm(forms.Form):
    def __init__(self, member: Member, data: Mapping[str, list[str]]) -> None:
        super().__init__(MultiValueDict(data), label_suffix="")
        for field in self.fields.values():
            if isinstance(field, SeatedField):
                field.seat(member)

    def arguments(self) -> dict[str, Any]:
        """What to call the action with."""
        if not self.is_valid():
            faults = ((self.fields[name].label, " ".join(map(str, errors))) for name, errors in self.errors.items())
            raise RefusalError("\n".join(f"{label}: {fault}" if label else fault for label, fault in faults))
        return {name: value for name, value in self.cleaned_data.items() if not isinstance(self.fields[name], Moment)}
