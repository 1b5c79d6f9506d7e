"""Pasting a book's spells over the shipped ones."""

import json

import pytest
from django.core.management import CommandError, call_command

from campaign.rules.refusal import RefusalError
from characters.models import Means, Spell
from material.rules.spells import read_spells
from tests.material.files import source
from tests.material.test_pages import bring, preview

PLAIN = """Bless
One use: A loaf, baked by a king.
1/day: A crown of straw.
Effects: Friends fight well.
Duration: 6 Turns

Hiccup
Permanent: Swallow a frog.
"""
READ = [("Bless", ["once", "daily"], "6 Turns"), ("Hiccup", ["permanent"], "")]


def read(text):
    return [(each.name, each.uses, each.lasts) for each in read_spells(source(text), ["Bless"])]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n\n", "\n"),
        PLAIN.replace("\n", "\r\n\r\n").encode("utf-16"),
        "# Spells\n\nHere they are.\n\n## Bless\n- **One Use:** A loaf.\n- **1/Day**: A crown.\n\n*Duration:* 6 Turns.\n"
        "\n## Hiccup\n**Permanent:**\nA frog",
        "Bless\nOne use: A loaf, baked by the king of\nCrete\n1/day: A crown. Effects: Friends. Duration: 6 Turns\n12\n"
        "Hiccup\nPermanent: A frog",
    ],
    ids=["plain", "no gaps", "Windows", "Markdown", "from a PDF"],
)
def test_spells_read_as_people_paste_them(text):
    assert read(text) == READ


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("One use: A loaf.", "Line 1: this belongs to no spell"),
        ("Once upon a time.", "There is no spell in it"),
        ("Bless\nEffects: A.\n\nBless\nEffects: B.", "Line 4: “Bless” is on line 1 too"),
        ("Bless\nEffects: " + "x" * 4001, "over 4,000 characters"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_is_refused_with_its_line(text, cause):
    with pytest.raises(RefusalError, match=cause):
        read(text)


def test_the_preview_command_prints_them(tmp_path, capsys):
    (file := tmp_path / "spells.txt").write_text(PLAIN)
    call_command("preview", "spells", str(file))
    assert [(each["name"], each["uses"], each["lasts"]) for each in json.loads(capsys.readouterr().out)] == READ
    file.write_text("Effects: none")
    with pytest.raises(CommandError, match="Line 1"):
        call_command("preview", "spells", str(file))


def test_a_paste_replaces_the_stand_ins_and_keeps_the_numbers(cast):
    bring(cast, "spells", PLAIN)
    bless = cast.last(Spell, name="Bless")
    assert (bless.description, bless.modifiers, bless.lasts) == (
        "Friends fight well.",
        "+1 to hit and Morale",
        "6 Turns",
    )
    assert [(each.name, each.kind, each.origin) for each in bless.means.all()] == [
        ("A crown of straw", "item", "house"),
        ("A loaf", "item", "house"),
    ]
    assert cast.last(Means, spell__name="Hiccup").use == "permanent"
    assert "Nothing would change" in preview(cast, "spells", PLAIN).text


def test_a_duration_that_cannot_be_counted_is_kept_and_said(cast):
    assert "cannot count “A while”" in preview(cast, "spells", "Bless\nDuration: A while").text
