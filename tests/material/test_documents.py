"""A key in each of the forms that referees have one."""

import io

import docx
import pytest
from PIL import Image

from campaign.rules.refusal import RefusalError
from material.rules import pdfs
from material.rules.merging import merged
from scripts.printing import printed
from tests.material.files import CRETE, book, dungeon, png, workbook, zipped
from voyages.rules.rooms import rooms_in

TALE = "The herders keep to the high ground in summer, and come down only to trade their cheese for salt and news."


def summary(read):
    return [(entry.number, entry.name, entry.rooms) for entry in read.entries]


def test_a_key_gives_its_entries_tables_and_foes_and_loses_no_text():
    read = book(CRETE)
    assert summary(read) == [
        ("", "The Bull's Island", []),
        ("05.03", "Knossos", []),
        ("06.04", "Ogre's Cave", ["1", "2"]),
        ("05.04", "Hills", []),
        ("01.06", "Phaistos", []),
        ("", "The Bee Priestess", []),
    ]
    assert [(table.name, table.dice, len(table.rows)) for table in read.tables] == [("Talk of the island", "1d4", 3)]
    assert [(foe["name"], foe["hd"], foe["natural"]) for foe in read.foes] == [("Rock Crab", "2", "Pincers")]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_a_pdf_of_two_columns_comes_back_as_it_was_written(line_by_line):
    texts = {f"{n:02}.01": f"{TALE} They fear 02.01 and {n} wolves.\n\n{TALE}" for n in range(1, 31)}
    key = "\n".join(f"## {number} Fold {number[:2]}\n{text}" for number, text in texts.items())
    read = book(printed(key, head="The Bull's Island", line_by_line=line_by_line))
    found = {entry.number: " ".join(entry.text.split()) for entry in read.entries}
    assert found == {number: " ".join(text.split()) for number, text in texts.items()}
    assert read.entries[0].text == texts["01.01"]


def test_a_pdf_keeps_its_rooms_tables_and_foes():
    assert (read := book(printed(CRETE, head="Book 1"))).foes == book(CRETE).foes
    assert summary(read) == summary(book(CRETE))
    assert [row.result for row in read.tables[0].rows] == [row.result for row in book(CRETE).tables[0].rows]
    assert rooms_in(read.entries[2].text) == rooms_in(book(CRETE).entries[2].text.replace("**\n2 HD", "**\n\n2 HD"))


def test_a_word_broken_at_the_end_of_a_line_is_mended_and_a_hyphen_of_its_own_stays():
    text = "## 01.01 Bay\nOn the wine-dark sea there is a 2-in~6 chance of a shipw~right on the wine~dark sea."
    assert book(printed(text)).entries[0].text == (
        "On the wine-dark sea there is a 2-in-6 chance of a shipwright on the wine-dark sea."
    )


@pytest.mark.parametrize("line", ["{} ........ 4", "{} 4", "{}"])
def test_a_table_of_contents_is_no_entries(line):
    titles = ["01.01 Bay", "01.02 Cape", "01.03 Reef"]
    contents = "\n".join(line.format(title) for title in titles)
    read = book(f"{contents}\n\n" + "".join(f"## {title}\nWind.\n" for title in titles))
    assert [(entry.name, entry.text) for entry in read.entries if entry.hex] == [
        (name, "Wind.") for name in ("Bay", "Cape", "Reef")
    ]


