"""The saga's phrasing, which is in `data/phrases.toml`."""

import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from campaign.rules.words import one, plural, sentence, stopped
from saga.rules.telling.parts import Fact, Sentence

PHRASES = Path(__file__).resolve().parents[2] / "data" / "phrases.toml"
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COMPANY = "the company"


@cache
def phrases() -> dict[str, list[str]]:
    return tomllib.loads(PHRASES.read_text(encoding="utf-8"))


class Voice:
    """Takes each phrase's forms in turn, from a place that the seed fixes: varied, and the same at every reading."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.used = Counter[str]()

    def say(self, key: str, facts: Sequence[Fact], /, **words: str) -> Sentence:
        """It stands where the first of its facts happened."""
        forms = phrases()[key]
        form = forms[(zlib.crc32(f"{self.seed} {key}".encode()) + self.used[key]) % len(forms)]
        self.used[key] += 1
        text = re.sub(r" (?=[,.:](?: |$))", "", " ".join(form.format(**words).split()))  # where a blank was
        return Sentence(sentence(text), tuple(facts), facts[0].order)


def spelt(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"


def number_of(number: int, noun: str) -> str:
    return one(noun) if number == 1 else f"{spelt(number)} {plural(noun)}"


def spelt_out(phrase: str) -> str:
    """ "A captain and 4 pirates", with "four"."""
    return re.sub(r"(?:^|(?<=, )|(?<= and ))([0-9]{1,2})(?= \w)", lambda found: spelt(int(found[1])), phrase)


def within(name: str) -> str:
    """For the middle of a sentence: "the Sea Wolf"."""
    return re.sub(r"^(The|An?) ", lambda found: found[0].lower(), name)


def place(name: str) -> str:
    is_a_title = " of " in name and not name.lower().startswith(("the ", "a ", "an "))
    return f"the {name}" if is_a_title else within(name)


def by_landmark(where: str) -> str:
    """A chart's words, without their hexes. Blank if that leaves no landmark."""
    if re.search(r"\bin hex [0-9]", where):
        return ""
    where = re.sub(r"^[^,]+, [0-9]+ hexes ", "", where)
    return re.sub(r"^(at|off|near) (.+)", lambda found: f"{found[1]} {place(found[2])}", where)


def quotation(words: str) -> str:
    """As the end of a sentence."""
    return f"“{stopped(words)}”"
