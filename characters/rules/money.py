"""Wealth, counted in whole eighths of a silver talent. One cow is one gold talent is four of silver."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed

SILVER = 8
GOLD = COW = 32
MOST = 1_000_000 * GOLD

_GLYPHS = {Fraction(n, 8): glyph for n, glyph in enumerate("⅛¼⅜½⅝¾⅞", 1)}
_UNITS = {"silver": SILVER, "gold": GOLD, "cattle": COW, "cow": COW, "cows": COW}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: Fraction(number) for number, word in enumerate(_COUNTING, 1)}
_NUMBERS |= {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "eighth": Fraction(1, 8), "": Fraction(1)}
_FILLER = re.compile(r"\b(?:talents?|of|head|an?)\b")


@dataclass(frozen=True)
class Wealth:
    """Held apart, because cattle get eaten and gold gets worn. Gold and silver are both in eighths of silver."""

    cattle: int = 0
    gold: int = 0
    silver: int = 0

    @property
    def value(self) -> int:
        return self.cattle * COW + self.gold + self.silver

    def __bool__(self) -> bool:
        return bool(self.cattle or self.gold or self.silver)

    def __neg__(self) -> "Wealth":
        return Wealth(-self.cattle, -self.gold, -self.silver)

    def __add__(self, other: "Wealth") -> "Wealth":
        return Wealth(self.cattle + other.cattle, self.gold + other.gold, self.silver + other.silver)

    def changes(self) -> list[str]:
        return [part if part.startswith("−") else f"+{part}" for part in self.parts()]

    def parts(self) -> list[str]:
        held = (self.cattle, cattle(self.cattle)), (self.gold, gold(self.gold)), (self.silver, silver(self.silver))
        return [words for amount, words in held if amount]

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
    return silver(amount) if amount else "free"


def in_cattle(amount: int) -> str:
    head, rest = divmod(amount, COW)
    return str(Wealth(head, 0, rest))


def units_named(text: str) -> set[str]:
    return {unit for unit in _UNITS if unit in text.casefold()}


def read_amount(text: str, unit: int = SILVER) -> int:
    """`1/4`, `1 ⅛`, `0,25`, `one gold talent`, `3 cattle and 2 silver` or `Free`. A bare number is so many `unit`."""
    if len(text) > 80:
        raise RefusalError("An amount is at most 80 characters.")
    spaced = re.sub("[¼-¾⅐-⅞]", lambda glyph: f" {glyph[0]}", text)
    plain = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").casefold().strip().rstrip(".")
    if plain in ("free", "nothing", "none"):
        return 0
    parts = re.split(r"(?<=[a-z])\s*(?:,\s*and\b|,|\+)\s*|\s+and\s+", plain)
    if len(parts) > 1 and not all(map(units_named, parts)):
        raise RefusalError(f"Can't read “{text}”. Give each part its unit, as in 3 cattle and 2 silver.")
    total = sum(_read_part(part, unit, text) for part in parts)
    if total.denominator != 1:
        raise RefusalError(f"“{text}” is not a whole number of eighths of a silver talent, the smallest piece.")
    if total > MOST:
        raise RefusalError(f"An amount is at most {MOST // GOLD:,} gold.")
    return int(total)


def _read_part(part: str, unit: int, text: str) -> Fraction:
    words = _FILLER.sub(" ", re.sub(r"(?<=[0-9])(?=[a-z])", " ", part)).split()
    if words and words[-1] in _UNITS:
        unit = _UNITS[words.pop()]
    number = re.sub(r"\s*/\s*", "/", " ".join(words))
    if number in _NUMBERS and (number or re.match(r"an?\s", part)):
        return _NUMBERS[number] * unit
    if re.fullmatch(r"[1-9][0-9]{0,2}[,.](125|250|375|500|625|750|875)", number) and "," in number:
        raise RefusalError(f"“{text}” could be thousands or a fraction. Leave out the comma, or use a point.")
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", number):
        number = number.replace(",", "")
    if re.fullmatch(r"[0-9]*[.,]?[0-9]+", number):
        return Fraction(number.replace(",", ".")) * unit
    if found := re.fullmatch(r"(?:([0-9]+)[ -])?([0-9]+)/([1-9][0-9]*)", number):
        return (int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))) * unit
    if number.startswith(("-", "−")):
        raise RefusalError("An amount cannot be negative.")
    raise RefusalError(f"Can't read “{text}” as an amount. Try 2, 1/4, 1 ⅛, 3 cattle or 2 gold.")
