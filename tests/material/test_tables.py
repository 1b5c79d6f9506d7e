import gzip
import json
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules import spreadsheet, tables
from campaign.rules.refusal import RefusalError
from campaign.rules.table_odds import row_odds
from material.rules import columns
from material.rules.drafts import Draft, DraftRow, settled
from material.rules.limits import LARGEST, UNPACKED
from material.rules.roll_tables import as_rows, read_tables
from tests.material.files import source, workbook


def told(content):
    """`Coast 1d6: 1–2 Gulls / 3 Fog`, for each table."""
    return [
        f"{t.name} {t.dice}: " + " / ".join(f"{tables.span(r.low, r.high)} {r.result}" for r in t.rows)
        for t in read_tables(source(content))
    ]


ROWS = "1–2 Pirates, in a naus / 3 Fog / 4–6 3 goats"
CSV = 'Roll,Result\n1-2,"Pirates, in a naus"\n3,Fog\n4-6,3 goats\n'
FOUNDRY = [([1, 2], "Pirates, in a naus"), ([3, 3], "Fog"), ([4, 6], "[[/r 3]] @UUID[Actor.x]{goats}")]
NAMED = [
    "Coast\n1d6\n1-2. Pirates, in a naus\n3. Fog\n4-6. 3 goats",
    "Coast (d6)\n\n1–2 Pirates, in\na naus\n3 Fog\n4—6\n3 goats\n\nRoll each dawn.",
    "Coast\nd6 Who is there\n01-02: Pirates, in a naus\n03: Fog\n04-06: 3 goats",
    "Some words that come first.\n\n1d6 - Coast 1-2. Pirates, in a naus 3. Fog 4-6. 3 goats",
    "d6 Coast 1-2 Pirates, in a naus 3 Fog 4-6 3 goats",
    "Coast\r\n2- Pirates, in a naus\r\n3 Fog\r\n4+ 3 goats\r\n".replace("Coast", "Coast, d6"),
    "Coast\n1 - 2 Pirates, in a naus\n3 Fog\n\n17\n\n4 to 6 3 goats",
    "## Coast\n\n| | |\n|--|--|\n| **d6** | **Who** |\n| **1-2** | Pirates, in a naus |\n| 3 | *Fog* |\n| 4-6 | 3 goats |",
    "# Coast\n| 1-2 | 3 | 4-6 |\n|:-:|:-:|:-:|\n| Pirates, in a naus | Fog | 3 goats |",
    "Coast;;\n\nRESULT;D6;\nPirates, in a naus;1-2;\n;;\nFog;3;\n3 goats;4-6;\n",
    "Table,From,To,Result\nCoast,1,2,Pirates, in a naus\nCoast,3,,Fog\nCoast,4.0,6.0,3 goats",
    ";Coast\n# by weight\n2,Pirates, in a naus\n1,Fog\n3,3 goats",
    json.dumps(
        {"name": "Coast", "formula": "1d6", "results": [{"range": r, "weight": 1, "text": t} for r, t in FOUNDRY]}
    ),
    json.dumps(
        {"name": "Coast", "results": [{"range": r, "name": "", "description": f"<p>{t}</p>"} for r, t in FOUNDRY]}
    ),
    workbook(Coast=[["d6", "Result"], [datetime(2026, 1, 2), "Pirates, in a naus"], [3.0, "Fog"], ["4-6", "3 goats"]]),
]
NAMELESS = [
    CSV,
    CSV.encode("utf-16"),
    CSV.encode("utf-16-le"),
    CSV.encode("utf-8-sig"),
    "sep=,\n" + CSV.replace("\n", "\r"),
    CSV.replace("1-2", "2-Jan").replace("4-6", "04.06.2026"),
    CSV.replace("1-2", "01.02.2026").replace("4-6", "46118"),
    "01-02|Pirates, in a naus\n03|Fog\n04-06|3 goats",
    "1-2\tPirates, in a naus\n3\tFog\n4-6\t3 goats",
    "4-6,3 goats\n3,Fog\n1-2,Pirates, in a naus",
    'Weight,Result\n2,"Pirates, in a naus"\n1,Fog\n3,3 goats',
    "1,2,Pirates, in a naus\n3,3,Fog\n4,6,3 goats",
]


