import gzip
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from voyages.drawing import base, centre, draw_chart, draw_goal, draw_ship, draw_track, labels, lettering, view_box
from voyages.drawing.geometry import COLUMN, ROW
from voyages.drawing.lettering import LEVELS
from voyages.rules.chart import Chart, River, Site, shipped_chart
from voyages.rules.hexes import Direction, Hex

AEGEAN = shipped_chart("aegean")
SMALL = Chart(
    "Test", -3, -3, ("~~~~~~~", "~.nA.~~", "~..L.=.", "~....~~", "~~~~~o~", "~~  ~~~"), (), (), "", Hex(-3, -3)
)


def parsed(svg):
    return ElementTree.fromstring(f"<g>{svg}</g>")


def names(svg):
    return [text.text for text in parsed(svg).iter("text")]


def test_the_aegean_is_under_60_kb_gzipped():
    assert len(gzip.compress(draw_chart(AEGEAN).encode(), 6)) < 60_000


def test_nothing_is_styled_inline():
    hex = AEGEAN.start
    overlay = draw_track([hex, *hex.neighbours()], "sailed") + draw_ship(hex, Direction.SW)
    for element in parsed(draw_chart(AEGEAN) + overlay + draw_goal(hex)).iter():
        assert element.tag != "style"
        assert "style" not in element.attrib


@pytest.mark.parametrize("kind", ["palace", "island", "water", '"><b>'])
def test_names_and_kinds_cannot_add_markup(kind):
    name = '<b>"A"&'
    river = River(name, (Hex(-1, 0), Hex(0, 0)))
    svg = draw_chart(replace(SMALL, sites=(Site(name, kind, Hex(0, -2), 1),), rivers=(river,)))
    assert names(svg) == [name, name]
    assert "<b>" not in svg


@pytest.mark.parametrize("rows", [("~",), (".",), ("o",), ("L",), ("~.", "~"), SMALL.rows])
def test_any_chart_is_drawn_with_every_hex_inside_its_view_box(rows):
    chart = replace(SMALL, rows=rows)
    parsed(draw_chart(chart))
    left, top, width, height = map(int, view_box(chart).split())
    assert all(left < x < left + width and top < y < top + height for x, y in map(centre, chart.hexes()))


def test_every_site_of_the_aegean_is_named_at_some_zoom():
    assert {site.name.partition(" (")[0] for site in AEGEAN.sites} - set(names(draw_chart(AEGEAN))) == set()


def test_only_the_great_names_show_at_the_widest_zoom():
    widest = {g.find("text").text for g in parsed(draw_chart(AEGEAN)).iter("g") if "z0" in g.get("class", "").split()}
    assert {"Knossos", "Troy", "Mycenae"} <= widest <= {site.name for site in AEGEAN.sites if site.rank == 1}


def test_a_track_needs_two_hexes():
    assert draw_track([Hex(1, 1)], "sailed") == ""
    assert "track-plotted" in draw_track([Hex(1, 1), Hex(1, 2)], "plotted")


def test_a_ship_points_only_when_it_has_a_heading():
    assert "rotate(120)" in draw_ship(Hex(1, 1), Direction.SE)
    assert "rotate" not in draw_ship(Hex(1, 1), None)


def test_the_script_has_the_same_grid_and_zoom_levels():
    script = (Path(__file__).parents[2] / "static/js/map.js").read_text(encoding="utf-8")
    constants = dict(re.findall(r"const (\w+) = (.+);", script))
    assert [constants[name] for name in ("COLUMN", "ROW", "LEVELS")] == [str(COLUMN), str(ROW), str(list(LEVELS))]


def test_keying_a_site_letters_only_that_site_and_draws_what_a_fresh_start_would():
    keyed = replace(AEGEAN, sites=(*AEGEAN.sites, Site("The reef", "cave", Hex(60, 72), 3)))
    for remembered in (draw_chart, base._ground, lettering._possible):
        remembered.cache_clear()
    draw_chart(AEGEAN)
    lettered = lettering._possible.cache_info().misses
    drawn = draw_chart(keyed)
    assert base._ground.cache_info().misses == 1
    assert 0 < lettering._possible.cache_info().misses - lettered < lettered / 10
    for remembered in (draw_chart, base._ground, lettering._possible, labels._draw):
        remembered.cache_clear()
    assert draw_chart(keyed) == drawn
