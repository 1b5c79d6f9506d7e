"""Lots of goods as people list them, and what a smith can make."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from characters.rules.money import COUNTING, COW, TALENTS, Coinage, Wealth, read_amount

MOST_PARTS = 30
INGOT = 120  # parts to an ingot: every yield divides it

# What one ingot makes, and how many. The rulebook's yields; its "shields" are aspides, and "spearpoints" spears.
_BRONZE = {"Bronze breastplate": 1, "Bronze helmet": 2, "Aspis": 4, "Bronze greave": 4, "Bronze brace": 4}
_BRONZE |= {"Spear": 10, "Handaxe": 8, "Labrys": 4, "Sword": 6}
YIELDS = {
    **{name: ("Ingot of bronze", Fraction(count)) for name, count in _BRONZE.items()},
    "Bronze statue": ("Ingot of bronze", Fraction(1, 8)),
    "Obsidian blade": ("Ingot of obsidian", Fraction(12)),
}


def metal_for(name: str, count: int) -> int:
    """In parts of an ingot."""
    return int(count * INGOT / YIELDS[name][1])


@dataclass(frozen=True)
class Ware:
    name: str
    quantity: int = 1
    each: int | None = None  # an agreed worth, in place of the list price


@dataclass(frozen=True)
class Lot:
    wealth: Wealth = Wealth()  # noqa: RUF009
    wares: tuple[Ware, ...] = ()


def read_count(text: str) -> tuple[str, int]:
    """`2 swords`, `swords x2`, `two swords` or `a sword`, as the name and how many."""
    before = rf"(?:([0-9]{{1,5}})\s*[x×]?\s+|({'|'.join(COUNTING)})\s+(?!handed)|an?\s+)?"
    found = re.fullmatch(rf"{before}(.+?)(?:\s*[x×]\s?([0-9]{{1,5}}))?", text, re.I | re.S)
    if not found:
        return text, 1
    if found[2]:
        return found[3], COUNTING.index(folded(found[2])) + 1
    return found[3], int(found[1] or found[4] or 1)


def read_lot(text: str, coinage: Coinage = TALENTS, is_listed: Callable[[str], object] = lambda name: False) -> Lot:
    """`3 cattle, 1/2 gold, 2 swords, an ivory comb at 5 silver`. A listed name may have "and" or a comma in it."""
    parts = _parts(text, is_listed)
    if len(parts) > MOST_PARTS:
        raise RefusalError(f"List at most {MOST_PARTS} things.")
    wealth, wares = coinage.wealth(), []
    for part in parts:
        thing, worth = _thing_and_worth(part)
        if not worth and re.search(rf"(?<![a-z])({'|'.join(coinage.units)}|talents?)\.?$", thing, re.I):
            wealth += _wealth(thing, coinage)
            continue
        name, quantity = read_count(thing)
        if not (quantity and re.match(r"[^\W\d_]", name) and len(name) <= 80):
            raise RefusalError(
                f"Can't read “{part[:40]}”. Write it as 2 swords, or a cup at {coinage.words(5 * coinage.unit)}."
            )
        wares.append(Ware(name, quantity, read_amount(worth, coinage=coinage) if worth else None))
    return Lot(wealth, tuple(wares))


def _parts(text: str, is_listed: Callable[[str], object]) -> list[str]:
    first, *rest = re.split(r"([;\n]|,(?![0-9])|\s+and\s+)", text)
    parts = [first.strip()]
    for between, piece in zip(rest[::2], rest[1::2], strict=True):
        joined = f"{parts[-1]}{between}{piece}".strip()
        could_be_one = parts[-1] and piece.strip() and between not in (";", "\n")
        if could_be_one and is_listed(read_count(_thing_and_worth(joined)[0])[0]):
            parts[-1] = joined
        else:
            parts.append(piece.strip())
    return [part for part in parts if part]


def _thing_and_worth(part: str) -> tuple[str, str]:
    thing, *worth = re.split(r"\s+(?:at|worth|@)\s+", part, maxsplit=1)
    return thing, "".join(worth)


def _wealth(text: str, coinage: Coinage) -> Wealth:
    amount, piles = read_amount(text, coinage=coinage), coinage.piles_named(text)
    if len(piles) != 1:
        raise RefusalError(f"“{text}”: of {listed((pile.label.lower() for pile in coinage.piles.values()), 'or of')}?")
    key = piles.pop()
    if coinage.piles[key].whole and amount % coinage.piles[key].unit:
        raise RefusalError(f"“{text}”: {coinage.piles[key].label.lower()} come whole.")
    return coinage.wealth(**{key: amount // COW if key == "cattle" else amount})
