"""The fields of an action's form. Every id is resolved through the member's own campaign."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model, Q

from campaign.models import Member
from campaign.models.pages import Page, Written, find_written
from campaign.rules.calendar import MINUTE

GONE = "That is no longer there. Look at the page again."


class SeatedField(forms.Field):
    """A field that must know who is asking."""

    def seat(self, member: Member) -> None:
        raise NotImplementedError


def unchosen(required: bool) -> str:
    """A menu's first line, in place of Django's row of dashes."""
    return "Choose one" if required else "None"


class Row(SeatedField, forms.ModelChoiceField):
    default_error_messages = {"invalid_choice": GONE, "required": "Choose one."}

    def __init__(self, model: type[Model], label: str, where: Q | None = None, **options: Any) -> None:
        super().__init__(None, label=label, to_field_name="uid", **options)
        if self.empty_label:
            self.empty_label = unchosen(self.required)
        self.model, self.where = model, where or Q()

    def seat(self, member: Member) -> None:
        self.member = member
        self.queryset = self.model._default_manager.filter(self.where, campaign=member.campaign_id)


class Rows(Row, forms.ModelMultipleChoiceField):
    default_error_messages = {"invalid_choice": GONE, "required": "Choose at least one."}


class Words(forms.CharField):
    """One line of text."""

    def __init__(self, label: str, longest: int = 80, **options: Any) -> None:
        super().__init__(label=label, max_length=longest, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Text(forms.CharField):
    widget = forms.Textarea

    def __init__(self, label: str, longest: int = 2000, **options: Any) -> None:
        super().__init__(label=label, max_length=longest, **options)

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Number(forms.IntegerField):
    """A whole number, with any keyboard's minus sign. With a `default` it may be left blank."""

    def __init__(self, label: str, least: int, most: int, default: int | None = None, **options: Any) -> None:
        super().__init__(**{"required": default is None, **options}, label=label, min_value=least, max_value=most)
        self.default = default

    def to_python(self, value: Any) -> int | None:
        written = re.sub(r"^([-+])\s+", r"\1", re.sub("[−–—]", "-", str(value or "").strip()))
        if re.fullmatch(r"[-+]?[0-9]{1,3}(,[0-9]{3})+", written):
            written = written.replace(",", "")
        return super().to_python(written) if written else self.default


class Flag(forms.BooleanField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)


class Choice(forms.ChoiceField):
    default_error_messages = {"invalid_choice": "That is not one of the choices.", "required": "Choose one."}

    def __init__(self, label: str, among: Mapping[str, str] | Iterable[str], **options: Any) -> None:
        pairs = among.items() if isinstance(among, Mapping) else ((key, key.capitalize()) for key in among)
        super().__init__(label=label, choices=[(str(key), text) for key, text in pairs], **options)


class Choices(Choice, forms.MultipleChoiceField):
    pass


class Moment(SeatedField, Number):
    """The day or round that a form was drawn for, so that two people pressing Sail sail one day."""

    widget = forms.HiddenInput
    unit: str
    now: int | None

    def __init__(self) -> None:
        super().__init__("", 0, 10**9)

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if self.now is not None and value != self.now:
            now = f"it is now {self.unit} {self.now}"
            raise ValidationError(f"That was for {self.unit} {value}, and {now}. Nothing was done twice.")


class Today(Moment):
    unit = "day"

    def seat(self, member: Member) -> None:
        self.now = member.campaign.game.day


class Now(Moment):
    """For what takes less than a day."""

    def seat(self, member: Member) -> None:
        self.now = member.campaign.game.time // MINUTE

    def validate(self, value: int | None) -> None:
        if value != self.now:
            raise ValidationError("The clock has moved since this page was drawn. Nothing was done twice.")


class Offered(SeatedField, Choice):
    """A choice among whatever the campaign's game has. `among` is given the game's key."""

    def __init__(self, label: str, among: Callable[[str], Mapping[str, str] | Iterable[str]], **options: Any) -> None:
        super().__init__(label, (), **options)
        self.among = among

    def seat(self, member: Member) -> None:
        self.choices = Choice("", self.among(member.campaign.rules)).choices


class ManyOffered(Offered, forms.MultipleChoiceField):
    pass


class AnyPage(SeatedField, forms.ChoiceField):
    """A page of whatever kind, by its id. With `base=Written` a hex's note will do too."""

    widget = forms.HiddenInput
    default_error_messages = {"required": "Choose one."}

    def __init__(self, label: str = "Page", base: type = Page, **options: Any) -> None:
        super().__init__(label=label, **options)
        self.base = base

    def seat(self, member: Member) -> None:
        self.campaign = member.campaign_id

    def clean(self, value: Any) -> Written | None:
        forms.Field.validate(self, value)
        page: Written | None = find_written(self.campaign, value, self.base) if value else None
        if value and not page:
            raise ValidationError(GONE)
        return page


class WordsIfSent(Words):
    """Words that are None when the form has no box for them, so that what is stored can be left alone."""

    def __init__(self, label: str, longest: int = 80) -> None:
        super().__init__(label, longest, required=False)

    def clean(self, value: Any) -> Any:
        return None if value is None else super().clean(value)


class Spots(Words):
    """Where in a text an action's words stand, so that what becomes of them is remembered."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__("", 4000, required=False)


class OutOf(forms.Field):
    """So many of so many, as `9/14`. One number is both, and blank is None."""

    def __init__(self, label: str, least: int = 0, **options: Any) -> None:
        super().__init__(label=label, **options)
        self.least = least

    def to_python(self, value: Any) -> tuple[int, int] | None:
        written = re.sub("[−–]", "-", str(value or "").strip().lower())
        found = re.fullmatch(r"(-?[0-9]{1,3})(?: ?(?:/|of|out of|\() ?([0-9]{1,3})\)?)?(?: ?hp)?", written)
        if not written:
            return None
        if not found:
            raise ValidationError("Write it as 14, or as 9/14 if some are lost.")
        now, most = int(found[1]), int(found[2] or found[1])
        if most < 1 or not self.least <= now <= most:
            raise ValidationError(f"The greatest must be at least 1, and what is left from {self.least} up to that.")
        return now, most
