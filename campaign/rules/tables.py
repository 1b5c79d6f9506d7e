"""Roll tables: looking a number up, finding gaps and overlaps, and reading the shipped ones."""

import re
import tomllib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from itertools import count, groupby

from campaign.rules import notation
from campaign.rules.dice import ACTOR, Dice
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, is_plural, listed, singular

# Limits, so that a table which names itself still ends.
DEEPEST = 4
MOST_INSIDE = 4  # bare dice in one row, whose later ones are more likely to be its damage than its numbers
MOST_CALLS = 60  # brackets in one whole result
LONGEST_RESULT = 2000
ON_DEMAND = "stock-"  # begins the key of a table that a campaign copies only once it needs it
BLANK = "[]"  # a row that adds nothing to the one that calls it
_ONE_OF_MANY = re.compile(r"(?<![\w.,/-])1 ([a-z]+(?: [a-z]+)?)\b")
_ENDS_A_NOUN = {"of", "in", "to", "or", "and", "on", "for", "more", "is", "was", "has", "as"}
_INSIDE = re.compile(r"\[([^\[\]]+)\]|\b([0-9]*d[0-9]+(?:[-+x×*][0-9]+)*)\b", re.I)


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    result: str
    traits: Mapping[str, int] = field(default_factory=dict)  # what the rules make of it: `royal`, `astern 2`
    origin: str = ""


@dataclass(frozen=True)
class Table:
    name: str
    dice: str
    rows: tuple[Row, ...]

    def row_for(self, total: int) -> Row:
        """A modified total past either end takes that end's row."""
        total = min(max(total, self.rows[0].low), self.rows[-1].high)
        for row in self.rows:
            if row.low <= total <= row.high:
                return row
        raise RefusalError(f"The table “{self.name}” has no row for {total}.")

    def roll(self, dice: Dice, who: str = ACTOR) -> Row:
        return self.row_for(notation.parse(self.dice).roll(dice, self.name, who).total)


@dataclass(frozen=True)
class ShippedTable:
    table: Table
    traits: Mapping[str, str]  # each word that the rules read on this table's rows, and its meaning


def _in_the_singular(found: re.Match[str]) -> str:
    """ "1d3 fishing boats" that came to 1 is "1 fishing boat"."""
    words = found[1].split(" ")
    for place, word in enumerate(words):
        if word in _ENDS_A_NOUN:
            break
        if is_plural(word):
            return " ".join(["1", *words[:place], singular(word), *words[place + 1 :]])
    return found[0]


def expand(dice: Dice, text: str, find: Callable[[str], Table | None], who: str = ACTOR, depth: int = 0) -> str:
    """Roll the dice written in a result, the tables that it names in [brackets], and a choice of [one|another]."""
    whole = _Expansion(dice, find, who, len(text)).of(text, depth)
    if whole != text:
        whole = _ONE_OF_MANY.sub(_in_the_singular, whole)
    return (" ".join(whole.replace(BLANK, "").split()) or "Nothing") if BLANK in whole else whole


@dataclass
class _Expansion:
    """One result as it grows. Once it is too long, or has called too often, the rest stay as they are written."""

    dice: Dice
    find: Callable[[str], Table | None]
    who: str
    length: int
    calls: int = 0

    def of(self, text: str, depth: int) -> str:
        bare = count()

        def rolled(found: re.Match[str]) -> str:
            if found[2]:
                return self._total(found[2]) if next(bare) < MOST_INSIDE else found[0]
            self.calls += 1
            is_spent = self.calls > MOST_CALLS or self.length > 2 * LONGEST_RESULT
            return found[0] if is_spent else self._called(found[1], depth)

        return _INSIDE.sub(rolled, text)

    def _total(self, written: str) -> str:
        with suppress(RefusalError):  # words that only look like dice stay words
            return str(notation.parse(written).roll(self.dice, who=self.who).total)
        return written

    def _called(self, name: str, depth: int) -> str:
        if _is_dice(name) and (total := self._total(name)) != name:
            return total
        if 1 < len(choices := name.split("|")) < 66:
            return choices[self.dice.roll("Which", f"1d{len(choices)}", self.who).total - 1]
        table = self.find(name) if depth < DEEPEST else None
        if not table:
            return f"[{name}]"
        result = table.roll(self.dice, self.who).result
        self.length += len(result)
        return self.of(result, depth + 1)


def tables_named(text: str) -> list[str]:
    return [found[1] for found in _INSIDE.finditer(text) if found[1] and not (_is_dice(found[1]) or "|" in found[1])]


