"""From a file's bytes to its text, or to a workbook's sheets."""

import codecs
import re
import unicodedata
import zlib
from dataclasses import dataclass, field
from pathlib import PurePath

from campaign.rules.refusal import RefusalError
from material.rules.limits import LARGEST, MB, UNPACKED, at_line

CODE_PAGES = {
    "cp1252": "Western",
    "cp1253": "Greek",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1254": "Turkish",
    "mac-roman": "Old Mac",
}
_UNREADABLE = {
    b"%PDF": "That is a PDF. Copy the table out of it, and paste that.",
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as .xlsx or CSV, with no password.",
    b"{\\rtf": "That is rich text. Save it as plain text, or paste it.",
    b"\x89PNG": "That is a picture, and Naus reads only text.",
    b"\xff\xd8\xff": "That is a picture, and Naus reads only text.",
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass
class Source:
    name: str  # the file's, made fit to be a title
    text: str = ""
    workbook: bytes = b""
    guessed: str = ""  # the code page, if the file did not say
    warnings: list[str] = field(default_factory=list)

    def warn(self, warning: str) -> None:
        if len(self.warnings) < 50 and warning not in self.warnings:
            self.warnings.append(warning)


def open_file(content: bytes, filename: str = "", code_page: str = "") -> Source:
    if len(content) > LARGEST:
        raise RefusalError(f"That is larger than {LARGEST // MB} MB, which is the limit.")
    source = Source(" ".join(re.sub(r"[-_\x00-\x1f]", " ", PurePath(filename).stem).split())[:80])
    if content.startswith(b"\x1f\x8b"):
        content = _unpacked(content)
    if cause := next((cause for start, cause in _UNREADABLE.items() if content.startswith(start)), None):
        raise RefusalError(cause)
    if content.startswith(b"PK\x03\x04"):
        source.workbook = content
        return source
    text = _decoded(content, source, code_page).rstrip("\x1a")
    text = re.sub("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text) if _has_odd_ends(text) else text
    if stray := re.search("[\x00-\x08\x0e-\x1f]", text):
        raise at_line(text.count("\n", 0, stray.start()) + 1, "this has a control character, so it is not plain text.")
    if text.lstrip().startswith("```"):  # pasted from a chat
        text = re.sub(r"(?m)^```\w*$", "", text)
    source.text = text if text.isascii() else unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\xad]", "", text))
    if not source.text.strip():
        raise RefusalError("There is nothing in it.")
    return source


def _has_odd_ends(text: str) -> bool:
    if "\r" * 64 in text:  # and would be slow to mend
        raise RefusalError("That is not plain text: it is full of carriage returns.")
    return any(end in text for end in "\r\x0b\x0c\x85\u2028\u2029")


def _unpacked(content: bytes) -> bytes:
    unpacker = zlib.decompressobj(wbits=31)
    try:
        content = unpacker.decompress(content, UNPACKED + 1)
    except zlib.error:
        raise RefusalError("That compressed file is damaged.") from None
    if len(content) > UNPACKED:
        raise RefusalError(f"That unpacks to more than {UNPACKED // MB} MB, which is the limit.")
    if not unpacker.eof:
        raise RefusalError("That compressed file is cut short.")
    return content


def _decoded(content: bytes, source: Source, code_page: str) -> str:
    wide = next((name for mark, name in _MARKS if content.startswith(mark)), "")
    evens, odds = content[0:400:2], content[1:400:2]
    if not wide and max(evens.count(0), odds.count(0)) > len(evens) // 4 > 0:
        wide = "utf-16-be" if evens.count(0) > odds.count(0) else "utf-16-le"
    try:
        return content.decode(wide or "utf-8")
    except UnicodeDecodeError as error:
        before = content[: error.start]
        line = before.count(b"\n") + 1
        if wide or content.startswith(codecs.BOM_UTF8):
            raise at_line(line, "the text is damaged here.") from None
        if re.search(rb"[\xc3\xce\xcf][\x80-\xbf]|\xe2\x80[\x80-\xbf]", before) and not code_page:
            raise at_line(line, "the file is UTF-8 until here, and then is not. Save it again as UTF-8.") from None
    source.guessed = code_page if code_page in CODE_PAGES else _guess(content)
    source.warn(f"The file does not say what alphabet it is in. It was read as {CODE_PAGES[source.guessed]}.")
    return content.decode(source.guessed, "replace")


def _guess(content: bytes) -> str:
    """Greek is whole words of high bytes. A Western language has them one at a time, among plain letters."""
    sample = content[:200_000]
    words = len(re.findall(rb"(?<![A-Za-z\xa2-\xfe])[\xa2\xb8-\xba\xbc\xbe-\xfe]{3,}(?![A-Za-z])", sample))
    accents = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample))
    return "cp1253" if words > accents else "cp1252"
