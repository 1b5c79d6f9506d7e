"""Files as referees really have them: from PDFs, spreadsheets, other tools and other languages."""

import io
import json
import re

import openpyxl
import pytest
from django.core.management import call_command

from campaign.models import RollTable
from campaign.play.hand import ScratchDice
from campaign.rules import spreadsheet, tables
from campaign.rules.refusal import RefusalError
from characters.models import Price
from combat.models import Foe
from material.lists import LISTS
from material.rules.hex_keys import read_map
from material.rules.lists import read_list
from material.rules.roll_tables import read_tables
from material.rules.text_mapper import write_text_mapper
from tests.material.files import source
from tests.material.test_pages import bring, preview, rows
from tests.material.test_tables import told
from voyages.rules.chart import shipped_chart
from voyages.rules.hexes import Hex

LONG = "A trader out of Sidon, whose hold is full of"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("# Winds\n| | | | |\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|", ["Winds 1d4: 1 A / 2 B / 3 C / 4 D"]),
        ("# Mood\n-2 Sour\n-1 Flat\n0-1 Glad", ["Mood 1d4-3: -2 Sour / -1 Flat / 0–1 Glad"]),
        ("# Ills\n-1 to hit\n-2 to saves\nBlind", ["Ills 1d3: 1 -1 to hit / 2 -2 to saves / 3 Blind"]),
        ("Sea\n1. A\n2. Heals 1d6\nHP\n3. C", ["Sea 1d3: 1 A / 2 Heals 1d6 HP / 3 C"]),
        ("Sea\n1. A\nIt wants gold.\n2. B\nIt wants blood.", ["Sea 1d2: 1 A It wants gold. / 2 B It wants blood."]),
        ("Hex K6 finds\n1. A\n2. B", ["Hex K6 finds 1d2: 1 A / 2 B"]),
        (
            "Roll d2.\n## 1. Sea\n1. A\n2. B\n\n## 2. Land\n1. C\n2. D",
            ["1. Sea 1d2: 1 A / 2 B", "2. Land 1d2: 1 C / 2 D"],
        ),
        ("Quay\n1-10 A\n11-18 B\n19 + C", ["Quay 1d20: 1–10 A / 11–18 B / 19–20 C"]),
        ("Arms\n1 A\n2 +1 sword\n3 C", ["Arms 1d3: 1 A / 2 +1 sword / 3 C"]),
        ("Nets\n1--3 A\n4---6 B", ["Nets 1d6: 1–3 A / 4–6 B"]),
        ("|W6|Wind|\n|-|-|\n|1-3|A|\n|4-6|B|", ["Wind 1d6: 1–3 A / 4–6 B"]),
        ("Wiatr 2k6\n2-7 A\n8-12 B", ["Wiatr 2d6: 2–7 A / 8–12 B"]),
        ("Finds d666\n111-366 A\n411-666 B", ["Finds 1d6*100+1d6*10+1d6: 111–366 A / 411–666 B"]),
        ("# Bags\nRoll d2.\n## 1. Smith\n- Tongs\n- Tin\n## 2. Poet", ["Bags 1d2: 1 Smith: Tongs, Tin / 2 Poet"]),
        (
            "d2 It was...\n\nA\n\nB\n\nd2 ...and then\n\nC\n\nD",
            ["It was... 1d2: 1 A / 2 B", "...and then 1d2: 1 C / 2 D"],
        ),
        ("d4\nShores\n\n1-2\n3\n4\n\nSand\nRock\nMud", ["Shores 1d4: 1–2 Sand / 3 Rock / 4 Mud"]),
        ("|Men|Pay|\n|-|-|\n|1-999|A|\n|1,000-1,200|B|", ["Pay 1d1200: 1–999 A / 1000–1200 B"]),
        ("Sea\n1. A\n2. B\nTHE SEA BOOK\n14\n3. C", ["Sea 1d3: 1 A / 2 B / 3 C"]),
        ("Sea\n1. A\n2. B\nThe Sea Book | 14\n3. C", ["Sea 1d3: 1 A / 2 B / 3 C"]),
        (
            f"Sea\n1. {LONG}\nTyrian dye\n2. Fog\nRoll again at dusk, and once by night.",
            [f"Sea 1d2: 1 {LONG} Tyrian dye / 2 Fog"],
        ),
        (f"Sea\n1. Fog\n2. {LONG}\nTyrian dye", [f"Sea 1d2: 1 Fog / 2 {LONG} Tyrian dye"]),
    ],
)
def test_a_table_however_it_is_laid_out(text, read):
    assert told(text) == read