@pytest.mark.parametrize("content", NAMED + NAMELESS, ids=range(len(NAMED + NAMELESS)))
def test_one_table_reads_the_same_however_it_is_written(content):
    assert told(content) == [f"{'Coast' if content in NAMED else 'Pasted table'} 1d6: {ROWS}"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Gulls\nFog\n3 goats", "1d3: 1 Gulls / 2 Fog / 3 3 goats"),
        ("2d6 pirates\n3 wolves\n12 goats", "1d3: 1 2d6 pirates / 2 3 wolves / 3 12 goats"),
        ("d2 Omens\n\nA gull\nthat talks\n\nFog", "Omens 1d2: 1 A gull that talks / 2 Fog"),
        ("Omens:\n- A gull\n- Fog - thick", "Omens 1d2: 1 A gull / 2 Fog - thick"),
        ("2- Hostile\n3-11 Wary\n12+ Kind", "2d6: 2 Hostile / 3–11 Wary / 12 Kind"),
        ("2d6\n4 or less Hostile\n5-9 Wary\n10 or more Kind", "2d6: 2–4 Hostile / 5–9 Wary / 10–12 Kind"),
        ("1-8 Sea\n9 Rock\n0 Ship", "1d10: 1–8 Sea / 9 Rock / 10 Ship"),
        ("01-95 Sea\n96-00 Ship", "1d100: 1–95 Sea / 96–100 Ship"),
        ("11-36 Sea\n41-66 Ship", "d66: 11–36 Sea / 41–66 Ship"),
        ("3-10 Sea\n11-18 Ship", "3d6: 3–10 Sea / 11–18 Ship"),
        ("1 - 3 goats\n2 - a wolf\n3 - fog", "1d3: 1 3 goats / 2 a wolf / 3 fog"),
        ("1- Gulls\n2- Fog", "1d2: 1 Gulls / 2 Fog"),
        (
            "1 A herd of\n2 goats\n2 A mer-\nchant\n3 Fog and\n40 gulls",
            "1d3: 1 A herd of 2 goats / 2 A merchant / 3 Fog and 40 gulls",
        ),
        ("1 A 4 D\n2 B 5 E\n3 C 6 F", "1d6: 1 A / 2 B / 3 C / 4 D / 5 E / 6 F"),
        ("d4,Who,d4,Who\n1,A,3,C\n2,B,4,D", "Who 1d4: 1 A / 2 B / 3 C / 4 D"),
        ("Roll,Result\n1-10,Sea\nNov-20,Ship", "1d20: 1–10 Sea / 11–20 Ship"),
        ("Roll;Result\n1;Πειρατές\n2;Ομίχλη".encode("cp1253"), "1d2: 1 Πειρατές / 2 Ομίχλη"),
        ("Roll;Result\n1;Épée\n2;Bär".encode("cp1252"), "1d2: 1 Épée / 2 Bär"),
    ],
)
def test_it_reads(text, read):
    assert [each.removeprefix("Pasted table ") for each in told(text)] == [read]


