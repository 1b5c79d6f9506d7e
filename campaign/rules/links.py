"""Which names a text mentions, as they are stored when it is saved.

A link is to a name and not to a page, and a name inside a longer one counts too. So what is stored for one name never
depends on which other pages there are, and a secret page cannot change what a player is told of another.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from campaign.rules.finders import LONGEST_KEY, Names, name_key, needs_a_capital
from campaign.rules.prose import forced_names
from campaign.rules.spans import Finder, Target

# The parts of a page that can hold a name.
PUBLIC, SECRET, WHERE = "public", "secret", "where"


def split_names(written: str) -> list[str]:
    """Names or tags, typed with commas between. Each is given once."""
    names = (" ".join(name.split()).lstrip("#") for name in re.split("[,;]", written))
    return list({name_key(name): name for name in names if name_key(name)}.values())


def finder_of(names: Iterable[str]) -> Names:
    return Names(Target(name, "") for name in names)


def links_in(parts: Mapping[str, str], names: Names, hexes: Iterable[Finder]) -> Iterator[tuple[str, str]]:
    """Each part of a page, with the key of each name in it."""
    for part, text in parts.items():
        keys = {name_key(text)} if part == WHERE else set(_mentioned(text, names, hexes))
        yield from ((part, key) for key in sorted(keys) if key)


def keys_of(names: Iterable[str]) -> set[str]:
    """Those of the links that mean any of these names."""
    names = list(names)
    return {*map(name_key, names), *(_uncapitalised(name) for name in names if not needs_a_capital(name))}


def _uncapitalised(name: str) -> str:
    """A key of its own, or a page called "wolf" would make every wolf a mention of the page called "Wolf"."""
    return f"~{name_key(name)}"[:LONGEST_KEY]


def _mentioned(text: str, names: Names, hexes: Iterable[Finder]) -> Iterator[str]:
    words = " ".join(re.sub("[*_]", "", text).split())
    yield from map(name_key, forced_names(text))
    yield from (name_key(span.value) for find in hexes for span in find(words))
    for span in names.all_in(words):
        written = words[span.start : span.end]
        yield _uncapitalised(written) if written.islower() else name_key(written)
