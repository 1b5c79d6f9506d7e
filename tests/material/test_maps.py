from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.refusal import RefusalError
from material.rules.hex_keys import read_map
from material.rules.text_mapper import write_text_mapper
from tests.material.files import source, workbook, wxx
from voyages.drawing import draw_chart
from voyages.rules.chart import KINDS, LETTERS, Chart, Site, shipped_chart
from voyages.rules.hexes import Hex

TOWN = "<features><feature type='Classic/Settlement Town'><location x='375' y='600'/><label>Ithaca</label></feature></features>"


def chart(content, **meanings):
    return read_map(source(content)).chart(meanings)


@pytest.mark.parametrize(
    "content",
    [
        '# mine\r\n0101 sea\r\n0102 ocean\t\r\n0201 blue water\r\n0202 green hills town “Ithaca” 24\r\nsea attributes fill="#00f"',
        '001.001 sea\n001.002 sea\n020100 sea\n0202 hill village name="Ithaca"\nother <script/>\ninclude http://example.org/x',
        "hex,terrain,name,kind\n0101,Sea\n0102,sea\n0201,SEA,,\n0202,Hills,Ithaca,town",
        "My key\n\nTerrain;Hex;Site;Kind\nsea;101\nsea;102\nsea;201\nhills;202;Ithaca;city".encode("utf-16"),
        "1,1,sea\n1,2,sea\n2,1,sea\n2,2,hills town,Ithaca",
        workbook(
            Key=[
                ["Col", "Row", "Terrain", "Label"],
                [1, 1, "sea"],
                [1, 2, "sea"],
                [2, 1, "sea"],
                [2, 2, "hill town", "Ithaca"],
            ]
        ),
        wxx(["00", "01"], TOWN),
        wxx(["00", "01"], TOWN, xml="1.1", prefix="Classic/"),
    ],
    ids=range(8),
)
def test_one_map_reads_the_same_however_it_is_written(content):
    read = chart(content)
    assert (read.left, read.top, read.rows) == (1, 1, ("~~", "~n"))
    assert read.sites == (Site("Ithaca", "settlement", Hex(2, 2), 2),)


def test_a_map_of_pointed_hexes_keeps_its_neighbours():
    # The middle of an odd row touches the two to its right in the rows above and below.
    read = chart(wxx(["000", "111", "111"], way="ROWS"))
    [middle] = [hex for hex in read.hexes() if all(near in read for near in hex.neighbours())]
    assert sorted(read.terrain(near) for near in middle.neighbours()) == ["hills"] * 5 + ["sea"]


def test_unknown_words_are_asked_about_and_paths_are_filled_in_and_cut_to_the_map():
    text = '-01-01 fin\n-0100 fin\n-0101 jungle\n-01-03--0101 river "Styx"'
    assert read_map(source(text)).unknown() == {"fin": 2}
    read = chart(text, fin="marsh")
    assert (read.rows, read.rivers[0].name, read.rivers[0].hexes) == (
        ("m", "m", "T"),
        "Styx",
        ((-1, -1), (-1, 0), (-1, 1)),
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0101 sea\n102 sea", "Line 2: “102” is not a hex number"),
        ('0101 sea "Ithaca', "Line 1: a label's quotation mark"),
        ("hex,terrain\n0101,sea\n0101,hills", "Line 3: hex 0101 is “hills” here, and “sea” on line 2"),
        ("hex,terrain\n0101,", "Line 2: hex 0101 has no terrain"),
        ("hex,terrain\n12.1,sea", "Line 2: a spreadsheet has made a decimal"),
        ("0101 sea\n9000.9000 sea", "limit is 400,000"),
        (lambda: "0101 sea\n" * 100_001, "limit is 100,000"),
        ('<?xml version="1.0"?><!DOCTYPE m [<!ENTITY a "b">]><map>&a;</map>', "declares a document type"),
        ("<map>" + "<a>" * 99, "nested more than"),
        (wxx(["07"]), "terrain “7”"),
        (wxx(["00"])[:-20], "cut short"),
        ("".join(f'0101 sea "Rock {n}"\n' for n in range(101)), "101 names on hex 0101"),
    ],
    ids=range(12),
)
def test_it_names_the_cause(content, cause):
    with pytest.raises(RefusalError, match=cause):
        chart(content() if callable(content) else content)


def comes_back(given):
    back = chart("\n".join(write_text_mapper(given)))
    sites = [sorted((site.name, site.kind, site.hex) for site in each.sites) for each in (given, back)]
    return sites[0] == sites[1] and all(
        getattr(back, part) == getattr(given, part) for part in ("left", "top", "rows", "rivers", "roads")
    )


def test_the_aegean_comes_back_from_text_mapper():
    assert comes_back(shipped_chart("aegean"))


@given(
    st.integers(-120, 120),
    st.lists(st.text("".join(LETTERS.values()), min_size=3, max_size=3), min_size=1, max_size=3),
    st.text('a"“<&#é()=;,', min_size=1, max_size=9),
    st.sampled_from(KINDS),
)
def test_any_map_comes_back_from_text_mapper(corner, rows, name, kind):
    hex = Hex(corner, -corner)
    assert comes_back(Chart("", *hex, tuple(rows), (), (Site(name, kind, hex, 3),), "", hex))


PIECES = [*'\n\n\n,,;\t"-.  1', "0101", "0102", "0303", "hex", "terrain", "sea", "hill", " river", "town", "<map>", "²"]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_is_refused_or_becomes_a_map_that_can_be_drawn(content):
    with suppress(RefusalError):
        read = chart(content)
        assert read.start in read
        assert "map-coast" in draw_chart(read)