@pytest.mark.parametrize(
    "content",
    [
        "Sea\n1. A\n2. B\nLand\n1. C\n2. D",
        "d2 - Sea 1. A 2. B\n\nd2 - Land 1. C 2. D".replace("1. A 2. B", "\n1. A\n2. B").replace(
            "1. C 2. D", "\n1. C\n2. D"
        ),
        "Roll,Sea,Land\n1,A,C\n2,B,D",
        "Sea\nRoll,Result\n1,A\n2,B\n\nLand\nRoll,Result\n1,C\n2,D",
        "# Sea\n|d2|Result|\n|-|-|\n|1|A|\n|2|B|\n\n1. A step\n2. Another\n\n# Land (d2)\n1. C\n2. D",
        workbook(Sea=[[1, "A"], [2, "B"]], Land=[["C"], ["D"]]),
    ],
    ids=range(6),
)
def test_a_file_may_hold_several(content):
    assert told(content) == ["Sea 1d2: 1 A / 2 B", "Land 1d2: 1 C / 2 D"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Roll,Result\n1,A\nx,B\n3,C", "Line 3: “x” is not a number"),
        ("Roll,Result\n1,A\n2,", "Line 3: the row for 2 has no result"),
        ("Roll,Result\n1,A\n5-Mar,B\n9,C", "Line 3: a spreadsheet has made the date"),
        ('Roll,Result\n1,"A\n2,B\n3,C\n', "Line 2: a quotation mark is never closed"),
        ("Roll,Result\n1,#REF!", "Line 2: the spreadsheet has the error"),
        ("1-2. A\n6-3. B", "Line 2: a row cannot run from 6 down to 3"),
        ('{"results": [\n{"range": [1]}]}', "Line 2: a result's range"),
        ('{"results": [}', "Line 1: the JSON is broken"),
        ("[" * 100_000, "nested more than"),
        (b"%PDF-1.7", "That is a PDF. Bring it in as a whole key"),
        (b"PK\x03\x04 and so on", "not a whole zip, .docx or .xlsx"),
        ("Gulls", "no table here"),
        (" \n", "nothing in it"),
        (lambda: "A\n" * 10_001, "limit is 10,000"),
        (lambda: b"A" * (LARGEST + 1), "larger than 16 MB"),
        (lambda: gzip.compress(bytes(UNPACKED + 1), 1), "unpacks to more than 64 MB"),
        ("|d6|Sea|\n|-|-|\n|1|" + "*[" * 9000, "Line 3: a result is at most 2,000"),
        ("|d6|Sea|\n|-|-|\n|1|" + "A|" * 100, "Line 3: this has more than 100 columns"),
        ("1. A\n2. B\n" + "and on\n" * 9000, "Line 2: a result is at most 2,000"),
        ("1-9999 A\n" * 501, "501 tables"),
        ("Table,Dice,From,To,Result\n" + "".join(f"T{n},d6,1,6,A\n" for n in range(600)), "501 tables or more"),
    ],
    ids=range(21),
)
def test_it_names_the_cause(content, cause):
    with pytest.raises(RefusalError, match=cause):
        told(content() if callable(content) else content)


def test_a_sheet_with_no_numbers_is_gone_through_once(monkeypatch):
    asked, is_header = [], columns._is_header
    monkeypatch.setattr(columns, "_is_header", lambda cells: asked.append(cells) or is_header(cells))
    with pytest.raises(RefusalError, match="no table here"):
        told(workbook(Prices=[["Spear", "cheap"]] * 100))
    assert len(asked) == 100


def test_gaps_and_overlaps_are_named_and_then_mended():
    [table] = read_tables(source("d6\n1-2. A\n2-3. B\n6. C"))
    assert table.warnings == ("There is no row for 4–5.", "There is more than one row for 2.")
    mended = [(row.low, row.high, row.result) for row in settled(table).rows]
    assert mended == [(1, 1, "A"), (2, 2, "A; B"), (3, 3, "B"), (4, 5, "Nothing"), (6, 6, "C")]


def test_a_list_of_66_is_not_a_d66():
    [table] = read_tables(source("Gulls\n" * 66))
    assert (table.warnings, set(row_odds(table.dice, [(n, n) for n in range(1, 67)]))) == ((), {"1.5%"})


def test_odds_follow_the_dice():
    assert row_odds("2d6", [(2, 2), (3, 11), (13, 13)]) == ["2.8%", "94.4%", "0%"]
    assert row_odds("2d20kh", [(20, 20)]) + row_odds("d66", [(11, 21)]) + row_odds("x", [(1, 1)]) == [
        "9.8%",
        "19.4%",
        "",
    ]


WORDS = st.text("aZ é,;|\"'=+-#*1Ω", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)


@given(WORDS, st.lists(st.tuples(st.integers(1, 5), WORDS), min_size=2, max_size=9))
def test_an_exported_table_comes_back_unchanged(name, weights):
    rows, high = [], 0
    for weight, result in weights:
        rows.append(DraftRow(high + 1, high := high + weight, result, ""))
    [back] = read_tables(source(spreadsheet.write(as_rows([Draft(name, f"1d{high}", tuple(rows))]))))
    assert (back.name, back.dice, [(r.low, r.high, r.result) for r in back.rows]) == (
        name,
        f"1d{high}",
        [(r.low, r.high, r.result) for r in rows],
    )


PIECES = [
    *'\n\n\n,,;|\t"-. 0123+#',
    "d6",
    "Roll",
    "From",
    "Weight",
    "Dice",
    "Fog",
    "2-Jan",
    "|--|--|\n",
    "1. ",
    "2. ",
    "²",
]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_anything_is_refused_or_becomes_a_table_that_can_be_rolled(content):
    with suppress(RefusalError):
        for table in map(settled, read_tables(source(content))):
            faults = tables.faults(table.dice, [(row.low, row.high) for row in table.rows])
            assert all("cannot show" in fault for fault in faults)
