"""The one renderer of long text: Markdown with tables, in which finders mark what can be tapped."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaign.rules.finders import Names
from campaign.rules.spans import Finder, Span, spans_in, taps
from campaign.rules.tables import Table
from campaign.rules.written_tables import table_in, with_tables_ruled

# Raw HTML stays text, unsafe links are dropped, and no image may ask another host for anything.
# An indented line is a pasted paragraph, and not code.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable(["image", "code"])
_FORCED = re.compile(r"\[\[([^\[\]|#\n]{1,80})(?:#[^\[\]|\n]{0,80})?(?:\|([^\[\]\n]{1,200}))?\]\]")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")  # two of these would make italics, and join their digits
_ASIDE = r"(?:secrets?(?: [a-z]+)?|(?:gm|dm|referee)(?: only|(?:['’]s)? notes?)?)"
# With the lines that it wraps onto.
_A_LINE_ASIDE = re.compile(rf"^[*_]*{_ASIDE}[*_]*[:.].*(?:\n(?-i:[a-z]).*)*", re.I | re.M)
_AN_ASIDE = re.compile(rf"\b{_ASIDE}:", re.I)
_BARRIER = "\ufffc"  # stands for each letter of code or of a link, which no span may touch


@dataclass(frozen=True)
class Pen:
    """How one reader's text is drawn."""

    finders: Sequence[Finder] = ()
    # Given a tap's spans and its words: the tag that opens its link, or blank to leave it plain.
    link: Callable[[Sequence[Span], str], str] = lambda spans, words: ""
    # What follows a roll table.
    under: Callable[[Table], str] = lambda table: ""
    # Given a paragraph's bare words: what stands beside it.
    beside: Callable[[str], str] = lambda words: ""
    # What follows a tap's link.
    after: Callable[[Sequence[Span]], str] = lambda spans: ""


def render(text: str, pen: Pen) -> str:
    tokens: list[Token] = []
    opened = 0
    for token in _parse(text):
        if token.type == "table_open":
            opened = len(tokens)
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # rooms keep the numbers that they were given
        tokens.append(token)
        if token.type == "table_close" and (table := _table(tokens[opened:])):
            tokens.append(Token("html_block", "", 0, content=pen.under(table)))
    tokens = list(_with_asides(tokens, pen))
    met = Counter[str]()
    for token in _searchable(tokens):
        token.children = _drawn(token.children or (), pen, met)
    return str(_markdown.renderer.render(tokens, _markdown.options, {}))


def render_plain(text: str, pen: Pen) -> str:
    """For text that is not Markdown, such as a line of the chronicle."""
    drawn = _drawn([Token("text", "", 0, content=text)], pen, Counter())
    return "".join(token.content for token in drawn).replace("\n", "<br>")


def finds(text: str, finders: Sequence[Finder]) -> list[Span]:
    """All that would be marked, in reading order."""
    passages = (_Passage(token.children or (), finders) for token in _searchable(_parse(text)))
    return [span for passage in passages for span in passage.spans]


def paragraphs(text: str) -> list[str]:
    """The bare words of each, as a reader sees them."""
    return [_bare(token) for before, token in pairwise(_parse(text)) if before.type == "paragraph_open"]


def secret_mark_within(paragraph: str) -> str:
    """Such as "GM only:", if the paragraph has words before its first. Otherwise blank."""
    marks = list(_AN_ASIDE.finditer(paragraph))
    return marks[0][0] if marks and marks[0].start() else ""


def tables_in(text: str) -> list[Table]:
    """Those that can be rolled on where they stand."""
    tokens = _parse(text) if "|" in with_tables_ruled(text) else []
    edges = [place for place, token in enumerate(tokens) if token.type in ("table_open", "table_close")]
    return [table for start, end in zip(edges[::2], edges[1::2], strict=True) if (table := _table(tokens[start:end]))]


def forced_names(text: str) -> list[str]:
    return [found[1].strip() for found in _FORCED.finditer(text)]


def _bare(inline: Token) -> str:
    words = (" " if child.type.endswith("break") else child.content for child in inline.children or ())
    return unbracketed("".join(words))


def _with_asides(tokens: Sequence[Token], pen: Pen) -> Iterator[Token]:
    aside = ""
    for place, token in enumerate(tokens):
        if token.type == "paragraph_open" and (aside := pen.beside(_bare(tokens[place + 1]))):
            token.hidden = False  # as it is in a tight list
            yield Token("html_block", "", 0, content='<div class="paragraph">')
        yield token
        if token.type == "paragraph_close" and aside:
            token.hidden = False
            yield Token("html_block", "", 0, content=f"{aside}</div>")


