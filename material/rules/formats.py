"""What kind of file this is, so that one which Naus does not read can be refused by name."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from campaign.rules.refusal import RefusalError
from material.rules.limits import LARGEST_ZIP, MOST_FILES, UNPACKED_ZIP, at_most, no_larger

TEXT, PDF, WORD, WORKBOOK, ZIP = "text", "a PDF", "a Word file", "a workbook", "a zip"

_PICTURE = "That is a picture, and Naus reads only text. A picture can be added to any page."
_BY_ITS_START = {
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as .docx or .xlsx, with no password.",
    b"{\\rtf": "That is rich text. Save it as .docx or plain text, or paste it.",
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"II*\x00": _PICTURE,
    b"MM\x00*": _PICTURE,
    b"7z\xbc\xaf": "That is a 7-Zip archive. Pack the folder as a .zip.",
    b"Rar!\x1a": "That is a RAR archive. Pack the folder as a .zip.",
    b"AT&TFORM": "That is a DjVu scan. Naus needs a PDF that has text in it.",
    b"SQLite format": "That is an SQLite database. Export what it holds as Markdown or CSV.",
    b"\xe4\x52\x5c\x7b": "That is a OneNote section. Export it as .docx or PDF.",
}
_BY_ITS_BYTES = {
    (8, b"WEBP"): _PICTURE,
    (4, b"ftyphei"): _PICTURE,
    (60, b"BOOKMOBI"): "That is a Kindle book. Bring in its PDF.",
    (257, b"ustar"): "That is a tar archive. Pack the folder as a .zip.",
}
_BY_A_PART = {
    "META-INF/container.xml": "That is an EPUB. Bring in the book's PDF, or paste its text.",
    "META-INF/manifest.xml": "That is an OpenDocument file. Save it as .docx or .xlsx.",
    "Index/Document.iwa": "That is a Pages or Numbers file. Export it as .docx or .xlsx.",
    "ppt/presentation.xml": "That is a PowerPoint file. Export it as a PDF.",
}


def format_of(content: bytes) -> str:
    """It need be given only the start of anything but a zip."""
    if b"%PDF-" in content[:16] or content.startswith(b"%PDF"):
        return PDF
    for (place, mark), cause in (_BY_ITS_BYTES | {(0, mark): cause for mark, cause in _BY_ITS_START.items()}).items():
        if content.startswith(mark, place):
            raise RefusalError(cause)
    if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return TEXT
    with unzipped(content) as packed:
        parts = set(packed.namelist())
    if cause := next((_BY_A_PART[part] for part in _BY_A_PART if part in parts), ""):
        raise RefusalError(cause)
    if "[Content_Types].xml" not in parts:
        return ZIP
    return WORD if any(part.startswith("word/") for part in parts) else WORKBOOK


@contextmanager
def unzipped(content: bytes) -> Iterator[zipfile.ZipFile]:
    """Its size is judged by its directory, past which `zipfile` reads nothing."""
    no_larger(len(content), LARGEST_ZIP)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            parts = packed.infolist()
            at_most(len(parts), MOST_FILES, "files in it")
            no_larger(sum(part.file_size for part in parts), UNPACKED_ZIP, "unpacks to more")
            if any(part.flag_bits & 1 for part in parts):
                raise RefusalError("That zip has a password. Pack it again without one.")
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise RefusalError("That zip is packed in an unusual way. Pack it again, with Deflate.")
            yield packed
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise RefusalError("That is not a whole zip, .docx or .xlsx file: it is damaged or cut short.") from None
