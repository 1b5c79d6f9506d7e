"""The games that Naus plays, and which of its parts each one has.

An action, a page or a house rule that `needs` a part does not exist in a game without it. How a game's rules differ
is in each app's own `rulesets`.
"""

from dataclasses import dataclass

from campaign.rules.keys import Keys

MEANINGS = {
    "advances": "HD and to-hit are won one at a time",
    "afoot": "a day's march is a number of hexes, and not of miles",
    "ageing": "heroes grow older, and their abilities change",
    "apt saves": "an ability adds to a save when the table says that it helps",
    "boasts": "boasts, raises and wagers",
    "capsizing": "a house rule says what becomes of a ship that is not righted",
    "classes": "classes, levels and proficiencies",
    "companions": "wealth attracts companions",
    "dying": "a hero at 0 HP dies in a few rounds",
    "footing": "missiles shot from a deck are at a penalty",
    "languages": "slots to spend on languages",
    "legends": "mundane, heroic and legendary stature",
    "lineage": "a rolled family and past",
    "locations": "blows land on a part of the body, which can be crippled",
    "magic": "spells, wards and relics",
    "masterwork": "gear of good and exceptional make",
    "mortal wounds": "HP go below 0, and the fallen must be treated",
    "navigators": "a navigator keeps a ship from straying",
    "nets": "a net tangles, and can be thrown off",
    "ornaments": "gold that is worn impresses",
    "parrying": "an attack can be given up to parry",
    "phalanx": "phalanx against phalanx",
    "prone saves": "lying prone hinders a Dodging save, and dodging can leave one prone",
    "ram dice": "a ram does dice of damage that the referee may overrule",
    "referee's options": "house rules for what the rulebook leaves to the referee",
    "rites": "funerals, tombs and games",
    "smithing": "ingots can be made into arms",
    "stances": "a fighter declares how they fight until their next turn",
    "sticking": "a weapon can lodge, and be wrenched out",
    "tests": "stats are rolled under",
    "wastes": "only desert and marsh make straying likelier, and surprise has a distance of its own",
    "worth": "a captive's ransom is itemised",
    "wrestling": "grappling",
}
PARTS = Keys("part of a game", MEANINGS)


class Parts(frozenset[str]):
    """Those that one game has. Asking about a part that no game has is a fault."""

    def __contains__(self, part: object) -> bool:
        PARTS.check(str(part))
        return super().__contains__(part)


@dataclass(frozen=True)
class Ruleset:
    key: str
    name: str
    summary: str
    has: frozenset[str]
    parent: str = ""  # the game whose rules it borrows where its own are silent

    def __post_init__(self) -> None:
        PARTS.check(*self.has)
        object.__setattr__(self, "has", Parts(self.has))

    def offers(self, part: str) -> bool:
        return not part or part in self.has


_WOLVES = {"boasts", "tests", "languages", "companions", "dying", "ram dice", "magic"}
_AEGEAN = {
    *("lineage", "rites", "worth", "smithing", "ornaments", "legends", "wastes"),
    *("locations", "wrestling", "phalanx", "parrying", "nets", "sticking", "footing", "prone saves"),
}
_TYCHE = {"classes", "ageing", "apt saves", "masterwork", "mortal wounds", "stances"}

RULESETS = {
    each.key: each
    for each in (
        Ruleset(
            "aegean",
            "Wolves of the Aegean",
            "Bronze Age heroes, sailing home from Troy.",
            frozenset({*_WOLVES, *_AEGEAN, "navigators", "capsizing", "advances", "afoot"}),
            parent="coast",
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
