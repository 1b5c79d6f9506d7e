"""Words that the code uses as keys. A misspelt one would do nothing, silently, so each kind is declared and checked."""

from collections.abc import Iterable


class UnknownKeyError(LookupError):
    """A fault in the code or its shipped data, and never in what someone typed."""


class Keys(frozenset[str]):
    """Every key of one kind."""

    kind: str

    def __new__(cls, kind: str, keys: Iterable[str]) -> "Keys":
        declared = super().__new__(cls, keys)
        declared.kind = kind
        return declared

    def check(self, *keys: str) -> None:
        for key in keys:
            if key not in self:
                raise UnknownKeyError(f"“{key}” is not a declared {self.kind}.")


PREP = "prep"  # the answer to an edit, which only its maker is shown

# What a line of the chronicle is about. Filters, recaps, pins and Discord choose lines by these.
LINE_KINDS = Keys(
    "kind of line",
    [
        *("note", "roll", "ruling", "undo", "session", "day", "journal", "recap", "notebook", "clue"),
        *("picture", "rumour", "promise", PREP),
        *("hero", "advance", "wound", "effect", "death", "funeral", "boast", "ransom", "wealth", "gear", "followers"),
        *("fight", "blow", "encounter", "magic"),
        *("voyage", "landfall", "weather", "storm", "ship", "discovery", "map"),
        *("land", "town", "hazard", "cave", "turn"),
    ],
)

NARRATED = ("fight", "blow", "voyage", "ship", "discovery", "land", "cave")  # in Naus's own words, and nobody else's

# The sections of the rules reference, to which a line or a house rule links.
TOPICS = Keys(
    "topic of the rules",
    [
        *("dice", "time", "credits"),
        *("heroes", "languages", "saves", "tests", "armour", "masterwork", "healing", "ageing", "effects"),
        *(
            "boasts",
            "hit-dice",
            "ransom",
            "barter",
            "markets",
            "renown",
            "shares",
            "wages",
            "funerals",
            "games",
            "reaction",
            "morale",
        ),
        *("rounds", "attacks", "wounds", "extra-attacks", "weapons", "mobs", "dying", "wrestling", "phalanx"),
        *("magic", "wards", "relics"),
        *("sailing", "wind", "storms", "lost", "discovery", "encounters", "stores"),
        *("ships", "naval", "boarding", "drowning"),
        *("ashore", "overland", "meetings", "sites", "caves", "timed", "towns", "grim"),
    ],
)


NOT_STORY = ("undo", "session", "recap")  # kinds of line that are never starred or retold