def can_be_called(name: str) -> bool:
    """Whether a row could name this table in [brackets]."""
    return tables_named(f"[{name}]") == [name]


def with_new_names(text: str, names: Mapping[str, str]) -> str:
    """A result that calls each table by its new name. `names` has the old ones, folded, as its keys."""

    def called(found: re.Match[str]) -> str:
        if not tables_named(found[0]) or folded(found[1]) not in names:
            return found[0]
        name = names[folded(found[1])]
        if not can_be_called(name):
            raise RefusalError(f"Rows call “{found[1]}”, so its name cannot be dice, or have [, ] or | in it.")
        return f"[{name}]"

    renamed = _INSIDE.sub(called, text)
    if len(renamed) > max(LONGEST_RESULT, len(text)):
        raise RefusalError(f"With that name, a row that calls the table would pass {LONGEST_RESULT:,} characters.")
    return renamed


def _is_dice(text: str) -> str:
    return text if re.fullmatch("[0-9]*d[0-9]+(?:[-+x×*][0-9]+)*", text, re.I) else ""


def read_traits(text: str, known: Collection[str] | None = None) -> dict[str, int]:
    """`storm, astern +3` gives `{"storm": 1, "astern": 3}`."""
    traits = {}
    for found in re.finditer(r"([a-z]+)\s*[=:]?\s*([-+]?[0-9]{1,2}(?![0-9]))?|([^\s,;]+)", text.lower()):
        if found[3] or (known is not None and found[1] not in known):
            takes = f"This table knows {listed(sorted(known))}." if known else "This table takes no traits."
            raise RefusalError(f"“{found[3] or found[1]}” means nothing here. {takes}")
        traits[found[1]] = int(found[2] or 1)
    return traits


def write_traits(traits: Mapping[str, int]) -> str:
    return ", ".join(word if value == 1 else f"{word} {value}" for word, value in traits.items())


def table_totals(dice: str) -> set[int]:
    parsed = notation.parse(dice)
    if not isinstance(parsed, notation.Sum) or parsed.comment:
        raise RefusalError("A table needs plain dice, such as 2d6, d12 or d66.")
    return parsed.totals()


def faults(dice: str, ranges: Collection[tuple[int, int]]) -> list[str]:
    """Why these rows do not give exactly one result for each number on the dice."""
    return faults_among(table_totals(dice), dice, ranges)


def faults_among(totals: set[int], dice: str, ranges: Collection[tuple[int, int]]) -> list[str]:
    lows, highs = sorted(low for low, _ in ranges), sorted(high for _, high in ranges)
    covered = +Counter({total: bisect_right(lows, total) - bisect_left(highs, total) for total in totals})
    beyond = {end for ends in ranges for end in ends if end not in totals}
    return [
        message.format(_runs(numbers))
        for message, numbers in (
            ("There is no row for {}.", totals - covered.keys()),
            ("There is more than one row for {}.", {total for total, rows in covered.items() if rows > 1}),
            (f"{dice} cannot show {{}}.", beyond),
        )
        if numbers
    ]


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _runs(numbers: Iterable[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])]
    return listed([span(run[0], run[-1]) for run in runs[:12]] + ["more"] * (len(runs) > 12), "or")


def read_data(app: str, rules: str, name: str) -> str:
    """Empty if that game has no such file."""
    path = files(app) / "data" / rules / name
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def shipped_tables(app: str, rules: str) -> dict[str, ShippedTable]:
    """An app's `tables*.toml`: those common to all games, then this one's. A row is `[low, high, result, traits]`."""
    folders = (folder for name in ("common", rules) if (folder := files(app) / "data" / name).is_dir())
    paths = (path for folder in folders for path in sorted(folder.iterdir(), key=str) if path.name.startswith("tables"))
    shipped, shared = dict[str, ShippedTable](), dict[str, dict[str, str]]()
    for path in paths:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        shared |= tables.pop("traits", {})  # sets of traits, which a table may take by name
        for key in tables.pop("omit", ()):
            del shipped[key]
        # A common table may be one game's own, and lent to another.
        for key, origin in tables.pop("origins", {}).items():
            rows = tuple(replace(row, origin=origin) for row in shipped[key].table.rows)
            shipped[key] = replace(shipped[key], table=replace(shipped[key].table, rows=rows))
        for key, table in tables.items():
            known = table.get("traits", {})
            known = shared[known] if isinstance(known, str) else known
            rows = tuple(
                Row(low, high, result, read_traits("".join(traits), known), table["origin"])
                for low, high, result, *traits in table["rows"]
            )
            shipped[key] = ShippedTable(Table(table["name"], table["dice"], rows), known)
    return shipped
