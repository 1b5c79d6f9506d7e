"""The games that Naus plays, and which of its parts each one has.

An action, a page or a house rule that `needs` a part does not exist in a game without it. How a game's rules differ
is in each app's own `rulesets`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruleset:
    key: str
    name: str
    summary: str
    has: frozenset[str]

    def offers(self, part: str) -> bool:
        return not part or part in self.has


_WOLVES = {"boasts", "tests", "languages", "companions", "dying"}
_AEGEAN = {"lineage", "locations", "wrestling", "phalanx", "rites", "worth", "smithing", "ornaments", "legends"}
_TYCHE = {"classes", "masterwork", "mortal wounds", "stances"}

RULESETS = {
    each.key: each
    for each in (
        Ruleset(
            "aegean",
            "Wolves of the Aegean",
            "Bronze Age heroes, sailing home from Troy.",
            frozenset({*_WOLVES, *_AEGEAN, "navigators", "capsizing", "advances", "afoot"}),
        ),
        Ruleset(
            "coast",
            "Wolves Upon the Coast",
            "Freed thralls with a karvi, in northern waters.",
            frozenset({*_WOLVES, "stances", "advances", "afoot", "referee's options"}),
        ),
        Ruleset(
            "tyche",
            "Tyche's Favourites",
            "Veterans with a galley, in the wars of Alexander's heirs.",
            frozenset({*_TYCHE, "navigators"}),
        ),
    )
}