def test_one_bad_table_is_left_out_with_its_cause():
    file = source("# A\n|d6|A|\n|-|-|\n|1|x|\n|6-2|y|\n\n# B\n|d2|B|\n|-|-|\n|1|x|\n|2|y|")
    assert [table.name for table in read_tables(file)] == ["B"]
    assert file.warnings == ["A table was left out. Line 5: a row cannot run from 6 down to 2."]


def test_the_dice_of_a_whole_file_are_budgeted():
    with pytest.raises(RefusalError, match="too many dice to work out"):
        told("Table,Dice,From,To,Result\n" + "".join(f"T{n},14d100,14,1400,A\n" for n in range(400)))


def foundry(name, formula, *results):
    return json.dumps({"name": name, "formula": formula, "results": list(results)})


def test_foundry_s_packs_links_and_dice():
    pack = [
        foundry("A", "1d2", {"range": [1, 1], "text": "B", "documentCollection": "RollTable"}, {"range": [2, 2], "text": "See @UUID[RollTable.x]{B}"}),
        foundry("B", "1d66", {"range": [1, 65], "text": "[[/r 1d6[fire] # burns]] goats"}, {"range": [66, 66], "text": "[[/r 2d4]]{wolves}"}),
    ]  # fmt: skip
    first, second = read_tables(source("\n".join(pack)))
    assert [row.result for row in (*first.rows, *second.rows)] == ["[B]", "See [B]", "1d6 goats", "2d4 wolves"]
    assert (tables.table_totals(second.dice), second.warnings) == (set(range(1, 67)), ())


def test_hex_describe_s_empty_entries_and_commands():
    file = source(";size\n1,\n1,\n\n;goat\n1,a [size] goat\n1,[same size] goat")
    size, _ = read_tables(file)
    blank = tables.Table("size", "1d2", (tables.Row(1, 2, size.rows[0].result),))
    assert tables.expand(ScratchDice(), "a [size] goat", lambda name: blank) == "a goat"
    assert tables.expand(ScratchDice(), "[size]", lambda name: blank) == "Nothing"
    assert file.warnings == ["Line 7: Naus does not run Hex Describe's “same”, and will show it as written."]


