"""Files as people save them."""

import gzip
import io

import openpyxl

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
