"""From a file's bytes to its text, or to a workbook's sheets."""

import codecs
import re
import unicodedata
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import TypeVar

import chardet

from campaign.rules.refusal import RefusalError
from material.rules import formats
from material.rules.limits import LARGEST, MB, UNPACKED, LimitError, at_line, no_larger

T = TypeVar("T")

CODE_PAGES = {
    "cp1252": "Western",
    "cp1253": "Greek",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1254": "Turkish",
    "mac-roman": "Old Mac",
}
# With more code pages to choose from, short Western files are taken for the others. The preview offers them all.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1253")


@dataclass
class Source:
    name: str  # the file's, made fit to be a title
    text: str = ""
    workbook: bytes = b""
    guessed: str = ""  # the code page, if the file did not say
    warnings: list[str] = field(default_factory=list)
    encoding: str = ""
    failures: list[RefusalError] = field(default_factory=list)  # of the parts that were left out
    columns_gain: int = 0  # in a map whose even columns stand higher
    work: int = 0  # what its tables' dice have cost to work out so far

    def attempt(self, read: Callable[[], list[T]]) -> list[T]:
        """Read one part of a file, so that a bad one does not refuse the rest. A limit is on the whole."""
        try:
            return read()
        except LimitError:
            raise
        except RefusalError as refusal:
            self.failures.append(refusal)
            return []

    def warn(self, warning: str) -> None:
        if len(self.warnings) < 50 and warning not in self.warnings:
            self.warnings.append(warning)


def open_file(content: bytes, filename: str = "", code_page: str = "") -> Source:
    no_larger(len(content), LARGEST)
    source = Source(title_of(filename))
    if content.startswith(b"\x1f\x8b"):
        content = _unpacked(content)
    kind = formats.format_of(content)
    if kind == formats.WORKBOOK:
        source.workbook = content
        return source
    if kind != formats.TEXT:
        raise RefusalError(
            f"That is {kind}. Bring it in as a whole key, or copy what you need out of it and paste that."
        )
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


def title_of(filename: str) -> str:
    return " ".join(re.sub(r"[-_\x00-\x1f]", " ", PurePath(filename).stem).split())[:80]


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
    detected = chardet.detect(content, include_encodings=_DETECTED, max_bytes=len(content) + 1)["encoding"]
    source.encoding = codecs.lookup(detected or "ascii").name  # what is no text is refused at its first stray byte
    if source.encoding in CODE_PAGES:
        source.encoding = source.guessed = code_page if code_page in CODE_PAGES else source.encoding
        source.warn(f"The file does not say what alphabet it is in. It was read as {CODE_PAGES[source.guessed]}.")
    text = content.decode(source.encoding, "replace")
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        source.warn(f"Line {line}: a letter is damaged, or is in another alphabet than the rest.")
    return text
