"""Opening a key, whichever program it was written in."""

import re
from functools import partial
from typing import IO

from campaign.rules.refusal import RefusalError
from material.rules import formats
from material.rules.books import Book
from material.rules.dungeons import read_dungeon
from material.rules.files import Source, open_file, title_of
from material.rules.keys import KeyPicture, keyed_in_prose
from material.rules.limits import LARGEST_PDF, LARGEST_ZIP, Progress, no_larger, unwatched
from material.rules.vaults import add_note, read_vault

_A_SENTENCE = re.compile(r"[a-z]{2} [a-z]+[^\n]*[.!?]")
_A_ROW = re.compile(r"(?m)^[ \t]*(?:[|0-9]|[-*+] )")


def is_a_pdf(file: IO[bytes]) -> bool:
    start = file.read(20)
    file.seek(0)
    return b"%PDF" in start


def is_a_key(content: bytes, by_its_hexes_alone: bool) -> bool:
    """And not roll tables; or, `by_its_hexes_alone`, not a map."""
    kind = formats.format_of(content)
    if kind != formats.TEXT:
        return kind in (formats.WORD, formats.ZIP)
    source = open_file(content)
    if by_its_hexes_alone:
        return bool(keyed_in_prose(source))
    is_a_dungeon = source.text.lstrip().startswith("{") and '"rects"' in source.text
    has_rooms = re.search(r"(?m)^(?:\*\*[0-9]+\. \w|Room [0-9]|naus: )", source.text)
    return bool(is_a_dungeon or has_rooms or keyed_in_prose(source) or _is_mostly_prose(source.text))


def _is_mostly_prose(text: str) -> bool:
    """Whether most of its headings have sentences under them, and no rows."""
    sections = [each for each in re.split(r"(?m)^#+ .*", text)[1:] if each.strip()]
    prose = [each for each in sections if _A_SENTENCE.search(each[:500]) and not _A_ROW.search(each)]
    return len(prose) > 1 and 2 * len(prose) > len(sections)


def without_its_pages(file: IO[bytes], size: int, progress: Progress = unwatched) -> tuple[bytes, list[str]]:
    """What is worth keeping of a file, and any warnings. Of a PDF, which is slow to read, that is its text."""
    no_larger(size, LARGEST_PDF if is_a_pdf(file) else LARGEST_ZIP)
    if not is_a_pdf(file):
        return file.read(), []
    from material.rules.pdfs import read_pdf  # PDFium is large, and most runs never need it

    source = Source("")
    return f"\ufeff{read_pdf(file, source, progress)}".encode(), source.warnings


def open_book(content: bytes, filename: str = "", code_page: str = "", progress: Progress = unwatched) -> Book:
    """Of anything but a PDF, which `without_its_pages` has made text of."""
    kind = formats.format_of(content)
    pictures: dict[str, bytes] = {}
    if kind == formats.WORKBOOK:
        raise RefusalError("That is a workbook, and a key is prose. Bring in a sheet of hexes as a map.")
    if kind == formats.ZIP:
        book = read_vault(content, Source(title_of(filename)), code_page, progress)
        return _not_empty(book.finish())
    if kind == formats.WORD:
        from material.rules.word import read_word  # so is python-docx

        text, pictures = read_word(content)
        content = f"\ufeff{text}".encode()
    book = Book(open_file(content, filename, code_page))
    if re.match(r'\s*(?:(?://|#)[^\n]*\n\s*)?(?:\[\s*)?\{\s*"', book.source.text):
        book.entries.append(read_dungeon(book.source))
        book.source.name = book.entries[0].name
    elif re.match(r"\s*<(?:!doctype|html|\?xml)", book.source.text, re.I):
        raise RefusalError("That is HTML or XML. Open it, copy its text, and paste that.")
    else:
        first = re.match(r"\s*# (?![0-9])(.{1,80})$", book.source.text, re.M)
        book.source.name = book.source.name or (first[1].strip("*# ") if first else "")
        add_note(book, book.source, filename, partial(_picture, pictures))
    return _not_empty(book.finish())


def _picture(files: dict[str, bytes], name: str, caption: str) -> KeyPicture | None:
    return KeyPicture(name, partial(files.__getitem__, name), caption) if name in files else None


def _not_empty(book: Book) -> Book:
    if not (book.entries or book.tables or book.foes or book.charts or book.handouts):
        raise RefusalError(" ".join(["There is nothing in it to bring in.", *book.source.warnings[:3]]))
    return book
