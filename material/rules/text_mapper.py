"""Text Mapper's format. Styling and `include` lines are never read: they hold raw SVG, or name other files."""

import html
import re
from collections.abc import Iterator

from campaign.rules.words import printable
from material.rules.files import Source
from material.rules.limits import LONGEST_LINE, MOST_HEXES, at_line, at_most
from material.rules.surveys import Survey, on_the_sheet
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.rules.numbering import EVEN, as_numbered

_POINT = r"(-?[0-9]{2,5})\.(-?[0-9]{2,5})(?:\.([0-9]{2,5}))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?"
_ANY = re.sub(r"\((?!\?)", "(?:", _POINT)
HEX_LINE = re.compile(rf"^[^\S\n]*(?:{_ANY})(?:[^\S\n]|$)", re.M)
_HEX = re.compile(rf"(?:{_POINT})(?:\s+(.*))?")
_PATH = re.compile(rf"((?:{_ANY})(?:-(?:{_ANY}))+)\s+(\S+)(.*)")
_STEP = re.compile(rf"(?:{_POINT})(?:-|$)")
_LABEL = re.compile(r'(?:([\w-]{1,30})=)?(?:"([^"]*)"|[“„]([^“”"]*)[”“"])')
_STYLING = re.compile(r"#|<|(?:include|text|glow|label|license|url|other|option)\b|\S+\s+(?:attributes|path|lib|xml)\b")


def read_text_mapper(source: Source) -> Survey:
    survey, paths = Survey(source), []
    lines = source.text.split("\n")
    if re.search(r"^\s*option\s+swap-even-odd\b", source.text, re.M):
        source.warn("Its even columns stand higher. To keep each hex's neighbours, every column's number gained 1.")
        source.warn("Its own numbers still work if they are written with a dot, as 02.05.")
        source.columns_gain = 1
        survey.numbering = as_numbered(EVEN, Hex(1, 1))
    if len(lines) > MOST_HEXES:
        at_most(len(HEX_LINE.findall(source.text)), MOST_HEXES, "hexes")
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if len(line) > LONGEST_LINE and not _STYLING.match(line):
            raise at_line(number, f"a line is at most {LONGEST_LINE:,} characters.")
        if found := _HEX.fullmatch(line):
            if hex := _hex(source, number, found):
                _describe(survey, number, hex, found[7] or "")
        elif found := _PATH.fullmatch(line):
            paths.append((number, found))
        elif line.startswith("include"):
            source.warn(f"Line {number}: an include is never followed.")
        elif line[:1].isdigit():
            raise at_line(number, f"“{line.split()[0][:30]}” is not a hex number, such as 0412 or 100.042.")
        elif line and not _STYLING.match(line):
            source.warn(f"Line {number} is not a hex or a path, and was left out.")
    for number, found in paths:
        _trace(survey, number, found)
    return survey


def write_text_mapper(chart: Chart) -> Iterator[str]:
    yield from (f"# {line}" for line in chart.credit.splitlines())
    for hex in chart.hexes():
        sites = chart.sites_at(hex)
        words = [str(hex), str(chart.terrain(hex))]
        yield " ".join([*words, *(f"site-{site.kind}" for site in sites), *(_quoted(site.name) for site in sites)])
    yield from (
        f"{_points(river.hexes)} river {_quoted(river.name) if river.name else ''}".strip() for river in chart.rivers
    )
    yield from (f"{_points(road)} road" for road in chart.roads)
    yield from (f'{terrain} attributes fill="{colour}"' for terrain, colour in _FILLS.items())
    for kind in sorted({site.kind for site in chart.sites}):
        yield f"site-{kind} path M 0,-28 l 20,20 -20,20 -20,-20 z"
        yield f'site-{kind} path attributes fill="#211816"'
    yield 'river path attributes fill="none" stroke="#4a86b8" stroke-width="16"'
    yield 'road path attributes fill="none" stroke="#7d5a17" stroke-width="8"'
    yield 'default attributes fill="none" stroke="#8f7b62" stroke-width="3"'


_FILLS = {
    "sea": "#a9c9d6",
    "strait": "#a9c9d6",
    "island": "#cfd8c0",
    "lake": "#bcd8e2",
    "plain": "#efe3bf",
    "hills": "#d9bf8c",
    "mountain": "#a98a68",
    "woods": "#b3c48a",
    "forest": "#7f9c5f",
    "marsh": "#a5b8a0",
    "desert": "#f2d79b",
}


def _quoted(name: str) -> str:
    """Text Mapper copies a label into its SVG as it is."""
    return '"{}"'.format(html.escape(name, quote=False).replace('"', "&quot;"))


def _points(hexes: tuple[Hex, ...]) -> str:
    """Text Mapper reads a path in one notation, and the long one only with its level."""
    if all(0 <= number < 100 for hex in hexes for number in hex):
        return "-".join(map(str, hexes))
    return "-".join(f"{hex.col:03}.{hex.row:03}.00" for hex in hexes)


def _hex(source: Source, number: int, found: re.Match[str]) -> Hex | None:
    if int(found[3] or found[6] or 0):
        source.warn("Only the top level of the map was read.")
        return None
    return on_the_sheet(number, int(found[1] or found[4]) + source.columns_gain, int(found[2] or found[5]))


def _describe(survey: Survey, number: int, hex: Hex, rest: str) -> None:
    if not rest.replace(" ", "").isalpha():
        for key, straight, curly in _LABEL.findall(rest):
            if key in ("", "name"):
                survey.label(hex, printable(html.unescape(straight or curly)))
        rest = re.sub(r"\b\w{1,20}\([^()]*\)|(?:^|\s)#.*", " ", _LABEL.sub(" ", rest))
        if re.search('["“”]', rest):
            raise at_line(number, "a label's quotation mark is never closed.")
    terms = tuple(term for term in rest.lower().replace(",", " ").split() if not term.isdigit())
    survey.terms[hex] = survey.terms.get(hex, ())[:20] + terms[:20]  # a later line draws over an earlier one


def _trace(survey: Survey, number: int, found: re.Match[str]) -> None:
    kind, label = found[2].lower(), _LABEL.search(found[3])
    points = [hex for step in _STEP.finditer(found[1]) if (hex := _hex(survey.source, number, step))]
    river = bool(re.search("river|stream|creek", kind))
    if river or re.search("road|trail|path|track|way", kind):
        survey.path(points, river, printable(html.unescape(label[2] or label[3] or "")) if label else "")
    else:
        survey.source.warn(f"Line {number}: Naus has only rivers and roads, so “{kind[:30]}” was left out.")
