from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.exceptions import ValidationError

from campaign import registry
from campaign.forms.fields import Choice, Flag, Number, Words
from campaign.models import Role, User
from campaign.rules.rulesets import RULESETS


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password do not match."}


class SignUpForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ("username",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].help_text = "What the table calls you. No email is needed."
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def clean_username(self) -> str:
        name: str = User.normalize_username(" ".join(self.cleaned_data["username"].split()))
        if User.objects.filter(folded=User.fold(name)).exists():
            raise ValidationError("That name is taken. If it is yours, sign in.")
        return name


class CampaignForm(forms.Form):
    name = Words("Name", initial="The long way home")
    rules = Choice("Game", {key: each.name for key, each in RULESETS.items()})
    map = Choice("Map", {"": "The game's usual one", **registry.maps}, required=False)
    stocked = forms.BooleanField(label="Naus invents what is at each place", required=False, initial=True)
    running = Flag("We are already playing")


class InvitationForm(forms.Form):
    role = Choice("Role", Role.values)
    days = Number("Days", 1, 90)
