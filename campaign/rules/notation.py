"""Dice as people write them: `2d6+1`, `4d6kh3`, `d6!`, `3d6 x 10`, `d66`, `2-in-6`, `30%`, with a comment after."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import prod
from typing import NoReturn

from campaign.rules.dice import ACTOR, Check, Dice, roll_chance
from campaign.rules.refusal import RefusalError

MOST_DICE = 100
MOST_SIDES = 10_000
MOST_EXPLOSIONS = 20
MOST_TOTALS = 10_000
LONGEST = 200

_NUMBER = r"[0-9]{1,6}(?![0-9])"
_CHANCE = re.compile(rf"\s*({_NUMBER})\s*(?:%|[-–\s]*in[-–\s]*({_NUMBER}))", re.I)
_POOL = re.compile(rf"\s*({_NUMBER})?\s*d\s*(%|{_NUMBER})(\s*!)?(?:\s*k([hl])(?![a-z])(?:\s*({_NUMBER}))?)?", re.I)
_CONSTANT = re.compile(rf"\s*({_NUMBER})")
_SIGN = re.compile(r"\s*([-+−–]|(?:plus|minus)(?![a-z]))", re.I)
_KEEPING = re.compile(
    rf"[\s,]*(keep|take|drop|discard)\s+(?:the\s+)?(?:({_NUMBER})\s+)?(high|best|low|worst)(?:est|er)?\b(?:\s+({_NUMBER}))?",
    re.I,
)
_ADVANTAGE = re.compile(r"[\s,]*(?:(?:with|at|w/)\s*)?(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)\b", re.I)
# As a comment, any of these would leave the dice plain when they were meant to be changed.
_ARITHMETIC = re.compile(
    r"[(\[]?(?:(?:with|at|w/|and|then)\s*)?"
    r"(?:(?:keep|take|drop|discard|ignore)\s+(?:the\s+)?(?:[0-9]|high|best|low|worst|away|off)"
    r"|(?:add|less|sub(?:tract)?)\s+[0-9]|(?:an?\s+)?[-+−–]\s*[0-9]|(?:dis)?adv(?:antage)?\b"
    r"|(?:highest|lowest|plus|minus|times|divided|halved|doubled)\b|(?:best|worst)\s+(?:of\s+)?[0-9]|re-?roll"
    r"|(?:higher|lower|best|worst|half|double|twice|explod\w+(?:\s+(?:dice|sixes|6s|on\b.*))?)[)\]]?$)",
    re.I,
)
_TIMES = re.compile(r"\s*(?:[*×]|(?:x|times)(?=\s*(?:[0-9]|d\s*[0-9%]|$)))", re.I)
# A first word such as `k3` or `d6` is another roller's notation, and must not pass as a comment.
_COMMENT = re.compile(
    r"\s*$|\s*[#:;]\s*(.*)|(?:\s*,\s*|\s+)(?![a-z]{1,2}[<>=]?[0-9%]|[dker]\s[0-9])((?:[^\W\d_]|[\[(\"“']).*)", re.I
)


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int
    explodes: bool = False
    keep: int = 0  # the highest so many, or the lowest if negative; 0 keeps all

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{'!' * self.explodes}{kept}"

    def roll(self, dice: Dice, label: str, who: str) -> int:
        if self.sides == 66:
            pairs = [dice.roll(label, "2d6", who).faces for _ in range(self.count)]
            values = [tens * 10 + units for tens, units in pairs]
        else:
            values = list(dice.roll(label, f"{self.count}d{self.sides}", who).faces)
        live = [place for place, value in enumerate(values) if self.explodes and value == self.sides]
        for _ in range(MOST_EXPLOSIONS):
            if not live:
                break
            extra = dict(zip(live, dice.roll("Exploding", f"{len(live)}d{self.sides}", who).faces, strict=True))
            values = [value + extra.get(place, 0) for place, value in enumerate(values)]
            live = [place for place in live if extra[place] == self.sides]
        return sum(sorted(values, reverse=self.keep > 0)[: abs(self.keep) or None])

    def totals(self) -> set[int]:
        kept = abs(self.keep) or self.count
        if self.explodes:
            raise RefusalError("Exploding dice have no highest number.")
        if self.sides != 66:
            return set(range(kept, kept * self.sides + 1))
        if kept > 1:
            raise RefusalError("A table takes one d66.")
        return {tens * 10 + units for tens in range(1, 7) for units in range(1, 7)}


Term = tuple[int, tuple[Pool | int, ...]]  # a sign, and the factors to multiply


@dataclass(frozen=True)
class Sum:
    text: str
    comment: str
    terms: tuple[Term, ...]

    def roll(self, dice: Dice, label: str = "", who: str = ACTOR) -> Check:
        def value(factor: Pool | int) -> int:
            return factor if isinstance(factor, int) else factor.roll(dice, label or str(factor), who)

        return Check(sum(sign * prod(map(value, factors)) for sign, factors in self.terms))

    def totals(self) -> set[int]:
        """Every number that these dice can show."""
        totals = {0}
        for sign, factors in self.terms:
            products = {sign}
            for factor in factors:
                products = {
                    a * b for a, b in _pairs(products, {factor} if isinstance(factor, int) else factor.totals())
                }
            totals = {a + b for a, b in _pairs(totals, products)}
        return totals


@dataclass(frozen=True)
class Chance:
    text: str
    comment: str
    chances: int
    sides: int

    def roll(self, dice: Dice, label: str = "", who: str = ACTOR) -> Check:
        return roll_chance(dice, label or self.text, self.chances, self.sides, who)


def _pairs(left: set[int], right: set[int]) -> "product[tuple[int, int]]":
    if len(left) * len(right) > MOST_TOTALS:
        raise RefusalError(f"These dice show too many numbers for a table: the limit is {MOST_TOTALS:,}.")
    return product(left, right)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0
        self.dice = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.place):
            self.place = found.end()
        return found

    def refuse(self) -> NoReturn:
        read, rest = self.text[: self.place].strip(), self.text[self.place :].strip()
        if not rest:
            raise RefusalError(f"Dice or a number must follow “{read}”." if read else "Type some dice, such as 2d6+1.")
        where = f"after “{read}”" if read else "at the start"
        raise RefusalError(f"Can't read “{rest[:20]}” {where}. Try 2d6+1, 4d6kh3, d6!, 3d6 x 10, 2-in-6 or 30%.")

    def finish(self) -> tuple[str, str]:
        written = self.text[: self.place].strip()
        if _ARITHMETIC.match(self.text[self.place :].lstrip(", ")):
            self.refuse()
        comment = self.take(_COMMENT) or self.refuse()
        return written, (comment[1] or comment[2] or "").strip()

    def term(self, sign: re.Match[str] | None) -> Term:
        factors = [self.factor()]
        while self.take(_TIMES):
            factors.append(self.factor())
        return -1 if sign and sign[1].lower() not in ("+", "plus") else 1, tuple(factors)

    def factor(self) -> Pool | int:
        found = self.take(_POOL)
        if not found:
            return int((self.take(_CONSTANT) or self.refuse())[1])
        count = int(found[1] or 1)
        sides = 100 if found[2] == "%" else int(found[2])
        count, side, keep = (count, found[4].lower(), int(found[5] or 1)) if found[4] else self.kept(count)
        written = self.text[found.start() : self.place].strip()
        self.dice += count
        if count < 1 or self.dice > MOST_DICE:
            raise RefusalError(f"“{written}”: a roll takes from 1 to {MOST_DICE} dice.")
        if not 2 <= sides <= MOST_SIDES:
            raise RefusalError(f"“{written}”: a die has from 2 to {MOST_SIDES:,} sides.")
        if not 1 <= keep <= count:
            raise RefusalError(f"“{written}”: keep from 1 to {count} of the dice.")
        if found[3] and sides == 66:
            raise RefusalError(f"“{written}”: a d66 cannot explode.")
        return Pool(count, sides, bool(found[3]), {"h": keep, "l": -keep, "": 0}[side])

    def with_advantage(self, first: Term) -> Term:
        """Said after the sum, as in `d20+5 adv`, it is of the lone die that the sum begins with."""
        sign, (pool, *others) = first
        if not (isinstance(pool, Pool) and pool.count == 1 and (advantage := self.take(_ADVANTAGE))):
            return first
        return sign, (replace(pool, count=2, keep=1 if advantage[1] else -1), *others)

    def kept(self, count: int) -> tuple[int, str, int]:
        """Said in words: how many dice to roll, whether the high or the low ones count, and how many of those."""
        if count == 1 and (advantage := self.take(_ADVANTAGE)):
            return 2, "h" if advantage[1] else "l", 1
        words = self.take(_KEEPING)
        if not words:
            return count, "", 1
        number = int(words[2] or words[4] or 1)
        high = words[3].lower() in ("high", "best")
        if words[1].lower() in ("drop", "discard"):
            return count, "l" if high else "h", count - number
        return count, "h" if high else "l", number


@lru_cache(maxsize=256)
def parse(text: str) -> Sum | Chance:
    if len(text) > LONGEST:
        raise RefusalError(f"A roll is at most {LONGEST} characters.")
    reader = _Reader(" ".join(text.split()))
    if found := reader.take(_CHANCE):
        chances, sides = int(found[1]), int(found[2] or 100)
        if not 2 <= sides <= MOST_SIDES or chances > sides:
            raise RefusalError(f"“{found[0].strip()}” is not a chance that a die can give.")
        return Chance(*reader.finish(), chances, sides)
    terms = [reader.term(reader.take(_SIGN))]
    while sign := reader.take(_SIGN):
        terms.append(reader.term(sign))
    terms[0] = reader.with_advantage(terms[0])
    written, comment = reader.finish()
    if not reader.dice:
        raise RefusalError(f"“{written}” has no dice in it.")
    return Sum(written, comment, tuple(terms))
