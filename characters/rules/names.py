"""Matching the name of a thing with what someone typed for it."""

import re
from functools import lru_cache

from campaign.rules.words import folded

# How a plural may end, and how its singular then does.
PLURALS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ves", "ff"),
    ("men", "man"),
    ("oxen", "ox"),
    ("ae", "a"),
    ("ai", "a"),
    ("ides", "is"),
    ("aces", "ax"),
)
# Words for any thing of a kind, and the trait that marks the kind.
KINDS = {"torch": "torch", "lantern": "lantern", "lamp": "lantern", "oil": "oil", "flask of oil": "oil"}


def is_called(name: str, typed: str) -> bool:
    """Forgiving case, accents, spacing, an article and a plural: "amphorae of wine", "a hand-axe", "Torch"."""
    return not singulars(name).isdisjoint(singulars(typed))


def trait_meant(typed: str) -> str:
    """The trait that a general word such as "lantern" asks for, or blank."""
    return next((trait for word, trait in KINDS.items() if is_called(word, typed)), "")


@lru_cache(maxsize=32_768)  # more than the longest price list
def singulars(name: str) -> frozenset[str]:
    """Every way to read it as one thing. The noun is the last word, or the one before "of" or a comma."""
    plain = re.sub(r"^(?:an?|the|some) ", "", folded(name)).replace("armor", "armour").rstrip(".")
    head, *tail = re.split(r"( of |,)", plain, maxsplit=1)
    heads = [head, *(head.removesuffix(many) + one for many, one in PLURALS if head.endswith(many))]
    return frozenset(re.sub(r"[-\s,'’]", "", each + "".join(tail)) for each in heads)
