"""Finding foes in prose: a name from the bestiary, with a number or dice before it, or one that begins "The"."""

import re
from collections.abc import Iterator, Mapping

from campaign.rules.spans import Finder, Span, word_before
from campaign.rules.words import an, lowered, plural
from characters.rules.counting import SMALL_WORDS, Counted, Listed, counts_something

# What cannot stand between a number and those that it counts: a plural, a measure, or a word for what will not fight.
_NO_ADJECTIVE = re.compile(
    r"\w*[^su]s|hd|hp|ac|feet|foot|ft|gold|silver|cattle|sp|damage|headed|legged|few"
    r"|round|turn|hour|morning|evening|day|night|week|month|year|mile"
    r"|dead|slain|broken|stuffed|carved|painted|stone|marble|clay|wooden|ivory|golden|toy"
)


def foes_finder(names: Mapping[str, str]) -> Finder:
    """`names` gives, for each name that a foe has had, its present one."""
    listed = Listed(names, lambda word: not (word in SMALL_WORDS or _NO_ADJECTIVE.fullmatch(word)))
    unique = {name[4:]: present for name, present in names.items() if name.startswith("The ")}
    # "The Bull of Paros" is known without its article. "The Old Man" is not, or any old man would be he.
    spelt = (f"(?:[Tt]he ){'?' * (' of ' in name)}{re.escape(name)}" for name in sorted(unique, key=len, reverse=True))
    by_name = re.compile(rf"\b(?:{'|'.join(spelt) or '(?!)'})(?![\w'’])")

    def named_in(text: str) -> Iterator[Counted]:
        for found in by_name.finditer(text):
            name = re.sub("^[Tt]he ", "", found[0])
            is_described = name == found[0] and _NO_ADJECTIVE.fullmatch(word_before(text, found.start()))
            if counts_something(text, found.start()) and not is_described:
                yield Counted(found.start(), found.end(), "1", unique[name])

    def find(text: str) -> Iterator[Span]:
        for found in (*listed.counted_in(text), *named_in(text)):
            name = lowered(found.name)
            words = an(name) if found.count == "1" else f"{found.count} {plural(name)}"
            facts = {"count": found.count, "foe": found.name, "words": words}
            yield Span(found.start, found.end, "foes", f"{found.count} {found.name}", facts)

    return find
