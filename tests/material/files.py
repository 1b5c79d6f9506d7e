"""Files as people save them."""

import gzip
import io
import json
import zipfile

import openpyxl
from PIL import Image

from material.rules.documents import open_book, without_its_pages
from material.rules.files import open_file


def source(content, name=""):
    return open_file(content.encode() if isinstance(content, str) else content, name)


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def wxx(columns, marks="", way="COLUMNS", xml="1.0", prefix=""):
    tiles = "".join(
        "<tilerow>\n" + "".join(f"{t}\t1\t0\t0\t0\tZ\n" for t in column) + "</tilerow>" for column in columns
    )
    text = (
        f"<?xml version='{xml}' encoding='utf-16'?><map hexOrientation='{way}'>"
        f"<terrainmap>{prefix}Hills Grassy\t1\t{prefix}Water Sea\t0</terrainmap>"
        f"<tiles tilesWide='{len(columns)}' tilesHigh='{len(columns[0])}'>{tiles}</tiles>{marks}</map>"
    )
    return gzip.compress(f"\ufeff{text}".encode("utf-16-be"))


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return out.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def png(colour="red"):
    out = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(out, "PNG")
    return out.getvalue()


def book(content, name=""):
    content = content.encode() if isinstance(content, str) else content
    kept, warnings = without_its_pages(io.BytesIO(content), len(content))
    read = open_book(kept, name)
    read.source.warnings += warnings
    return read


def dungeon(**changes):
    """A porch, a round hall beyond a door, and a vault behind a secret one."""
    floors = [(1, -1, 3, 3), (5, -2, 5, 5), (6, 4, 3, 3), (0, 0, 1, 1), (4, 0, 1, 1), (7, 3, 1, 1)]
    doors = [(0, 0, 1, 0, 3), (4, 0, 1, 0, 1), (7, 3, 0, 1, 6)]
    data = {
        "title": "Hall of the Drowned King",
        "story": "The sea took him.",
        "rects": [{"x": x, "y": y, "w": w, "h": h, "rotunda": w == 5} for x, y, w, h in floors],
        "doors": [{"x": x, "y": y, "dir": {"x": a, "y": d}, "type": kind} for x, y, a, d, kind in doors],
        "notes": [{"ref": "1", "text": "A chest with 12 gold.", "pos": {"x": 7.5, "y": 5.5}}],
        "columns": [{"x": 7, "y": 0}],
        "water": [{"x": 2, "y": 0}],
    }
    return json.dumps(data | changes)


CRETE = """# The Bull's Island

It is always about to rain.

## 05.03 Knossos

The king sleeps badly, and fears the ogre of 06.04.

## 06.04 Ogre's Cave

Bones lie about the mouth.

**1. Mouth.** 3 rock crabs guard 12 gold. A crawl leads to 2.

**2. Den.** Save vs Dodging or take 1d6.

**Rock Crab**
2 HD, armour as leather, pincers (d6)

## Hex 0504 - Hills

Goats, and a view of hex 0604.

## 01.06 Phaistos

A rival court.

## Talk of the island (d4)

1-2. The king is mad
3. An ogre lives at 06.04
4. 2d6 pirates have landed

## The Bee Priestess

She knows the way to the Ogre's Cave.
"""