def test_every_bracket_of_a_row_is_rolled_and_a_table_that_names_itself_stays_short():
    assert tables.expand(ScratchDice(), " ".join(["[a|a]"] * 9), lambda name: None) == " ".join("a" * 9)
    loop = tables.Table("Loop", "1d2", (tables.Row(1, 2, "[Loop] " * 280),))
    assert len(tables.expand(ScratchDice(), "[Loop]", lambda name: loop)) < 4 * tables.LONGEST_RESULT


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_a_workbook_s_merged_cells_stand_in_each_of_their_rows():
    book = openpyxl.Workbook()
    for row in (["Sea"], ["Roll", "Result"], [1, "Fog"], [2], [3, "Gulls"]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B4")
    assert told(saved(book)) == ["Sea 1d3: 1 Fog / 2 Fog / 3 Gulls"]


def prices(content):
    return {each.cells["name"]: each.amount / 8 for each in read_list(source(content), LISTS["prices"].shape("aegean"))}


def test_a_price_has_the_unit_that_its_format_shows():
    book = openpyxl.Workbook()
    for row in (["Name", "Price"], ["Oar", 2], ["Sail", 3]):
        book.active.append(row)
    book.active["B2"].number_format = '0 "gold"'
    assert prices(saved(book)) == prices("Oar,2 gold\nSail,3") == {"Oar": 8, "Sail": 3}


@pytest.mark.parametrize(
    "text",
    [
        "Tool\tCost\tWeight\nOar\t8\tHeavy\nSail\t3\tLight",
        "|Item|Cost|\n|-|-|\n|Oar|2 gp|\n|Sail|3sp|",
        "Weapon,Cost,Armour,Cost\nOar,8,Sail,3",
        "Item,Price (gp)\nOar,2\nSail,3 sp",
        "Item,Price,Item,Price\nOar,8,Sail,3",
        "Wood\nItem,Price\nOar,8\n\nCloth\nItem,Size,Price\nSail,Large,3",
        "+------+-------+\n| Item | Price |\n+======+=======+\n| Oar  | 8     |\n+------+-------+\n| Sail | 3 |",
        "name,price\nOar,8\nWind,—\nSail,3",
    ],
)
def test_a_price_list_however_it_is_laid_out(text):
    assert prices(text) == {"Oar": 8, "Sail": 3}


@pytest.mark.parametrize(
    "text", ["Goat,3\nAspis,2", "Beast\tCost\nGoat\t3\nAspis\t2", "Weapons and shields\nGoat,3\nAspis,2"]
)
def test_a_price_list_changes_only_what_it_has(cast, text):
    held = cast.rows(Price, name__in=["Goat", "Aspis"]).values_list("kind", "note")
    before = list(held)
    bring(cast, "prices", text)
    assert (list(held.all()), cast.price("Goat").price) == (before, 24)


def test_new_armour_does_not_refuse_its_sheet(cast):
    sheet = "name,price,kind\nHorned helm,2,armor\nScale thing,3,armor"
    assert "unless you say what it covers" in preview(cast, "prices", sheet).text
    bring(cast, "prices", sheet)
    assert (cast.price("Horned helm").covers, cast.price("Scale thing").kind) == ("head", "goods")


def test_foes_are_read_from_stat_lines(cast):
    bring(cast, "foes", "### Rock Crab\n3 HD, armour as leather, pincers (d6)\n\nBog Wife: HD 4+1 AC 7 Damage 1d8")
    crab, wife = (cast.last(Foe, name=name) for name in ("Rock Crab", "Bog Wife"))
    assert (crab.hd, crab.natural, wife.hd, wife.hp_bonus) == (3, "Pincers", 4, 1)
    assert "armour as leather" in crab.note
    assert "has no column for HD" in preview(cast, "foes", "Name,Type\nNewt,Beast").text


@pytest.mark.parametrize(
    ("block", "name", "hd"),
    [
        ("Harpy\nAC 7 HD 3 MV 60", "Harpy", "3"),
        ("Ogre\nArmor Class: 5\nHD: 4+1", "Ogre", "4"),
        ("Crab\nHP 9, HD 2\nCharms foes of up to 3 HD", "Crab", "2"),
        ("Imp\nSmall grotesque folk who live in caves\nAC 6 [13], HD ½", "Imp", "1"),
    ],
)
def test_a_stat_block_however_it_is_set(block, name, hd):
    foes = read_list(source(block), LISTS["foes"].shape("aegean"))
    assert [(foe.cells["name"], foe.cells["hd"]) for foe in foes] == [(name, hd)]


def test_a_column_of_numbers_is_not_one_of_names_and_a_mixed_title_gives_no_kind():
    with pytest.raises(RefusalError, match="“20” is a number, and not a name"):
        prices("Qty,Description,Cost\n20,Arrows,5")
    records = read_list(source("Weapons and equipment\nItem,Price\nRope,1"), LISTS["prices"].shape("aegean"))
    assert records[0].section == ""


def test_a_damaged_letter_is_warned_of():
    assert "Line 3: a letter is damaged" in source("Sea d2\n1 King’s ship\n".encode() + b"2 Caf\xe9").warnings[0]


def test_a_download_has_no_formula_wherever_a_spreadsheet_parts_it():
    for cell in ("rope;=1+1", "rope; @x", "rope\n=1", 'rope;"=1', "rope;'=1", "rope; 1"):
        written = spreadsheet.write([["x", cell]]).decode("utf-8-sig")
        assert not any(re.match(r'[ "]*[=+@-]', part) for part in re.split("[;\n]", written))
        assert spreadsheet.unguarded(written.strip()[2:].strip('"').replace('""', '"')) == cell


def test_a_map_whose_even_columns_are_higher_keeps_its_neighbours():
    survey = read_map(source('option swap-even-odd\n0101 sea "West"\n0201 hill "East"'))
    west, east = survey.labels
    assert west.bearing(east).words == "north-east"


@pytest.mark.parametrize("cells", [("C05", "C07", "D06"), ("B04", "B06", "C05"), ("A1", "A2", "B1")])
def test_lettered_hexes_touch_as_they_are_drawn(cells):
    one, two, three = read_map(source("hex,terrain\n" + "\n".join(f"{cell},sea" for cell in cells))).terms
    assert {one.distance(two), one.distance(three), two.distance(three)} == {1}


def test_a_text_mapper_export_writes_a_path_in_one_notation_and_defines_its_sites():
    lines = list(write_text_mapper(shipped_chart("aegean")))
    paths = [line.split()[0] for line in lines if re.match(r"[0-9.]+-", line)]
    assert all(re.fullmatch(r"(-?\d{4})+|(-?\d{3}\.\d{3}\.00)+", path) for path in paths)
    assert any(".00" in path for path in paths)
    used = {word for line in lines if line[0].isdigit() for word in re.findall(r"site-\w+", line)}
    assert used == {line.split()[0] for line in lines if " path M " in line}
    assert Hex(100, 40) in read_map(source("\n".join(lines))).terms


def replace_table(cast, key, text):
    """As a browser does: the first *Bring it in* shows the traits, and the second saves what it shows."""
    table = cast.rows(RollTable).get(key=key)
    before, shown = rows(table), bring(cast, "tables", text, **{"into-0": table.uid, "show-traits": "on"})
    assert rows(table) == before
    sent = dict(re.findall(r'name="(traits-[\w-]+)" value="([^"]*)"', shown.text)) | {
        "into-0": table.uid,
        "show-traits": "on",
    }
    return table, shown.text, lambda **more: cast.client(cast.referee).post(shown.redirect_chain[-1][0], sent | more)


def test_replacing_the_daily_check_proposes_its_traits(cast):
    table, _, confirm = replace_table(cast, "encounter-check", "1-2 Something comes\n3-6 All quiet")
    confirm()
    assert [row[3] for row in rows(table)] == ["encounter", ""]


def test_replacing_the_wind_proposes_a_storm_and_takes_the_referee_s_word(cast):
    table, _, confirm = replace_table(cast, "wind-strength", "1 Still\n2-3 Zephyr\n4-5 Stiff\n6 Tempest")
    confirm(**{"traits-0-1": "astern 2"})
    assert [row[3] for row in rows(table)] == ["", "astern 2", "astern 2, quarter", "astern 3, quarter 2, storm"]


def test_a_trait_that_would_be_lost_is_warned_of(cast):
    assert "No row has encounter" in replace_table(cast, "encounter-check", "1-3 Nothing\n4-6 None")[1]


def test_the_preview_of_foes_reads_hit_dice_as_the_import_does(tmp_path):
    file, out = tmp_path / "foes.csv", io.StringIO()
    file.write_text("name,kind,hd\nCrab,beast,2.0\nHermes,god,")
    call_command("preview", "foes", str(file), stdout=out)
    assert json.loads(out.getvalue()) == [{"name": "Crab", "hd": 2}, {"name": "Hermes", "hd": None}]
