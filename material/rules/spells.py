"""Spells as a book prints them: a name, and then lines that begin "One use:", "1/day:", "Effects:" and so on."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded
from characters.rules.spells import DAILY, ONCE, PERMANENT
from material.rules.files import Source
from material.rules.limits import MOST_LINES, at_line, at_most

MOST_SPELLS = 1000
MOST_MEANS = 20  # of one spell
LONGEST_NAME = 60
LONGEST_TEXT = 4000
EFFECTS, DURATION = "effects", "duration"
# In the order in which a spell has them.
LABELS = {
    ONCE: r"(?:one|single|1)[- ]?use|once",
    DAILY: r"(?:1|one|once) ?(?:/|a|per) ?day|daily",
    PERMANENT: r"permanent",
    EFFECTS: r"effects?",
    DURATION: r"duration|lasts",
}
_LABEL = re.compile("|".join(f"(?P<{key}>{words}) ?:" for key, words in LABELS.items()), re.IGNORECASE)
_RUN_ON = re.compile(rf"(?<=[.!?)]) (?=(?:{'|'.join(LABELS.values())}) ?:)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-+•>] ?|[0-9]{1,3}[.)] )+")


@dataclass
class SpellText:
    name: str
    line: int
    parts: list[tuple[str, str]] = field(default_factory=list)  # each label's key, and its words
    labelled: bool = False

    @property
    def means(self) -> list[tuple[str, str]]:
        return [(key, words) for key, words in self.parts if key not in (EFFECTS, DURATION) and words]

    @property
    def uses(self) -> list[str]:
        return [use for use in LABELS if use in dict(self.means)]

    def words_for(self, label: str) -> str:
        return "\n".join(words for key, words in self.parts if key == label and words)

    @property
    def lasts(self) -> str:
        return " ".join(self.words_for(DURATION).split()).rstrip(".")


@dataclass(frozen=True)
class _Line:
    number: int
    text: str  # without its markup
    heading: bool
    bullet: bool
    after_a_gap: bool

    @property
    def label(self) -> str:
        found = _LABEL.match(self.text)
        return str(found.lastgroup) if found else ""


def read_spells(source: Source, known: Collection[str] = ()) -> list[SpellText]:
    """`known` are the names of spells, which are taken for names wherever they stand alone on a line."""
    if source.workbook:
        raise RefusalError("That is a workbook or a Word file. Copy the spells out of it, and paste them.")
    at_most(source.text.count("\n"), MOST_LINES, "lines")
    lines, names = list(_lines(source.text)), {folded(name) for name in known}
    found: list[SpellText] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.label:
            if not found:
                raise at_line(line.number, "this belongs to no spell. Put the spell's name on a line above it.")
            found[-1].labelled = True
            found[-1].parts.append((line.label, _LABEL.sub("", line.text, 1).strip()))
        elif _is_a_name(line, following, found[-1] if found else None, names):
            found.append(SpellText(line.text.rstrip(":"), line.number))
        elif found:
            _carry_on(found[-1], line)
    # A title or a chapter's heading has no labelled line under it.
    spells = [each for each in found if folded(each.name) in names or each.labelled]
    if not spells:
        raise RefusalError("There is no spell in it. Each is a name, and then lines such as “One use:” and “Effects:”.")
    at_most(len(spells), MOST_SPELLS, "spells")
    return _checked(spells)


def _lines(text: str) -> Iterator[_Line]:
    gap = True
    for number, written in enumerate(text.split("\n"), 1):
        plain = " ".join(re.sub(r"^\s*\* ", "- ", written).replace("*", "").replace("__", "").split())
        if not re.search(r"[^\W\d_]", plain):  # blank, a rule or a page's number
            gap = True
            continue
        heading, bullet = plain.startswith("#"), bool(_BULLET.match(plain))
        for piece in _RUN_ON.split(_BULLET.sub("", plain.strip("# "))):
            yield _Line(number, piece, heading, bullet, gap)
            gap = False


def _is_a_name(line: _Line, following: _Line | None, current: SpellText | None, names: Collection[str]) -> bool:
    text = line.text.rstrip(":")
    if line.heading:
        return True
    if len(text) > LONGEST_NAME or not (text[:1].isalpha() and not text[:1].islower()) or text[-1:] in ".,;!?":
        return False
    if current and current.parts and not current.parts[-1][1]:  # a label is waiting for its words
        return False
    if folded(text) in names:
        return True
    if not (following and following.label):
        return False
    # Otherwise it may be the last line of a paragraph that has wrapped.
    order = list(LABELS)
    goes_back = not (current and current.labelled) or order.index(following.label) <= order.index(current.parts[-1][0])
    return line.after_a_gap or goes_back


def _carry_on(spell: SpellText, line: _Line) -> None:
    if not spell.parts:
        spell.parts.append((EFFECTS, line.text))
        return
    label, words = spell.parts[-1]
    if label == DURATION and words and line.after_a_gap:
        spell.parts.append((EFFECTS, line.text))
        return
    joint = "\n" if line.after_a_gap or line.bullet else " "
    spell.parts[-1] = label, f"{words}{joint}{line.text}".strip()
    if len(words) > LONGEST_TEXT:
        raise at_line(line.number, f"a part of “{spell.name[:40]}” is over {LONGEST_TEXT:,} characters.")


def _checked(spells: list[SpellText]) -> list[SpellText]:
    first: dict[str, int] = {}
    for spell in spells:
        if len(spell.name) > LONGEST_NAME:
            raise at_line(spell.line, f"a spell's name is at most {LONGEST_NAME} characters.")
        if (earlier := first.setdefault(folded(spell.name), spell.line)) != spell.line:
            raise at_line(spell.line, f"“{spell.name}” is on line {earlier} too.")
        if len(spell.means) > MOST_MEANS:
            raise at_line(spell.line, f"“{spell.name}” has more than {MOST_MEANS} means.")
        if max(len(words) for words in (spell.words_for(EFFECTS), *(words for _, words in spell.parts))) > LONGEST_TEXT:
            raise at_line(spell.line, f"a part of “{spell.name}” is over {LONGEST_TEXT:,} characters.")
    return spells
