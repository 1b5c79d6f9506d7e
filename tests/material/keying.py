"""Bringing a key in through its pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from material.models import Import
from voyages.models import Place


class Preview:
    def __init__(self, cast, content, name="Crete.md", kind="either"):
        self.client = cast.client(cast.referee)
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        self.page = self.client.post(cast.url("material"), {"kind": kind, "file": file}, follow=True)
        self.url = self.page.redirect_chain[-1][0]

    @property
    def steps(self):
        return {step.title: step for step in self.page.context["plan"].steps}

    def send(self, fixes=None, **settings):
        """As a browser does: with every box as it was shown, but for those given. `fixes` are by a part's title."""
        forms = [self.page.context["form"], *(form for *_, form in self.page.context["parts"])]
        sent = {field.html_name: field.value() for form in forms for field in form} | settings
        for title, fix in (fixes or {}).items():
            sent |= {f"{self.steps[title].name}-{name}": value for name, value in fix.items()}
        sent = {name: "" if value is None else value for name, value in sent.items() if value is not False}
        self.page = self.client.post(self.url, sent | {"shown": [form.prefix for form in forms[1:]]}, follow=True)
        return self.page

    def look(self, fixes=None, **settings):
        self.send(fixes, **{"look": "1", **settings})
        return self


def bring_key(cast, content, fixes=None, name="Crete.md", **settings):
    page = Preview(cast, content, name).send(fixes, **settings)
    assert "Brought in “" in page.text
    return page


def site(cast, name):
    return cast.rows(Place).get(name=name)


def take_back(cast):
    return cast.do("take-back", which=cast.rows(Import).latest("made"))
