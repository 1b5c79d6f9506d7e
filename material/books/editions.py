"""What earlier imports of the same key said, so that a newer file changes only what is new in it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from campaign.models import Campaign
from campaign.rules.finders import name_key
from material.models import Import, Stamp
from material.rules.keys import KeyEntry

NEW_BOOK = "new"
OWN = "note"  # a vault that Naus wrote is never an edition of the book that its pages came from


def key_of(entry: KeyEntry) -> str:
    """Its number and its name, either of which a later edition may change."""
    number = f"{name_key(entry.map)[:20]}{entry.number}{'+' * (entry.facts.get('public') == 'true')}"
    return f"{OWN if entry.saved else 'entry'}/{number}/{name_key(entry.name)}"[:200]


@dataclass
class Edition:
    """The latest that was said of each part."""

    book: str = ""
    name: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    stamps: dict[str, Stamp] = field(default_factory=dict)
    made: set[str] = field(default_factory=set)  # the ids of the rows that it made, and did not only add to

    def of_entries(self, keys: Collection[str]) -> dict[str, Stamp]:
        """By each entry's present key. One that has been renamed or renumbered is found if it can be no other."""
        found = {key: self.stamps[key] for key in keys if key in self.stamps}
        for part in (2, 1):  # the name, and then the number
            taken = {stamp.row or stamp.key for stamp in found.values()}
            spare = (key for key, stamp in self.stamps.items() if (stamp.row or key) not in taken)
            old, new = _by_part(spare, part), _by_part((key for key in keys if key not in found), part)
            alone = (word for word in new if word and len(new[word]) == len(old.get(word, ())) == 1)
            found |= {new[word][0]: self.stamps[old[word][0]] for word in alone}
        return found


def books_of(campaign: Campaign) -> dict[str, Import]:
    """The latest import of each."""
    return {each.book: each for each in Import.objects.filter(campaign=campaign, kind="key")}


def edition_before(campaign: Campaign, keys: Collection[str], chosen: str, name: str = "") -> Edition:
    """That of the book which the referee chose, or else of the one that has most of these keys."""
    books = books_of(campaign)
    book = chosen if chosen in books or chosen == NEW_BOOK else _likest(campaign, set(keys), books, name)
    if book not in books:
        return Edition()
    stamps = Stamp.objects.filter(campaign=campaign, part_of__book=book).exclude(key="").defer("before", "after")
    stamps = stamps.order_by("part_of__made", "place")
    latest = {stamp.row or stamp.key: stamp for stamp in stamps}
    by_key = {stamp.key: stamp for stamp in sorted(latest.values(), key=lambda stamp: bool(stamp.row))}
    return Edition(book, books[book].name, books[book].settings, by_key, {stamp.row for stamp in stamps if stamp.made})


def _likest(campaign: Campaign, keys: set[str], books: dict[str, Import], name: str) -> str:
    """Any two books may have an introduction and a hex 01.02, so it takes named hexes, or the file's own name."""
    held = defaultdict(set)
    for book, key in Stamp.objects.filter(campaign=campaign).exclude(key="").values_list("part_of__book", "key"):
        held[book].add(key)
    keyed = {key for key in keys if re.fullmatch("(?:entry|note)/[^/]+/.+", key)}
    named = keyed or {key for key in keys if re.fullmatch("(?:entry|note)//.+", key)}

    def likeness(book: str) -> int:
        is_its_namesake = bool(name) and books[book].name == name
        telling = keys if is_its_namesake and not keyed else named
        shared = len(held[book] & telling)
        enough = 1 if is_its_namesake or keyed else 4
        return shared if shared >= enough and 2 * shared >= min(len(telling), len(held[book])) else 0

    book = max(held, key=likeness, default="")
    return book if book and likeness(book) else ""


def _by_part(keys: Iterable[str], part: int) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for key in keys:
        if key.startswith(("entry/", f"{OWN}/")):
            grouped[key.split("/")[part]].append(key)
    return grouped
