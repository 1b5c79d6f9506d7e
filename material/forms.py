"""What the referee can say in a key's preview."""

from typing import Any

from django import forms

from campaign.forms.fields import Choice, Flag, Number, Text, Words
from campaign.models.pages import LONGEST_TEXT
from characters.models import Acquaintance
from combat.rules.foes import FOE_KINDS
from material.books.editions import NEW_BOOK, books_of
from material.books.placing import NEW_MAP
from material.books.plan import Plan
from material.books.steps import Step
from material.rules.own_notes import FOE, PAGE, TABLE
from voyages.models import Map
from voyages.rules.chart import KINDS
from voyages.rules.numbering import LAYOUTS

FOUND = {"": "Stay hidden until you reveal them", "obvious": "Are found by whoever comes to their hex"}


class _Preview(forms.Form):
    use_required_attribute = False

    def changes(self) -> dict[str, Any]:
        """What has been altered in it, under the names that a plan looks for."""
        return {
            self.add_prefix(name): self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data
        }


class PlacingForm(_Preview):
    book = Choice("This is", (), required=False)
    map = Choice("Lay it on", (), required=False)
    map_name = Words("The new map's name", required=False)
    first = Words("A place in the book", required=False, widget=forms.TextInput({"list": "in-the-book"}))
    first_at = Words("is on the map at", required=False, widget=forms.TextInput({"list": "on-the-map"}))
    second = Words("Another, if you know one", required=False, widget=forms.TextInput({"list": "in-the-book"}))
    second_at = Words("is at", required=False, widget=forms.TextInput({"list": "on-the-map"}))
    layout = Choice("On the book's map", {"": "Work it out from the matched places", **LAYOUTS}, required=False)
    found = Choice("Its sites", FOUND, required=False)

    def __init__(self, plan: Plan, sent: Any = None) -> None:
        initial = plan.placing.settings | {"book": plan.before.book or NEW_BOOK}
        super().__init__(sent, initial=initial, label_suffix="")
        maps = Map.objects.filter(campaign=plan.campaign).values_list("uid", "name")
        books = ((book, f"A newer “{each}”") for book, each in books_of(plan.campaign).items())
        self.fields["map"].choices = [*maps, (NEW_MAP, "A new map")]  # type: ignore[attr-defined]
        self.fields["book"].choices = [(NEW_BOOK, "A key of its own"), *books]  # type: ignore[attr-defined]

    def changes(self) -> dict[str, Any]:
        """The places go together, and those that Naus proposed for one map are not for another."""
        changed = {name: value for name, value in super().changes().items() if name in self.data}
        places = ("first", "first_at", "second", "second_at")
        if changed.keys() & places:
            return changed | {name: self.cleaned_data.get(name, "") for name in places}
        return changed | (dict.fromkeys(places) if "map" in changed else {})


class StepForm(_Preview):
    out = Flag("Leave out")
    theirs = Flag("Take the file's instead")


class EntryForm(StepForm):
    name = Words("Name", required=False)
    hex = Words("Hex, or blank for the notebook", required=False)
    kind = Choice("Kind", (), required=False)
    text = Text("Its secret", LONGEST_TEXT, required=False, widget=forms.Textarea({"rows": 8}))


class TableForm(StepForm):
    name = Words("Name")
    dice = Words("Dice", 40, required=False)
    rows = Text("Its rows", 10 * LONGEST_TEXT, widget=forms.Textarea({"rows": 8}))


class FoeForm(StepForm):
    name = Words("Name", 50)
    kind = Choice("Kind", FOE_KINDS)
    hd = Number("HD", 1, 99, required=False)
    note = Words("Note", 1000, required=False)


def form_for(step: Step, sent: Any = None) -> StepForm:
    kind = {TABLE: TableForm, FOE: FoeForm}.get(step.sort, EntryForm)
    initial = dict(step.shown)
    if kind is EntryForm:
        initial["kind"] = step.fields.get("kind") or getattr(step.row, "kind", "")
    if kind is FoeForm and str(initial["hd"]).isdecimal():
        initial["hd"] = int(initial["hd"])
    form = kind(sent, initial=initial, prefix=step.name, label_suffix="")
    if kind is EntryForm:
        kinds = Acquaintance.KINDS if step.sort == PAGE else KINDS
        form.fields["kind"].choices = [("", "As Naus thinks"), *((each, each.capitalize()) for each in kinds)]  # type: ignore[attr-defined]
    if step.entry and step.entry.needs_a_hex:
        form.fields["hex"].label = "Where it is: a hex or a place"
    if not (step.clashes or step.shown["theirs"]):
        del form.fields["theirs"]
    return form
