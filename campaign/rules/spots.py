"""A spot names one hoard or band in a text, so that play can remember what became of it.

It is made of the page, the room, what the words come to and which of several alike it is. So it survives any edit to
the words around it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.rules.spans import Span
from campaign.rules.words import digest

LONGEST_SPOT = 48
_SPOT = re.compile(r"\b[a-z2-9]{12}/[0-9a-z]{0,6}/[0-9a-f]{8}/[a-z0-9]{1,12}\b")


@dataclass(frozen=True)
class Mark:
    """What has become of a spot."""

    words: str
    spent: bool  # nothing is left of it


def spot_of(page: str, room: str, what: str, which: int | str = 0) -> str:
    return f"{page}/{room}/{digest(what)}/{which}"


def page_of_spot(spot: str) -> str:
    return spot.partition("/")[0]


def read_spots(written: str) -> list[str]:
    return _SPOT.findall(written)


def paired(spans: Iterable[Span], spots: Iterable[str]) -> list[tuple[Span, str]]:
    """Each span, found afresh in the words that were tapped, with its own spot or else a blank."""
    left = list(spots)

    def take(span: Span) -> str:
        own = next((spot for spot in left if spot.split("/")[2] == digest(span.value)), "")
        if own:
            left.remove(own)
        return own

    return [(span, take(span)) for span in spans]