def _parse(text: str) -> list[Token]:
    multiplied = _TIMES.sub("×", text.replace("\r\n", "\n"))
    # A line that is marked secret must not be revealed along with those around it.
    return _markdown.parse(_A_LINE_ASIDE.sub("\n\\g<0>\n", with_tables_ruled(multiplied)))


def _searchable(tokens: Sequence[Token]) -> Iterator[Token]:
    """Not a table's header, whose die has a button of its own."""
    return (token for before, token in pairwise(tokens) if token.children and before.type != "th_open")


def _table(tokens: Sequence[Token]) -> Table | None:
    rows: list[list[str]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(unbracketed("".join(child.content for child in token.children or ())))
    return table_in(rows[0], rows[1:])


def unbracketed(text: str) -> str:
    """With each forced link as the words that a reader sees."""
    return _FORCED.sub(lambda found: found[2] or found[1], text)


class _Passage:
    """A paragraph, heading or cell as one string, so that "2d6 **pirates**" is found across its bold."""

    def __init__(self, tokens: Sequence[Token], finders: Sequence[Finder]) -> None:
        self.finders = finders
        self.text = ""
        self.forced: list[Span] = []
        self.stretches: dict[int, tuple[int, int]] = {}  # of `text`, for each token that holds searched words
        in_a_link = False
        for place, token in enumerate(tokens):
            in_a_link = token.type == "link_open" or (in_a_link and token.type != "link_close")
            start = len(self.text)
            if token.type == "text" and not in_a_link:
                self._add_words(token.content)
                self.stretches[place] = start, len(self.text)
            elif token.type in ("softbreak", "hardbreak"):
                self.text += " " if _runs_on(tokens[place + 1 : place + 4]) else "\n"
            else:
                self.text += _BARRIER * len(token.content)
        self.spans = sorted([*self.forced, *spans_in(self._searched(), finders)], key=lambda span: span.start)

    def _add_words(self, words: str) -> None:
        place = 0
        for found in _FORCED.finditer(words):
            self.text += words[place : found.start()]
            start = len(self.text)
            self.text += found[2] or found[1]
            self.forced.append(self._forced_link(start, len(self.text), found[1].strip()))
            place = found.end()
        self.text += words[place:]

    def _forced_link(self, start: int, end: int, name: str) -> Span:
        targets = (finder.called(name) for finder in self.finders if isinstance(finder, Names))
        if target := next(filter(None, targets), None):
            return Span(start, end, "link", target.name, target=target)
        if links := [span for span in spans_in(f"hex {name}", self.finders) if span.kind == "hex"]:
            return replace(links[0], start=start, end=end)
        return Span(start, end, "unwritten", name)

    def _searched(self) -> str:
        text = self.text.replace("\xa0", " ")
        for span in self.forced:
            text = text[: span.start] + _BARRIER * (span.end - span.start) + text[span.end :]
        return text


def _runs_on(rest: Sequence[Token]) -> bool:
    """Whether a line was only wrapped, as text pasted from a book is."""
    return next((token.content[0].islower() for token in rest if token.content), False)


class _Link(NamedTuple):
    start: int
    end: int
    tag: str
    after: str


def _drawn(tokens: Sequence[Token], pen: Pen, met: Counter[str]) -> list[Token]:
    """`met` counts the spans of the text so far, by what they come to."""
    passage = _Passage(tokens, pen.finders)
    text = passage.text
    numbered = []
    for span in passage.spans:
        numbered.append(replace(span, nth=met[span.value]))
        met[span.value] += 1
    links = []
    for spans in taps(text, numbered):
        start, end = spans[0].start, spans[-1].end
        if tag := pen.link(spans, text[start:end]):
            links.append(_Link(start, end, tag, pen.after(spans)))
    drawn = list(tokens)
    for place, (start, end) in passage.stretches.items():
        drawn[place] = Token("html_inline", "", 0, content="".join(_linked(text, start, end, links)))
    return drawn


def _linked(text: str, place: int, end: int, links: Sequence[_Link]) -> Iterator[str]:
    """This stretch of the text as HTML. A link that reaches beyond it is cut to fit."""
    reaching = slice(bisect_right(links, place, key=itemgetter(1)), bisect_left(links, end, key=itemgetter(0)))
    for link in links[reaching]:
        first, last = max(link.start, place), min(link.end, end)
        if first < last:
            yield f"{escape(text[place:first])}{link.tag}{escape(text[first:last])}</a>"
            yield link.after if last == link.end else ""
            place = last
    yield escape(text[place:end])
