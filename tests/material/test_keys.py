"""`naus preview key`: entries, rooms and what live text finds in them."""

import json

import pytest
from django.core.management import CommandError, call_command

from material.rules.documents import open_book
from material.rules.keys import read_sections
from tests.material.files import source

ISLES = """# The Gull Isles

Wet, and far from anywhere.

## 02.03 Tern Rock

2d6 pirates guard 12 gold. Tern Rock looks toward the Sunk Hall (04.05).

### Rumours (d2)
1. Fog
2. 3 wolves

## 04.05 Sunk Hall

**1. Porch.** Save vs Dodging or take 1d6.

**2. Hall.** Two swords, and a 2-in-6 chance of a viper.
"""


def read_key(text):
    return [entry for entry in read_sections(text) if not entry.is_aside]


def preview(tmp_path, capsys, content):
    (tmp_path / "key.md").write_bytes(content)
    call_command("preview", "key", str(tmp_path / "key.md"))
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("content", [ISLES.encode(), ISLES.replace("\n", "\r\n").encode("utf-16")])
def test_it_prints_each_entry_with_its_rooms_and_finds(tmp_path, capsys, content):
    rock = [["foes", "2d6 Pirate"], ["wealth", "48"], ["link", "Sunk Hall"], ["hex", "0405"], ["foes", "3 Wolf"]]
    hall = [["save", "dodging"], ["dice", "1d6"], ["goods", "2 Sword"], ["chance", "2-in-6"], ["foes", "1 Viper"]]
    assert preview(tmp_path, capsys, content) == [
        {"hex": "0203", "name": "Tern Rock", "rooms": [], "finds": rock},
        {"hex": "0405", "name": "Sunk Hall", "rooms": ["1", "2"], "finds": hall},
    ]


def test_an_empty_file_is_refused(tmp_path, capsys):
    with pytest.raises(CommandError, match="Line 1: there is no text|empty"):
        preview(tmp_path, capsys, b"\n")


@pytest.mark.parametrize(
    "title",
    ["02.05 Hills", "0205 Hills", "Hex 0205 - Hills", "Hills (02.05)", "B5: Hills", "02.05: Hills", "002.005 Hills"],
)
@pytest.mark.parametrize("dress", ["{}\n", "### {}\n\n", "**{}**\n", "**{}.** "])
def test_an_entry_is_known_however_its_title_is_written(title, dress):
    (entry,) = read_key(source(f"{dress.format(title)}The wind blows.\n1200 men died here,\nlong ago."))
    assert (str(entry.hex), entry.name) == ("0205", "Hills")
    assert entry.text == "The wind blows.\n1200 men died here,\nlong ago."


def test_an_entry_may_be_one_line_and_a_wrapped_line_is_none():
    text = "0414 Reef. 1d4 sirens sing here.\n0415: A wreck lies here with 3 shades, lost in the storm of"
    text += "\n1177. The Rest fled"
    assert [(str(entry.hex), entry.name, entry.text[:10]) for entry in read_key(source(text))] == [
        ("0414", "Reef", "1d4 sirens"),
        ("0415", "", "A wreck li"),
    ]


def test_rooms_are_known_however_they_are_numbered():
    text = "1\nDust\n\n2. Bones\n**3. Votive niche.** Bare\nRoom 4: Cells\n4a\n4b Pit\n### 5 Well\n6 wolves\n7 Harpies"
    (entry,) = open_book(text.encode(), "old tomb.txt", "").entries
    assert (entry.hex, entry.name, entry.rooms) == (None, "old tomb", ["1", "2", "3", "4", "4a", "4b", "5"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# Isles\nWet.\n## Rock\nBare.\n### Its cave\nDark.\n## Hall\nSunk.", ["Rock", "Hall"]),
        ("# Tomb\nDry.\n## 1. Porch\nDust.\n## 2. Hall\nBones.", ["Tomb"]),
        ("# North\nCold.\n0101 Rock\nBare.\n# South\nWarm.\n0102 Hall\nSunk.", ["Rock", "Hall"]),
        ("## 0101 Rock\nBare.\n## The hermit\nOld.", ["Rock", "The hermit"]),
    ],
)
def test_a_region_s_heading_and_a_room_s_are_no_entries(text, names):
    assert [entry.name for entry in read_key(source(text))] == names
