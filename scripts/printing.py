"""Sets a text as a book of two columns, in a PDF, for the tests and the benchmarks to read back."""

import textwrap
import zlib
from collections.abc import Iterator, Sequence

WIDTH, HEIGHT = 595, 842
LEFTS = (56, 312)
TOP, FOOT = 760, 70
LETTERS = 40  # to a line, in Courier

Printed = tuple[int, float, str, str, int]  # across, up, font, text and size


def printed(text: str, head: str = "", line_by_line: bool = False, locked: bool = False) -> bytes:
    """Each line is a paragraph. `#` and `##` begin headings, `**` makes its first words bold, and `~` breaks a word.

    With `line_by_line` each line of the left column is followed in the file by the one beside it.
    """
    columns = list(_columns(text))
    pages = []
    for number in range(1, (len(columns) + 3) // 2):
        lines = [line for column in columns[2 * number - 2 : 2 * number] for line in column]
        if line_by_line:
            lines.sort(key=lambda line: -line[1])
        margins: list[Printed] = [(LEFTS[0], 800, "R", head, 8), (290, 36, "R", str(number + 2), 8)]
        pages.append([margins[0], *lines, margins[1]] if head else lines)
    return _file(pages or [[]], locked)


def _columns(text: str) -> Iterator[list[Printed]]:
    column: list[Printed] = []
    up, count = float(TOP), 0
    for paragraph in filter(None, text.split("\n")):
        marks, _, title = paragraph.partition(" ")
        size = {"#": 18, "##": 13}.get(marks, 9)
        lead, closed, rest = paragraph.removeprefix("**").partition("**")
        bold = len(lead) if closed else 0
        words = title if size > 9 else lead + rest
        for line in (line for part in words.replace("~", "-~").split("~") for line in textwrap.wrap(part, LETTERS)):
            if up < FOOT:
                yield column
                column, up, count = [], TOP, count + 1
            across = LEFTS[count % 2]
            column += [(across, up, "B", line[:bold], size)] if bold else []
            column.append((across + int(5.4 * bold), up, "R", line[bold:], size))
            up, bold = up - 12, 0
        up -= 0 if paragraph[0].isdecimal() or paragraph.endswith(")") else 12
    yield column


def _file(pages: Sequence[Sequence[Printed]], locked: bool) -> bytes:
    font = b"<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>"
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 %d %d]>>" % (kids, len(pages), WIDTH, HEIGHT),
        font % b"Courier",
        font % b"Courier-Bold",
    ]
    for page in pages:
        stream = zlib.compress(b"".join(map(_shown, page)))
        fonts = b"/Resources<</Font<</R 3 0 R/B 4 0 R>>>>"
        objects.append(b"<</Type/Page/Parent 2 0 R%s/Contents %d 0 R>>" % (fonts, len(objects) + 2))
        objects.append(b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(stream), stream))
    file, places = bytearray(b"%PDF-1.4\n"), []
    for number, each in enumerate(objects, 1):
        places.append(b"%010d 00000 n \n" % len(file))
        file += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>/ID[<00><00>]" % (b"11" * 32, b"22" * 32)
    trailer = b"trailer<</Size %d/Root 1 0 R%s>>" % (len(objects) + 1, lock if locked else b"")
    table = b"xref\n0 %d\n0000000000 65535 f \n%s" % (len(objects) + 1, b"".join(places))
    return bytes(file + b"%s%s\nstartxref\n%d\n%%%%EOF\n" % (table, trailer, len(file)))


def _shown(line: Printed) -> bytes:
    across, up, font, text, size = line
    return b"BT /%s %d Tf %d %d Td <%s> Tj ET\n" % (
        font.encode(),
        size,
        across,
        up,
        text.encode("cp1252").hex().encode(),
    )
