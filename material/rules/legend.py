"""What the words on other people's maps mean in Naus."""

import re
from collections.abc import Iterable, Mapping

from campaign.rules.words import folded
from voyages.rules.chart import KINDS, Terrain

# Where a hex has several, the first here wins.
_TERRAINS = {
    Terrain.STRAIT: "strait channel",
    Terrain.ISLAND: "island islet isle",
    Terrain.LAKE: "lake pond",
    Terrain.SEA: "sea ocean water coast coastal shoal reef kelp bay gulf",
    Terrain.MOUNTAIN: "mountain mountainous volcano glacier",
    Terrain.MARSH: "marsh marshes swamp wetland bog fen moor",
    Terrain.HILLS: "hill hilly highland badland",
    Terrain.FOREST: "forest forested jungle",
    Terrain.WOODS: "wood wooded woodland tree fir grove",
    Terrain.DESERT: "desert dune sand sandy dust",
    Terrain.PLAIN: "plain grass grassland grassy field farmland farm cultivated flat land clear open steppe savanna "
    "tundra bush bushes brushland scrub shrubland beach soil meadow grazing lowland",
}
_SITES = {
    "citadel": "keep castle tower fort fortress",
    "settlement": "city town village thorp hamlet house port harbour harbor",
    "sanctuary": "shrine temple church cathedral chapel monastery law chaos oracle",
    "tomb": "barrow grave",
    "landmark": "ruin dungeon lair mine",
}
_SILENT = (
    "green grey gray blue brown white black red yellow light dark large small deep shallow "
    "deciduous evergreen mixed heavy classic river road trail and of with"
)
TERRAIN_OF = {word: terrain for terrain, words in _TERRAINS.items() for word in words.split()}
KIND_OF = {word: kind for kind, words in _SITES.items() for word in words.split()}
KIND_OF |= {kind: kind for kind in KINDS if kind not in TERRAIN_OF}
_KNOWN = {*TERRAIN_OF, *KIND_OF, *_SILENT.split()}


def parts_of(term: str) -> list[str]:
    """`fir-mountains2` is `fir` and `mountain`."""
    words = re.findall(r"[^\W\d_]+", folded(term))
    return [word[:-1] if word not in _KNOWN and word.endswith("s") and word[:-1] in _KNOWN else word for word in words]


def is_known(term: str) -> bool:
    parts = parts_of(term)
    return any(part in TERRAIN_OF or part in KIND_OF for part in parts) or (bool(parts) and set(parts) <= _KNOWN)


def terrain_of(terms: Iterable[str], meanings: Mapping[str, str]) -> Terrain:
    """`meanings` are the referee's answers for unknown terms. A hex with nothing to go by is open country."""
    terms = [term for term in terms if not term.startswith("site-")]
    if told := next((meanings[term] for term in terms if meanings.get(term) in set(Terrain)), None):
        return Terrain(told)
    named = {TERRAIN_OF.get(part) for term in terms for part in parts_of(term)}
    return next((terrain for terrain in _TERRAINS if terrain in named), Terrain.PLAIN)


def kinds_in(terms: Iterable[str]) -> list[tuple[str, str]]:
    """Each site that the terms call for: the word, and its kind. Naus itself writes `site-peak`."""
    kinds = []
    for term in terms:
        own = term.removeprefix("site-")
        word = next((part for part in parts_of(term) if part in KIND_OF), "")
        kinds += [(own, own)] if own != term and own in KINDS else [(word, KIND_OF[word])] if word else []
    return kinds
