"""Dividing the campaign's days into voyages."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

LONGEST = 30  # days to a page


class Span(NamedTuple):
    first: int
    last: int
    begun: int  # the day on which its voyage began
    part: int  # from 1, of a voyage that takes more than one page; else 0


def spans(beginnings: Collection[int], today: int, start: int = 1) -> list[Span]:
    days = sorted({start, today + 1, *(day for day in beginnings if start < day <= today)})
    return [
        Span(first, min(first + LONGEST, end) - 1, begun, part * (end - begun > LONGEST))
        for begun, end in pairwise(days)
        for part, first in enumerate(range(begun, end, LONGEST), 1)
    ]
