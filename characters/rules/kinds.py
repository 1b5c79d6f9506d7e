"""The kinds of creature that magic tells apart."""

HUMANS, ANIMALS, MONSTERS, UNDEAD = "humans", "animals", "monsters", "undead"


def kinds_of(kind: str, undead: bool = False) -> frozenset[str]:
    """Given its kind in the bestiary. Whatever is not human is a monster, to a spell."""
    if undead:
        return frozenset({UNDEAD, MONSTERS})
    if kind == "man":
        return frozenset({HUMANS})
    return frozenset({ANIMALS, MONSTERS} if kind == "beast" else {MONSTERS})
