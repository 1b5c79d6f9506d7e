"""So many of a listed thing, as prose has it: "2d6 pirates", "three hungry wolves", "a spear"."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from campaign.rules.finders import DICE, plain_dice
from campaign.rules.spans import word_after, word_before
from characters.rules.money import COUNTING
from characters.rules.names import singulars

MOST_WORDS = 5  # in a name
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: number for number, word in enumerate([*COUNTING, *_TEENS.split()], 1)} | {"a": 1, "an": 1}
_WORTH = _SMALL | {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_TIMES = {"pair": 2, "dozen": 12, "hundred": 100, "thousand": 1000}
_UNDER_A_HUNDRED = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(COUNTING[:9])}))?|{'|'.join(_SMALL)})\b"
_IN_WORDS = (
    rf"{_UNDER_A_HUNDRED}(?: hundred (?:and )?(?!an? ){_UNDER_A_HUNDRED}| (?:pair of|dozen|hundred|thousand)\b)?"
)
# Not the end of a range, a decimal, a bonus or a longer word.
START = r"(?<![\w/+−–'’-])(?<![0-9][.,:])"
COUNT = rf"{DICE}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,7}}|{_IN_WORDS}"
_COUNTED = re.compile(rf"{START}({COUNT})(?: ?[x×])? (?=[^\W\d_])", re.I)
_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_BETWEEN_WORDS = re.compile(",? ")
_ARTICLE = re.compile("(?:an?|the|some) ", re.I)
_VERB_OR_ADVERB = re.compile(r"\w*[aeiouy]\w*(?:ed|(?<!earr)ing|ly)")  # not "bed", "ring" or "earring"
_VERB_WITH_AN_OBJECT = re.compile(r" ([a-z]+) (?:[0-9]|(?:an?|the|it|them|his|her|their|this)\b(?! size))")
_SAME_IN_THE_PLURAL = ("folk", "sheep", "deer", "elk")
# After these a number is a label, a score or the end of a longer one, and "a" only compares.
_COUNTS_NOTHING = {
    *("room", "area", "level", "day", "hex", "page", "round", "turn", "hd", "ac", "hp"),
    *("a", "an", "roll", "half", "like", "hundred", "thousand"),
}
# "The lair of a bear" has a bear in it, and "the skull of a bear" has not.
_HOLDS_THEM = re.compile(
    r"(?:band|crew|pack|gang|party|guard|lair|den|home|chance"
    r"|hoard|ransom|reward|gift|offer|bribe|bounty|dowry|purse) of $",
    re.I,
)
# English's small words. One of them ends a noun, and none describes one.
SMALL_WORDS = frozenset(
    """a an the and or but if when while where which that who unless than then so as plus of in on at to by for from
    with without under inside beneath behind beside among across near over into against towards per each any all no
    this his her its their here there now also still is are was were has have will may can asleep hidden""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Counted:
    start: int
    end: int
    count: str  # a number, or dice
    name: str  # as its list has it


def plain_count(written: str) -> str:
    """In digits or as dice, or blank if it is none, or cannot be rolled."""
    if re.fullmatch(DICE, written, re.I):
        return plain_dice(written)
    total = 0
    for word in re.split("[- ]", written.casefold().replace(",", "").removesuffix(" of")):
        if word in _TIMES:
            total *= _TIMES[word]
        else:
            total += int(word) if word.isdecimal() else _WORTH.get(word, 0)
    return str(total or "")


def counts_something(text: str, start: int) -> bool:
    before = word_before(text, start)
    if before == "of":
        return bool(_HOLDS_THEM.search(text[max(start - 20, 0) : start]))
    return before not in _COUNTS_NOTHING


def ends_a_noun(following: str) -> bool:
    """Whether the word before this one is a thing, and does not only describe one as "wolf" does "pelt"."""
    return not following or following in SMALL_WORDS or bool(_VERB_OR_ADVERB.fullmatch(following))


class Listed:
    """The names on one list. `names` gives, for each that a thing goes by, its present one."""

    def __init__(self, names: Mapping[str, str], may_describe: Callable[[str], bool]) -> None:
        countable = (name for name in names if not _ARTICLE.match(name))  # not "A god"
        self.names = {form: names[name] for name in countable for form in singulars(name)}
        self.may_describe = may_describe

    def counted_in(self, text: str) -> Iterator[Counted]:
        for found in _COUNTED.finditer(text):
            count = plain_count(found[1])
            if not (count and counts_something(text, found.start())):
                continue
            ends = _word_ends(text, found.end())
            starts = [found.end()]
            if ends and text.startswith(" ", ends[0]) and self.may_describe(text[found.end() : ends[0]].lower()):
                starts.append(ends[0] + 1)
            phrases = ((start, end) for start in starts for end in reversed(ends) if start < end)
            for start, end in phrases:
                if name := self._called(text[start:end]):
                    following = "" if _ends_a_subject(text, found.start(), end) else word_after(text, end)
                    if self._agrees(text[start:end], following, count):
                        yield Counted(found.start(), end, count, name)
                    break

    def _called(self, phrase: str) -> str:
        if _ARTICLE.match(phrase) or phrase.endswith(("'s", "’s")):
            return ""
        forms = sorted(singulars(phrase), key=len, reverse=True)
        return next((self.names[form] for form in forms if form in self.names), "")

    def _agrees(self, phrase: str, following: str, count: str) -> bool:
        """Whether the grammar says that this many of it are meant."""
        forms = singulars(phrase)
        if count == "1":
            is_a_verb = following.endswith("s")  # after "a", it cannot be a plural
            is_singular = max(forms, key=len) in self.names and not phrase.lower().endswith("men")
            return is_singular and following != "of" and (is_a_verb or ends_a_noun(following))
        if len(forms) > 1 or phrase.lower().endswith(_SAME_IN_THE_PLURAL):
            return True
        return (count.isdecimal() or phrase[0].isupper()) and ends_a_noun(following)  # "1d6 spear" is its damage


def _ends_a_subject(text: str, start: int, end: int) -> bool:
    """In "pirates and a wolf guard the door", only its object shows that "guard" is no noun like "pelt"."""
    verb = _VERB_WITH_AN_OBJECT.match(text, end)
    return word_before(text, start) == "and" and verb is not None and verb[1] not in ("of", "worth")


def _word_ends(text: str, place: int) -> list[int]:
    """Of the next few words, as far as only spaces and commas part them."""
    ends: list[int] = []
    while len(ends) <= MOST_WORDS and (word := _WORD.match(text, place)):
        ends.append(word.end())
        if not (gap := _BETWEEN_WORDS.match(text, word.end())):
            break
        place = gap.end()
    return ends
