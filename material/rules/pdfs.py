"""The lines of a PDF, each with where it stands and how it is set."""

import ctypes
import math
import re
import threading
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

import pypdfium2
from pypdfium2 import raw

from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from material.rules.files import Source
from material.rules.limits import LARGEST, MOST_PAGES, Progress, at_most, no_larger
from material.rules.typesetting import Line, as_markdown

FEWEST_LETTERS = 20  # on a page that is more than a picture with a number under it
_BOLD = re.compile(rb"bold|black|heavy|demi", re.I)
_one_at_a_time = threading.Lock()  # PDFium is not safe in threads


def read_pdf(file: IO[bytes], source: Source, progress: Progress) -> str:
    """As Markdown."""
    with _one_at_a_time:
        try:
            with closing(pypdfium2.PdfDocument(file)) as document:
                pages = list(_pages(document, progress))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise RefusalError("That PDF is encrypted. Open it, and save a copy that has no password.") from None
            raise RefusalError("That PDF is damaged or cut short. Download or save it again.") from None
    bare = [number for number, page in enumerate(pages, 1) if sum(len(line.text) for line in page) < FEWEST_LETTERS]
    if len(bare) == len(pages):
        raise RefusalError("That PDF is a scan: its pages are pictures, with no text. Run it through OCR first.")
    if bare:
        some = ", ".join(map(str, bare[:12])) + (" and more" if bare[12:] else "")
        source.warn(f"{counted(len(bare), 'page')} had no text, and may be pictures or scans: {some}.")
    return as_markdown(pages)


def _pages(document: Any, progress: Progress) -> Iterator[list[Line]]:
    at_most(len(document), MOST_PAGES, "pages")
    letters = 0
    for number in range(len(document)):
        progress("Reading page", number + 1, len(document))
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            letters += text.count_chars()
            no_larger(letters, LARGEST, "has more text")
            yield _Page(text, number, page.get_bbox()).lines()


class _Page:
    """Its letters are numbered as in `self.text`."""

    def __init__(self, textpage: Any, number: int, box: tuple[float, float, float, float]) -> None:
        self.textpage, self.number = textpage, number
        self.left, self.bottom, self.right, self.top = box
        # Each letter outside the basic plane takes two places in PDFium's text.
        self.text = re.sub("[^\x00-\uffff]", "\u200b\u200b", textpage.get_text_range())

    def lines(self) -> list[Line]:
        # PDFium runs a hyphenated line into the next, and marks the place.
        found = re.finditer("[^\\s\x02\ufffe](?:[^\r\n\x02\ufffe]*[^\\s\x02\ufffe])?[\x02\ufffe]?", self.text)
        return [self._line(start, end) for start, end in self._by_column([each.span() for each in found])]

    def _by_column(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Some programs write two columns a line of each at a time."""
        middle = (self.left + self.right) / 2
        across = [span for span in spans if self._box(span[0])[0] < middle < self._box(span[1] - 1)[2]]
        cuts = {span: cut for span in across if (cut := self._gutter(*span, middle))}
        if len(cuts) < max(3, 0.6 * len(across)):
            return spans
        ordered, right = [], []
        for start, end in spans:
            if cut := cuts.get((start, end), 0):
                ordered.append((start, cut - 1))
                right.append((cut, end))
            elif self._box(start)[0] > middle:
                right.append((start, end))
            else:
                ordered.append((start, end))
        return ordered + right

    def _gutter(self, start: int, end: int, middle: float) -> int:
        """Where a line's second column begins, or 0. A table's first column is too narrow to count."""
        words = [found.start() + start for found in re.finditer(r"(?<= )\S", self.text[start:end])]
        place = bisect_left(words, middle, key=lambda letter: self._box(letter)[0])
        if place == len(words) or words[place] - start < 8:
            return 0
        cut = words[place]
        before, after = self._box(cut - 2), self._box(cut)
        return cut if before[2] < middle and after[0] - before[2] > after[3] - after[1] else 0

    def _line(self, start: int, end: int) -> Line:
        left, bottom, _, _ = self._box(start)
        middle = next((at for at in range((start + end) // 2, end) if self.text[at] != " "), start)
        return Line(
            text=re.sub("[\x02\ufffe]", "-", self.text[start:end]),
            page=self.number,
            left=left,
            right=self._box(end - 1)[2],
            down=self.top - bottom,
            page_height=self.top - self.bottom,
            size=self._size(middle),  # the first letter may be a large one
            bold=self._bold_letters(start, end),
        )

    def _index(self, letter: int) -> int:
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self.textpage, letter)), 0)

    def _box(self, letter: int) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self.textpage, self._index(letter), box)
        return box.left, box.bottom, box.right, box.top

    def _size(self, letter: int) -> float:
        """Many programs set every font at 1 point, and scale it."""
        index, scale = self._index(letter), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self.textpage, index, scale)
        size = raw.FPDFText_GetFontSize(self.textpage, index) * math.hypot(scale.c, scale.d)
        return round(2 * size) / 2 if math.isfinite(size) else 0

    def _bold_letters(self, start: int, end: int) -> int:
        """How many the line begins with."""
        bold = 0
        for word in re.finditer(r"\S+", self.text[start:end]):
            name = ctypes.create_string_buffer(128)
            raw.FPDFText_GetFontInfo(self.textpage, self._index(start + word.start()), name, len(name), None)
            if not _BOLD.search(name.value):
                break
            bold = word.end()
        return bold
