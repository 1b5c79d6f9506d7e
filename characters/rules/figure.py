"""Which drawing a weapon has, in the hand of a hero's figure."""

import re

# The first whose words are in the weapon's name.
_SHAPES = {
    "trident": "trident|fork",
    "spear": "spear|javelin|pike|lance|sarissa|dart|dory|harpoon",
    "labrys": "labrys|double",
    "axe": "axe|sagaris|hatchet|pick",
    "sickle": "sickle|khopesh|kopis|falx",
    "dagger": "dagger|knife|blade|seax",
    "bow": "bow",
    "sling": "sling",
    "net": r"\bnet\b",
    "rock": "rock|stone",
    "club": "club|mace|flail|staff|hammer|maul|oar",
}


def shape_of(weapon: str) -> str:
    return next((shape for shape, words in _SHAPES.items() if re.search(words, weapon, re.I)), "sword")
