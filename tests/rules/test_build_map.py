"""The builder, on an invented coast: a mainland in the north with a lagoon, an island close by and an islet."""

import json

import pytest

from scripts.build_map import main
from voyages.rules.chart import Terrain, read_chart
from voyages.rules.hexes import connected


def ring(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def write_features(path, kind, *features):
    features = [{"properties": about, "geometry": {"type": kind, "coordinates": at}} for about, at in features]
    path.write_text(json.dumps({"features": features}))


@pytest.fixture(scope="module")
def geodata(tmp_path_factory):
    folder = tmp_path_factory.mktemp("geodata")
    write_features(
        folder / "land.geojson",
        "Polygon",
        ({"name": None}, [ring(10, 10.8, 11.5, 11.5), ring(11.2, 11.1, 11.35, 11.25)]),
        ({"name": "Near"}, [ring(10.2, 10.5, 10.6, 10.79)]),
        ({"name": "Speck"}, [ring(11.1, 10.3, 11.11, 10.31)]),
    )
    write_features(
        folder / "lakes.geojson",
        "Polygon",
        ({"likely_modern_reservoir": False}, [ring(10.5, 11.1, 10.57, 11.17)]),
        ({"likely_modern_reservoir": True}, [ring(10.1, 11.0, 10.3, 11.2)]),
    )
    write_features(folder / "rivers.geojson", "LineString", ({"name": "Modern"}, [[10.9, 10.8], [10.95, 11.3]]))
    (folder / "places.csv").write_text('name,lat,lon,kind\n"Pört ""A""",10.78,11.2,palace\n', encoding="utf-8")
    (folder / "peaks.csv").write_text("name,lat,lon\nHigh,11.0,10.7\n")
    header = "ncols 30\nnrows 30\nxllcorner 10\nyllcorner 10\ncellsize 0.05\nNODATA_value 0\n"
    (folder / "elevation.asc").write_text(header + ("1600 " * 30 + "\n") * 3 + ("20 " * 30 + "\n") * 27)
    return folder


def build(geodata):
    main([str(geodata), "--out", str(geodata / "map.toml")])
    return (geodata / "map.toml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def chart(geodata):
    return read_chart(build(geodata))


def hex_of(chart, name):
    return next(site.hex for site in chart.sites if site.name == name)


def test_the_same_geodata_gives_the_same_file(geodata):
    assert build(geodata) == build(geodata)


def test_an_island_close_to_the_mainland_is_kept_apart(chart):
    island = connected(hex_of(chart, "Near"), set(filter(chart.is_land, chart.hexes())))
    assert len(island) > 8
    assert hex_of(chart, "Mount High") not in island


def test_a_named_speck_keeps_a_hex(chart):
    assert chart.terrain(hex_of(chart, "Speck")) is Terrain.ISLAND


def test_a_port_charted_offshore_is_moved_to_the_shore(chart):
    port = hex_of(chart, 'Pört "A"')
    assert chart.is_land(port)
    assert any(map(chart.sailable, port.neighbours()))


def test_landlocked_sea_is_filled_in(chart):
    sea = set(filter(chart.sailable, chart.hexes()))
    assert connected(chart.start, sea) == sea


def test_a_natural_lake_is_kept_and_a_reservoir_is_not(chart):
    assert "".join(chart.rows).count("L") == 1


def test_high_ground_is_mountain_and_flat_ground_is_plain(chart):
    assert (set(chart.rows[0]), set(chart.rows[2])) == ({"A"}, set(".tT"))  # some of it wooded


def test_a_river_runs_down_to_the_sea_without_its_modern_name(chart):
    (river,) = chart.rivers
    assert river.name == ""
    assert [hex for hex in river.hexes if chart.sailable(hex)] == [river.hexes[-1]]


def test_a_missing_file_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "elevation.asc is missing" in capsys.readouterr().err
