from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.forms.action import ActionForm
from campaign.forms.fields import AnyPage, Words
from campaign.rules.pictures import LARGEST_FILE, MB


class PictureFileForm(ActionForm):
    file = forms.FileField(
        label="Picture",
        # A type that a phone knows offers its camera too.
        widget=forms.FileInput({"accept": "image/*,.heic,.heif", "data-largest": LARGEST_FILE}),
        error_messages={"required": "Choose one.", "empty": "That file is empty."},
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > LARGEST_FILE:
            raise ValidationError(f"That is larger than {LARGEST_FILE // MB} MB, which is the limit.")
        return self.cleaned_data["file"]


class PictureForm(PictureFileForm):
    field_order = ("page", "caption", "file")

    page = AnyPage(required=False)
    caption = Words("Caption, which is shown with it", 120, required=False)
