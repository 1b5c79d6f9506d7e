"""Finding saves, tests, wealth and goods in prose, in one game's terms."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Finder, Span, word_after, word_before
from campaign.rules.words import folded
from characters.rules.counting import COUNT, START, Listed, counts_something, ends_a_noun, plain_count
from characters.rules.money import Coinage, read_amount
from characters.rules.rulesets import HeroRules
from characters.rules.saves import MOST_TEST_DICE

_SAVE = r"(?:saves?|saving throws?)"
_TEST = r"(?:tests?|checks?)"
_SHORT = {"dodge": "dodging", "str": "strength", "agi": "agility", "con": "constitution"}
_FRACTION = r"(?:[0-9]{1,4} ?)?[¼½¾⅛⅜⅝⅞]|(?:[0-9]{1,4} )?[0-9]/[248]|[0-9]{1,4}\.[0-9]{1,3}"
_METALS = ("gold", "silver")
# Told from a plural, as in "3 gold cups", only by being listed.
_WHAT_MONEY_DOES = {"lies", "sits", "rests", "waits", "awaits", "remains", "belongs", "glitters", "gleams", "buys"}
_SCENERY = {"on", "by", "at", "under", "behind", "beside", "near", "against", "into", "over"}  # "stands on a rock"
_PLAIN = {"bronze", "iron", "wooden", "old", "rusty", "plain", "good", "fine", "spare"}
_VALUABLE = re.compile(rf"{START}({COUNT}) ((?:[^\W\d_][\w'’-]* ){{0,3}}[^\W\d_][\w'’-]*),? \(?worth $", re.I)


def finders(rules: HeroRules, goods: Mapping[str, str]) -> list[Finder]:
    """`goods` gives, for each name that a thing on the price list goes by, its present one."""
    return [_saves(rules.saves), _tests(rules.tested), _wealth(rules.coinage), _goods(goods)]


def _any_of(names: Iterable[str]) -> str:
    names = list(names)
    return "|".join([*names, *(short for short, name in _SHORT.items() if name in names)]) or "(?!)"


def _in_full(written: str) -> str:
    return _SHORT.get(written.casefold(), written.casefold())


def _saves(saves: Iterable[str]) -> Finder:
    named = _any_of(saves)
    pattern = re.compile(
        rf"\b(?:{_SAVE},? (?:(?:vs?\.?|versus|against|with) )?({named})|(?!(?-i:will))({named}) {_SAVE})\b"
        r"(?:,? (?:at |with (?:an? )?)?([-+−–]1?[0-9])\b| \(([-+−–]1?[0-9])\))?",
        re.I,
    )

    def find(text: str) -> Iterator[Span]:
        for found in pattern.finditer(text):
            modifier = re.sub("[−–]", "-", found[3] or found[4] or "").lstrip("+")
            yield Span(*found.span(), "save", _in_full(found[1] or found[2]), {"modifier": modifier})

    return find


def _tests(stats: Iterable[str]) -> Finder:
    named = _any_of(stats)
    pattern = re.compile(
        rf"\b(?:(?P<before>[0-9]{{1,2}})d6 )?"
        rf"(?:(?P<first>{named}) {_TEST}"
        rf"|(?:{_TEST}(?: of| vs\.?| against)?|roll under|(?<=d6 )under) (?P<last>{named}))\b"
        r"(?: (?:on|with) (?P<after>[0-9]{1,2})d6\b| \((?P<aside>[0-9]{1,2})d6\))?",
        re.I,
    )

    def find(text: str) -> Iterator[Span]:
        for found in pattern.finditer(text):
            count = found["before"] or found["after"] or found["aside"] or ""
            if not count or 0 < int(count) <= MOST_TEST_DICE:
                yield Span(*found.span(), "test", _in_full(found["first"] or found["last"]), {"count": count})

    return find


def _wealth(coinage: Coinage) -> Finder:
    units = "|".join(sorted(coinage.units, key=len, reverse=True))
    pieces = "piece|coin" if "sp" in coinage.units else "talent"  # a gold coin is no talent
    pattern = re.compile(
        rf"{START}(?:(?P<part>{_FRACTION})|(?P<count>{COUNT})) ?(?P<measure>talents? of |head of )?"
        rf"(?<![a-z])(?:(?:gold|silver) )?(?P<unit>{units})(?P<pieces> (?:{pieces})s?)?"
        r"(?![\w'’-]| (?:of|and|or) gold| (?:and|or) silver)",
        re.I,
    )

    def find(text: str) -> Iterator[Span]:
        for found in pattern.finditer(text):
            count, unit = found["part"] or plain_count(found["count"]), found["unit"].lower()
            if not (count and counts_something(text, found.start()) and _is_a_sum(text, found, count)):
                continue
            sum_ = f"{count} {unit}"
            if "d" in count:
                yield Span(*found.span(), "wealth", sum_, {"lot": sum_})
            elif value := _in_silver(sum_, coinage):
                yield _valuable(text, found, sum_, value) or Span(*found.span(), "wealth", str(value), {"lot": sum_})

    return find


def _is_a_sum(text: str, found: re.Match[str], count: str) -> bool:
    """Not "a gold ring" or "3 silver cups"."""
    if found["measure"] or found["pieces"]:
        return True
    if (found["count"] or "").lower() in ("a", "an"):
        return False
    following = word_after(text, found.end())
    return found["unit"].lower() not in _METALS or following in _WHAT_MONEY_DOES or ends_a_noun(following)


def _in_silver(sum_: str, coinage: Coinage) -> Fraction:
    try:
        return Fraction(read_amount(sum_, coinage=coinage), coinage.unit)
    except RefusalError:
        return Fraction(0)


def _valuable(text: str, found: re.Match[str], sum_: str, value: Fraction) -> Span | None:
    """A thing such as "an ivory comb worth 5 silver", which is awarded as the comb."""
    things = (_VALUABLE.match(text, start, found.start()) for start in range(max(found.start() - 80, 0), found.start()))
    thing = next(reversed([each for each in things if each]), None)
    if not thing or re.search(r"\b(?:and|is|are|at)\b", thing[2]):
        return None
    count, each = plain_count(thing[1]), word_after(text, found.end()) == "each"
    if not (count == "1" or (each and count.isdecimal())):
        return None
    end = found.end() + len(" each") * each
    end += "(" in thing[0] and text.startswith(")", end)
    return Span(thing.start(), end, "wealth", str(value * int(count)), {"lot": f"{count} {thing[2]} at {sum_}"})


def _goods(names: Mapping[str, str]) -> Finder:
    listed = Listed(names, _PLAIN.__contains__)

    def find(text: str) -> Iterator[Span]:
        for found in listed.counted_in(text):
            if found.count == "1" and word_before(text, found.start) in _SCENERY:
                continue
            lot = f"{found.count} {found.name}"
            yield Span(found.start, found.end, "goods", lot, {"lot": lot})

    return find


def things_in(lot: str) -> list[str]:
    """What each part of a lot is, whatever its number or worth: "2 gold cups at 3 gold" is `gold_cup`."""
    parts = (part.partition(" at ")[0] for part in re.split(r"[,;]| and ", folded(lot.replace("\n", ","))))
    named = (re.findall(r"\b(?!an?\b|x\b)[^\W\d_]+\b", re.sub(r"(?<=\d)(?!d\d)(?=[a-z])", " ", part)) for part in parts)
    return ["_".join(word.removesuffix("s") for word in words) for words in named if words]
