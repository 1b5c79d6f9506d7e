"""Reading the geodata, and projecting it onto the grid."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from shapely import Point, make_valid
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from scripts.mapmaking.grid import Grid


@dataclass(frozen=True)
class Feature:
    name: str
    shape: BaseGeometry


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    point: Point


@dataclass(frozen=True)
class Geodata:
    grid: Grid
    heights: NDArray[np.float64]  # Metres, north row first, over the whole grid.
    lands: list[Feature]  # The largest first.
    lakes: list[Feature]
    rivers: list[Feature]
    places: list[Place]


def read_geodata(folder: Path) -> Geodata:
    grid, heights = _read_heights(folder / "elevation.asc")
    return Geodata(
        grid=grid,
        heights=heights,
        lands=sorted(_read_features(folder / "land.geojson", grid), key=lambda land: -land.shape.area),
        lakes=_read_features(folder / "lakes.geojson", grid),
        rivers=_read_features(folder / "rivers.geojson", grid),
        places=_read_places(folder / "places.csv", grid) + _read_places(folder / "peaks.csv", grid),
    )


def _read_heights(path: Path) -> tuple[Grid, NDArray[np.float64]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    header = {key: float(value) for key, value in map(str.split, lines[:6])}
    west, south, cell = header["xllcorner"], header["yllcorner"], header["cellsize"]
    return Grid(west, south, west + header["ncols"] * cell, south + header["nrows"] * cell), np.loadtxt(lines[6:])


def _read_features(path: Path, grid: Grid) -> list[Feature]:
    features: list[dict[str, Any]] = json.loads(path.read_text(encoding="utf-8"))["features"]
    return [
        Feature(feature["properties"].get("name") or "", make_valid(grid.project(shape(feature["geometry"]))))
        for feature in features
        if not feature["properties"].get("likely_modern_reservoir")
    ]


def _read_places(path: Path, grid: Grid) -> list[Place]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Place(row["name"], row.get("kind", "peak"), grid.point(float(row["lat"]), float(row["lon"])))
            for row in csv.DictReader(file)
        ]
