"""The box that does anything: what some typed words could mean, the likeliest first."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaign.rules.spans import Target
from campaign.rules.words import folded

LONGEST = 300
MOST_PROPOSALS = 9
# How well a proposal fits. The first of the best is what Enter does.
SURE, LIKELY, POSSIBLE, LAST_RESORT = range(4)


@dataclass(frozen=True)
class Proposal:
    """An ordinary action with its form filled in, or else a page to open."""

    words: str  # what it will do
    rank: int
    action: str = ""
    fields: Mapping[str, str | list[str]] = field(default_factory=dict)
    target: Target | None = None


def fit(name: str, typed: str) -> int | None:
    """SURE for the whole name, and LIKELY if each typed word begins one of its words."""
    words, begun = folded(name).replace(":", " ").split(), folded(typed).replace(":", " ").split()
    if words == begun:
        return SURE
    is_begun = begun and all(any(word.startswith(each) for word in words) for each in begun)
    return LIKELY if is_begun and len(typed) > 1 else None
