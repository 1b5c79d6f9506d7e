"""Wealth is counted in a game's smallest piece. `Coinage` says what that is, and reads and writes amounts."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed

# Aegean money, in eighths of a silver talent. One cow is one gold talent is four of silver.
SILVER = 8
GOLD = COW = 32
MOST = 1_000_000 * GOLD

_GLYPHS = {Fraction(n, 8): glyph for n, glyph in enumerate("⅛¼⅜½⅝¾⅞", 1)}
COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: Fraction(number) for number, word in enumerate(COUNTING, 1)}
_NUMBERS |= {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "eighth": Fraction(1, 8), "": Fraction(1)}
_FILLER = ("talent", "talents", "of", "head", "a", "an")


class Pile(NamedTuple):
    """One of the three ways that a holder can keep wealth."""

    label: str
    unit: int  # what a bare number in its box means
    words: Callable[[int], str]
    whole: bool = False  # it comes only in whole units


@dataclass(frozen=True, eq=False)
class Coinage:
    piles: Mapping[str, Pile]  # of "cattle", "gold" and "silver"
    units: Mapping[str, tuple[int, str]]  # each word for an amount: its size, and its pile
    least: str  # the smallest piece
    examples: str
    great_unit: int  # for ransoms and ships
    great_label: str
    great: Callable[[int], str]
    most: int = MOST

    @property
    def unit(self) -> int:
        return self.piles["silver"].unit

    @property
    def label(self) -> str:
        return self.piles["silver"].label

    @property
    def example(self) -> str:
        return self.words(12 * self.unit)

    def words(self, amount: int) -> str:
        return self.piles["silver"].words(amount)

    def price(self, amount: int) -> str:
        return self.words(amount) if amount else "free"

    def dear(self, amount: int) -> str:
        """The price of something like a ship."""
        return in_talents(amount) if self is TALENTS else self.words(amount)

    def wealth(self, cattle: int = 0, gold: int = 0, silver: int = 0) -> "Wealth":
        return Wealth(cattle, gold, silver, self)

    def piles_named(self, text: str) -> set[str]:
        return {self.units[word][1] for word in re.findall("[a-z]+", text.casefold()) if word in self.units}

    def lightest(self, amount: int) -> "Wealth":
        """In gold as far as it will go."""
        gold = amount - amount % self.piles["gold"].unit if "gold" in self.piles else 0
        return self.wealth(0, gold, amount - gold)

    def tender(self, has: "Wealth", price: int) -> "Wealth":
        """Silver first, then gold, then cattle. Change from a whole coin or a cow comes in silver."""
        cattle = -(-max(price - has.silver - has.gold, 0) // COW) * ("cattle" in self.piles)
        metal = price - cattle * COW
        gold = max(metal - has.silver, 0)
        if "gold" in self.piles and self.piles["gold"].whole:
            gold += -gold % self.piles["gold"].unit
        return self.wealth(cattle, gold, metal - gold)


@dataclass(frozen=True)
class Wealth:
    """Held apart, because cattle get eaten and gold gets worn. Gold and silver are both in the smallest piece."""

    cattle: int = 0
    gold: int = 0
    silver: int = 0
    coinage: Coinage = field(default_factory=lambda: TALENTS, compare=False, repr=False)

    @property
    def value(self) -> int:
        return self.cattle * COW + self.gold + self.silver

    @property
    def amounts(self) -> dict[str, int]:
        return {"cattle": self.cattle, "gold": self.gold, "silver": self.silver}

    def __bool__(self) -> bool:
        return bool(self.cattle or self.gold or self.silver)

    def __neg__(self) -> "Wealth":
        return Wealth(-self.cattle, -self.gold, -self.silver, self.coinage)

    def __add__(self, other: "Wealth") -> "Wealth":
        return Wealth(self.cattle + other.cattle, self.gold + other.gold, self.silver + other.silver, self.coinage)

    def changes(self) -> list[str]:
        return [part if part.startswith("−") else f"+{part}" for part in self.parts()]

    def parts(self) -> list[str]:
        return [pile.words(self.amounts[key]) for key, pile in self.coinage.piles.items() if self.amounts[key]]

    def figures(self) -> list[tuple[str, str]]:
        piles = self.coinage.piles.items()
        return [(pile.label, figure(self.amounts[key], 1 if key == "cattle" else pile.unit)) for key, pile in piles]

    def __str__(self) -> str:
        return listed(self.parts()) or "nothing"


def figure(amount: int, unit: int) -> str:
    """`1⅛`"""
    whole, part = divmod(abs(Fraction(amount, unit)), 1)
    fraction = _GLYPHS.get(part) or (f" {part}" if part else "")
    return "−" * (amount < 0) + (f"{whole or ''}{fraction}".strip() or "0")


def silver(amount: int) -> str:
    return f"{figure(amount, SILVER)} silver"


def gold(amount: int) -> str:
    return f"{figure(amount, GOLD)} gold"


def cattle(head: int) -> str:
    return f"{figure(head, 1)} {'cow' if abs(head) == 1 else 'cattle'}"


def in_talents(amount: int) -> str:
    return gold(amount) if amount >= GOLD and not amount % GOLD else silver(amount)


def price(amount: int) -> str:
    return TALENTS.price(amount)


def in_cattle(amount: int) -> str:
    head, rest = divmod(amount, COW)
    return str(Wealth(head, 0, rest))


TALENTS: Coinage = Coinage(
    piles={
        "cattle": Pile("Cattle", COW, cattle, True),
        "gold": Pile("Gold", GOLD, gold),
        "silver": Pile("Silver", SILVER, silver),
    },
    units={
        "silver": (SILVER, "silver"),
        "gold": (GOLD, "gold"),
        **dict.fromkeys(("cattle", "cow", "cows"), (COW, "cattle")),
    },
    least="eighths of a silver talent",
    examples="2, 1/4, 1 ⅛, 3 cattle or 2 gold",
    great_unit=COW,
    great_label="cattle",
    great=in_cattle,
)


def read_amount(text: str, unit: int | None = None, coinage: Coinage = TALENTS) -> int:
    """`1/4`, `1 ⅛`, `0,25`, `one gold talent`, `3 cattle and 2 silver` or `Free`. A bare number is so many `unit`."""
    if len(text) > 80:
        raise RefusalError("An amount is at most 80 characters.")
    spaced = re.sub("[¼-¾⅐-⅞]", lambda glyph: f" {glyph[0]}", text)
    plain = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").casefold().strip().rstrip(".")
    if plain in ("free", "nothing", "none"):
        return 0
    parts = re.split(r"(?<=[a-z])\s*(?:,\s*and\b|,|\+)\s*|\s+and\s+|(?<=[a-z])\s+(?=[0-9])", plain)
    if len(parts) > 1 and not all(map(coinage.piles_named, parts)):
        raise RefusalError(f"Can't read “{text}”. Give each part its unit. Try {coinage.examples}.")
    total = sum(_read_part(part, unit or coinage.unit, text, coinage) for part in parts)
    if total.denominator != 1:
        raise RefusalError(f"“{text}” is not a whole number of {coinage.least}, the smallest piece.")
    if total > coinage.most:
        raise RefusalError(f"An amount is at most {coinage.most // coinage.great_unit:,} {coinage.great_label}.")
    return int(total)


def _read_part(part: str, unit: int, text: str, coinage: Coinage) -> Fraction:
    words = [
        each
        for each in re.sub(r"(?<=[0-9])(?=[a-z])", " ", part).split()
        if each in coinage.units or each not in _FILLER
    ]
    if words and words[-1] in coinage.units:
        unit = coinage.units[words.pop()][0]
    number = re.sub(r"\s*/\s*", "/", " ".join(words))
    if number in _NUMBERS and (number or re.match(r"an?\s", part)):
        return _NUMBERS[number] * unit
    # Where eighths are everyday sums, 1,125 may be one. Where thousands are, so may 1.000.
    doubtful = r"[1-9][0-9]{0,2},(125|250|375|500|625|750|875)" if coinage is TALENTS else r"[1-9][0-9]{0,2}\.[0-9]{3}"
    if re.fullmatch(doubtful, number):
        raise RefusalError(f"“{text}” could be thousands or a fraction. Write it with no separator, or as a fraction.")
    if re.fullmatch(r"[1-9][0-9]{0,2}([, ][0-9]{3})+", number):
        number = re.sub("[, ]", "", number)
    if re.fullmatch(r"[0-9]*[.,]?[0-9]+", number):
        return Fraction(number.replace(",", ".")) * unit
    if found := re.fullmatch(r"(?:([0-9]+)[ -])?([0-9]+)/([1-9][0-9]*)", number):
        return (int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))) * unit
    if number.startswith(("-", "−")):
        raise RefusalError("An amount cannot be negative.")
    raise RefusalError(f"Can't read “{text}” as an amount. Try {coinage.examples}.")
