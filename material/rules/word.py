"""A Word file as Markdown. Word keeps the numbers of its lists out of their text, so they are counted here."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx
from docx.oxml.ns import qn

from campaign.rules.refusal import RefusalError
from material.rules.formats import unzipped
from material.rules.limits import UNPACKED, no_larger

# A paragraph's own runs, however they are wrapped, but not those of a text box or those that have been struck out.
_RUNS = "./w:r | ./*[not(self::w:r or self::w:del or self::w:moveFrom)]//w:r[not(ancestor::w:del)]"
_BLOCKS = "./w:p | ./w:tbl | ./w:sdt/w:sdtContent/w:p | ./w:sdt/w:sdtContent/w:tbl"
# A text box is written twice, the second time for older programs.
_BOXED = ".//w:txbxContent[not(ancestor::*[local-name()='Fallback'])]/w:p"


def read_word(content: bytes) -> tuple[str, dict[str, bytes]]:
    """Its text, and the files that the text's `![[pictures]]` name."""
    with unzipped(content) as packed:
        text = sum(part.file_size for part in packed.infolist() if part.filename.endswith(".xml"))
    no_larger(text, UNPACKED, "has more text")
    try:
        reader = _Reader(docx.Document(io.BytesIO(content)))
        return "\n\n".join(filter(None, reader.blocks())), reader.pictures
    except Exception:  # python-docx lets through whatever a damaged part raises
        raise RefusalError("That Word file is damaged. Open it, and save it again as .docx.") from None


class _Reader:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.styles = {style.styleId: style for style in document.styles.element.style_lst}
        self.lists = _lists(document)
        self.counts: dict[str, dict[int, int]] = defaultdict(dict)
        self.pictures: dict[str, bytes] = {}

    def blocks(self) -> Iterator[str]:
        for block in self.document.element.body.xpath(_BLOCKS):
            if block.tag == qn("w:tbl"):
                yield self._table(block)
            else:
                yield from map(self._paragraph, [block, *block.xpath(_BOXED)])
            yield from self._pictures(block)

    def _paragraph(self, paragraph: Any) -> str:
        style = self.styles.get(paragraph.style)
        name = (style.name_val or "").lower() if style is not None else ""
        if name.startswith("toc "):
            return ""
        lead = self._number(paragraph, style)
        level = re.fullmatch(r"heading ([1-9])|title", name)
        text = _words(paragraph, bold=not level)
        if level and text:
            return f"{'#' * min(int(level[1] or 0) + 1, 6)} {lead.strip()} {' '.join(text.split())}"
        return f"{lead}{text}" if text else ""

    def _number(self, paragraph: Any, style: Any) -> str:
        """Its bullet or its number, as Word would print it."""
        marks = [*paragraph.xpath("./w:pPr/w:numPr"), *(style.xpath("./w:pPr/w:numPr") if style is not None else ())]
        list_id = _value(marks[0], "w:numId") if marks else ""
        depth = int(_value(marks[0], "w:ilvl") or 0) if marks else 0
        if (list_id, depth) not in self.lists:
            return ""
        kind, pattern, start = self.lists[list_id, depth]
        counts = self.counts[list_id]
        counts[depth] = counts.get(depth, start - 1) + 1
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        if not kind.startswith("decimal"):
            return f"{'   ' * depth}- "
        digits = 2 if kind == "decimalZero" else 1
        number = re.sub("%([1-9])", lambda part: f"{counts.get(int(part[1]) - 1, 1):0{digits}}", pattern)
        return f"{'   ' * depth}{number} "

    def _table(self, table: Any) -> str:
        """One of a single column is a box around some text."""
        rows = [[cell.xpath(".//w:p") for cell in row.tc_lst] for row in table.tr_lst]
        width = max(map(len, rows), default=0)
        if width < 2:
            return "\n\n".join(self._paragraph(each) for row in rows for cell in row for each in cell)
        lines = [f"| {' | '.join([*map(self._cell, row), *[''] * (width - len(row))])} |" for row in rows]
        return "\n".join([lines[0], "|" + "---|" * width, *lines[1:]])

    def _cell(self, paragraphs: list[Any]) -> str:
        words = (self._number(each, None) + _words(each, bold=False) for each in paragraphs)
        return " ".join(" ".join(words).split()).replace("|", r"\|")

    def _pictures(self, block: Any) -> Iterator[str]:
        for link in block.xpath(".//a:blip/@r:embed"):
            if part := self.document.part.related_parts.get(link):
                name = part.partname.rpartition("/")[2]
                self.pictures[name] = part.blob
                yield f"![[{name}]]"


def _words(paragraph: Any, bold: bool) -> str:
    pieces = []
    for is_bold, runs in groupby(paragraph.xpath(_RUNS), lambda run: bold and _is_bold(run)):
        text = "".join(run.text for run in runs).replace("\t", " ")
        pieces.append(re.sub(r"\S(?:.*\S)?", r"**\g<0>**", text) if is_bold else text)
    return "".join(pieces).strip()


def _is_bold(run: Any) -> bool:
    look = run.rPr
    return look is not None and (bool(look.b is not None and look.b.val) or look.style == "Strong")


def _lists(document: Any) -> dict[tuple[str, int], tuple[str, str, int]]:
    """For each list and depth: how it counts, how it writes its number, and where it starts."""
    parts = [link.target_part for link in document.part.rels.values() if link.reltype.endswith("/numbering")]
    if not parts:
        return {}
    numbering = parts[0].element
    designs = {each.get(qn("w:abstractNumId")): each for each in numbering.findall(qn("w:abstractNum"))}
    lists = {}
    for each in numbering.findall(qn("w:num")):
        design = designs.get(_value(each, "w:abstractNumId"))
        starts = {own.get(qn("w:ilvl")): _value(own, "w:startOverride") for own in each.findall(qn("w:lvlOverride"))}
        for level in design.findall(qn("w:lvl")) if design is not None else ():
            depth = level.get(qn("w:ilvl"))
            start = int(starts.get(depth) or _value(level, "w:start") or 1)
            lists[each.get(qn("w:numId")), int(depth)] = _value(level, "w:numFmt"), _value(level, "w:lvlText"), start
    return lists


def _value(element: Any, child: str) -> str:
    found = element.find(qn(child))
    return "" if found is None else str(found.get(qn("w:val"), ""))