def test_a_word_file_s_lists_are_numbered_as_word_prints_them():
    document, out = docx.Document(), io.BytesIO()
    document.add_heading("02.05 Sunk Hall", 1)
    for name in ("Porch", "Hall"):
        paragraph = document.add_paragraph(style="List Number")
        paragraph.add_run(f"{name}. ").bold = True
        paragraph.add_run("2d6 pirates.")
        document.add_paragraph("It is wet.")
    document.add_picture(io.BytesIO(png()))
    document.add_heading("Weather", 1)
    table = document.add_table(3, 2)
    for row, cells in zip(table.rows, [("d2", "Sky"), ("1", "Sun | haze"), ("2", "Rain")], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.save(out)
    read = book(out.getvalue(), "Isles.docx")
    assert [(room.number, room.name) for room in rooms_in(read.entries[0].text)] == [("1", "Porch"), ("2", "Hall")]
    assert read.entries[0].pictures[0].read() == png()
    assert [row.result for row in read.tables[0].rows] == ["Sun | haze", "Rain"]


def test_a_vault_keeps_its_links_names_and_pictures():
    rock = "---\ntags: [sea]\naliases:\n  - The Stack\n---\n# 02.03 Gannet Rock\n![[rock.png|300]]\nSee [[People/Lykon#Past|the king]]."
    king = "---\nlikes: figs\n---\n> [!warning] Beware\n> He hates [[02.03 Gannet Rock]]. %% and 3 wolves %%\n\n[Wreck](Old%20wreck.md)"
    files = {
        "V/02.03 Gannet Rock.md": rock,
        "V/People/Lykon.md": king,
        "V/art/rock.png": png(),
        "V/.obsidian/app.md": "x",
    }
    files |= {"V/Old wreck.md": "---\nhex: 0205\n---\nRibs.", "__MACOSX/V/._a.md": b"\x00", "V/bad.md": b"\x01"}
    read = book(zipped(files), "Isles.zip")
    rock, wreck, king = read.entries
    assert (rock.number, rock.name, rock.text) == ("02.03", "Gannet Rock", "See [[Lykon|the king]].")
    assert (rock.facts["tags"], rock.facts["secret_names"], rock.pictures[0].read()) == ("sea", "The Stack", png())
    assert (wreck.number, king.facts["kind"]) == ("02.05", "person")
    assert king.text.split("\n\n") == [
        "> **Beware**\n> He hates [[Gannet Rock]]. ",
        "[[Old wreck|Wreck]]",
        "Likes: figs",
        "Comment: `and 3 wolves`",
    ]
    assert "“V/bad.md” was left out" in read.source.warnings[0]


def test_a_one_page_dungeon_is_a_site_with_rooms_exits_and_a_plan():
    (site,) = book(dungeon()).entries
    rooms = rooms_in(site.text)
    assert [(room.number, room.name, room.exits) for room in rooms] == [
        ("2", "Chamber", ("3",)),
        ("1", "Chamber", ("3",)),
        ("3", "Round chamber", ("2", "1")),
    ]
    assert rooms[0].text == "It is 3 squares by 3. Water lies on the floor.\nEast: a door to 3. West: the way out."
    assert rooms[1].text.startswith("A chest with 12 gold.") and "North: a secret door to 3" in rooms[1].text
    plan = Image.open(io.BytesIO(site.pictures[0].read()))
    across, down = site.pictures[0].pins["1"]
    assert plan.getpixel((plan.width * across // 100, plan.height * down // 100)) == (251, 246, 234)


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("**Bog Wife.** HD 4+1 AC 7 Damage 1d8", ["Bog Wife"]),
        ("Bog Wife\nAC 7, HD 4, claws (d6)", ["Bog Wife"]),
        ("Bog Wife (HD 3 / AC as Chain / Damage 1d6+1)", ["Bog Wife"]),
        ("The Nest\nA griffon lives here with five chicks, 1 HD each, and 2d6 eggs.", []),
        ("Five chicks, 1 HD each, beak (d4)", []),
        ("Bog Wife\nShe weeps all night, and is heard for miles.\nHD 3 AC 7", []),
    ],
)
def test_prose_that_speaks_of_hd_is_no_foe(text, foes):
    assert [foe["name"] for foe in book(f"## 01.01 Fen\n{text}").foes] == foes


def test_spaces_that_do_not_break_are_spaces():
    assert book(CRETE.replace(" ", "\xa0")).entries == book(CRETE).entries


def test_a_bad_table_stays_as_text_and_the_rest_is_read():
    read = book("## 01.01 Fen\nWet.\n## Tolls (d6)\n6-1. Much\n## Gossip (d2)\n1. Fog\n2. Rain")
    assert ([entry.name for entry in read.entries], [table.name for table in read.tables]) == (
        ["Fen", "Tolls (d6)"],
        ["Gossip"],
    )
    assert "A table stays as text" in read.source.warnings[0]


def test_an_entry_too_long_for_a_page_goes_on_to_another():
    read = book("## 01.01 Fen\n" + f"{TALE}\n\n" * 600)
    assert [entry.name for entry in read.entries] == ["Fen", "Fen, part 2"]
    assert sum(entry.text.count(TALE) for entry in read.entries) == 600


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: printed(""), "is a scan"),
        (lambda: printed(CRETE, locked=True), "is encrypted"),
        (lambda: printed(CRETE)[:200], "PDF is damaged"),
        (lambda: zipped({"META-INF/container.xml": ""}), "an EPUB"),
        (lambda: zipped({"META-INF/manifest.xml": ""}), "an OpenDocument file"),
        (lambda: zipped({"a.pdf": "x"}), "no Markdown in it, only .pdf"),
        (lambda: zipped({"a.md": "x"})[:40], "damaged or cut short"),
        (lambda: zipped({"[Content_Types].xml": "", "word/document.xml": "<"}), "Word file is damaged"),
        (lambda: zipped({"a.md": b" " * (257 * 2**20)}), "unpacks to more than 256 MB"),
        (lambda: workbook(Key=[["a"]]), "a workbook"),
        (lambda: b"\xd0\xcf\x11\xe0", "old or locked Office file"),
        (lambda: b"Rar!\x1a", "a RAR archive"),
        (png, "a picture"),
        (lambda: b"<!DOCTYPE html><p>", "HTML"),
        (lambda: '{"name": "Coast", "results": []}', "a Foundry roll table"),
        (lambda: dungeon(rects=[{"x": "far"}]), "not as One Page Dungeon writes it"),
        (lambda: dungeon(rects=[{"x": 0, "y": 0, "w": 10**6, "h": 2}]), "the limit is 300"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(content, cause):
    with pytest.raises(RefusalError, match=cause):
        book(content())


def test_too_many_pages_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(pdfs, "MOST_PAGES", 1)
    monkeypatch.delattr(pdfs, "_Page")
    with pytest.raises(RefusalError, match="2 pages, and the limit is 1"):
        book(printed(f"{TALE}\n" * 40))


@pytest.mark.parametrize(
    ("ours", "theirs", "both", "clashed"),
    [
        ("A b c", "a b C", "A b C", False),
        ("x a b c", "A b c", "x A b c", False),
        ("a b c x", "a c", "a c x", False),
        ("A b c", "Z b C", "A b C", True),
    ],
)
def test_two_edits_are_both_kept_unless_they_are_to_one_paragraph(ours, theirs, both, clashed):
    texts = [text.replace(" ", "\n\n") for text in ("a b c", ours, theirs, both)]
    assert merged(*texts[:3]) == (texts[3], clashed)


LIST = "Treasure: 300sp, a bronze tripod, two jars of wine and a silver cup"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"02.05 Rock\n{LIST}\n02.06 Cave\nDark.", ["Rock", "Cave"]),
        (f"ROCK (02.05)\n{LIST}\nOGRE'S CAVE (03.07)\nDark.", ["ROCK", "OGRE'S CAVE"]),
        ("0912 Rock\nBare.\n1013 Village. Forty people live here and fish.", ["Rock", "Village"]),
        (
            "0912 Rock\nBare.\n1012 The Tomb of the First King of Crete\nShut.",
            ["Rock", "The Tomb of the First King of Crete"],
        ),
        ("0205 St. Elmo's Chapel\nBare.\n0206 Mt. Ida\nHigh.", ["St. Elmo's Chapel", "Mt. Ida"]),
        ("## 0205 Rock\n**1200 sp** lie here.\n**2000 years ago** it rose.\n1200 Silver Pieces", ["Rock"]),
        ("## 0205 Rock\n- North: Ogre's Cave (03.07)\nLives at Knossos (05.03)\nOgre's Cave (03.07)", ["Rock"]),
        ("**0205 Rock**\nBare.\n### Lower cave\n**1. Mouth.** Wet.", ["Rock"]),
        ("## 0205 Rock\nBare.\n## Treasure\nTin.\n## 0206 Cape\nWet.\n## Treasure\nGold.", ["Rock", "Cape"]),
        (
            "## 0205 Rock\nBare.\n## Weather\n|d2|Sky|\n|-|-|\n|1|Sun|\n|2|Fog|\n\n- In winter add 1.",
            ["Rock", "Weather"],
        ),
    ],
)
def test_titles_are_told_from_prose(text, names):
    assert [entry.name for entry in book(text).entries] == names


def test_a_vaults_notes_are_not_taken_for_hexes_by_a_date_or_a_mention():
    files = {"2024-03-01.md": "We met.", "Minos.md": "---\naliases: Judge\n---\nLives at Knossos (05.03)"}
    read = book(zipped(files | {"Key.md": "---\nsecret: He is dead\n---\n## 0101 A\nx\n## 0102 B\ny"}))
    assert [(entry.number, entry.name) for entry in read.entries if not entry.hex] == [
        ("", name) for name in ("2024-03-01", "Key", "Minos")
    ]
    assert "Secret: He is dead" in [entry.text for entry in read.entries]


def test_a_stat_block_may_have_a_line_for_each_number():
    (foe,) = book("## 01.01 Fen\n**Ogre**\nHD 4\nAC 7\nDamage 2d6").foes
    assert (foe["name"], foe["hd"], foe["note"]) == ("Ogre", "4", "HD 4, AC 7, Damage 2d6")
