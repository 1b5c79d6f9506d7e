"""Several gains, as one list. A deed has only the words of its line, so they are counted from those."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from campaign.rules.words import plural, singular, so_many
from characters.rules.money import figure

# Only before a number or an article, since "a cup of black and gold" is one thing.
_BETWEEN = re.compile(r"(?:, | and )(?=[0-9¼-¾⅛-⅞]|an? )")
_COUNTED = re.compile(r"(?:an?|(?=[^ ])(?P<whole>[0-9][0-9,]*)?(?P<part>[¼-¾⅛-⅞])?) (?P<noun>.+)")
_HERDS = {"cow": "cattle"}


def added_up(gains: Iterable[str]) -> list[str]:
    """20 gold and 10 gold are 30 gold, and a tripod and a tripod are 2 tripods."""
    alike = defaultdict[str, list[str]](list)
    for thing in (thing for gain in gains for thing in _BETWEEN.split(gain)):
        found = _COUNTED.fullmatch(thing)
        alike[singular(_noun(found)) if found else f"={thing}"].append(thing)
    return [_together(things) for things in alike.values()]


def _together(things: list[str]) -> str:
    counted = [found for thing in things if (found := _COUNTED.fullmatch(thing))]
    if len(things) == 1 or not counted:
        return so_many(things[0], len(things))
    total = sum(map(_number, counted), Fraction())
    most = max(counted, key=_number)
    noun = _noun(most) if most["whole"] or most["part"] else plural(most["noun"])
    return f"{figure(total.numerator, total.denominator)} {noun}"


def _noun(found: re.Match[str]) -> str:
    return _HERDS.get(found["noun"], found["noun"])


def _number(found: re.Match[str]) -> Fraction:
    whole = int((found["whole"] or "0").replace(",", ""))
    part = Fraction(unicodedata.numeric(found["part"] or "0"))
    return whole + part or Fraction(1)
