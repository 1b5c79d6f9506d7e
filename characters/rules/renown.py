"""What a settlement makes of the company's deeds. The rulebooks leave it to the referee, so these are stand-ins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from characters.rules.morale import STRONG_OPINION

GIFT, RAID, RANSOM, MERCY, KILLING, BOAST = "gift", "raid", "ransom", "mercy", "killing", "boast"


@dataclass(frozen=True)
class Weight:
    name: str
    each: int
    most_counted: int = STRONG_OPINION


DEEDS = {
    RAID: Weight("A raid", -3),
    GIFT: Weight("A gift", 1, most_counted=2),  # or a good name could be bought by the handful
    BOAST: Weight("A boast fulfilled", 1),
    RANSOM: Weight("A ransom honoured", 1, most_counted=2),
    MERCY: Weight("A captive freed for nothing", 2),
    KILLING: Weight("A captive who died", -2),
    "service": Weight("A good turn", 1),
    "wrong": Weight("A wrong", -1),
}


@dataclass(frozen=True)
class Report:
    kind: str  # one of `DEEDS`
    words: str  # that follow "They remember"
    named: str  # whatever was said of it that might name a settlement


def reputation(deeds: Iterable[str]) -> int:
    """For Reaction."""
    total = sum(DEEDS[kind].each * min(count, DEEDS[kind].most_counted) for kind, count in Counter(deeds).items())
    return max(-STRONG_OPINION, min(total, STRONG_OPINION))


def standing(deeds: Iterable[str]) -> str:
    """In the order that they were done. A gift makes guest-friends, and a raid since then ends it."""
    deeds = list(deeds)
    bond = next((kind for kind in reversed(deeds) if kind in (GIFT, RAID)), "")
    opinion = reputation(deeds)
    if bond == GIFT and opinion > 0:
        return "Guest-friends"
    if opinion <= DEEDS[RAID].each:
        return "Enemies"
    if opinion:
        return "Well thought of" if opinion > 0 else "Ill thought of"
    return "Known here"
