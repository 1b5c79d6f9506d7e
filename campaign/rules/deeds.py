"""What a line of the chronicle comes to, as facts that the saga can retell. A deed says no more than its line does."""

from dataclasses import MISSING, dataclass, fields
from typing import Any, Protocol

from campaign.rules.keys import Keys

DEED_KINDS = Keys(
    "kind of deed",
    [
        # Getting about. `where` is as the chart describes it, `whom` a place that was reached, and `who` the ship.
        *("sailed", "lost", "found", "storm", "walked", "landed", "stayed", "hungry"),
        *("discovered", "went below", "room", "sighted", "parleyed", "hazard", "errand"),
        # Fights. `thread` is the fight, `whom` who it befell, and `who` whose doing it was.
        *("fight", "felled", "fell", "downed", "maimed", "fled", "surrendered", "phalanx", "fight ended"),
        *("came on", "sea fight", "rammed", "ship's fate", "mourned"),
        # `thread` is the boast, the captive or the promise.
        *("boasted", "raised", "took up", "judged", "swore", "promise settled"),
        *("captured", "taken", "ransom agreed", "ransom paid", "captivity ended"),
        *("joined", "left", "died", "returned", "rose", "buried", "tomb", "won a prize", "hired"),
        *("gained", "sold", "relic", "got a ship", "sacrificed"),
        *("cast", "learnt", "effect", "rumour", "clue", "trial"),
        "words",  # a line that is quoted whole
    ],
)


class Doer(Protocol):
    @property
    def uid(self) -> str: ...


@dataclass(frozen=True)
class Deed:
    kind: str
    who: str = ""
    whom: str = ""
    what: str = ""
    where: str = ""
    how: str = ""
    count: int = 0  # of days, rounds or bodies; or a treasure's worth, in the game's usual coin
    round: int = 0
    hero: str = ""  # the id of the hero whose deed or fate it is
    thread: str = ""  # the id of what ties it to other deeds

    def __post_init__(self) -> None:
        DEED_KINDS.check(self.kind)

    @classmethod
    def of(cls, hero: Doer | None, kind: str, **facts: Any) -> "Deed":
        """A hero's, if there is one."""
        if hero:
            facts = {"who": str(hero), "hero": hero.uid, **facts}
        return cls(kind, **facts)

    def stored(self) -> dict[str, Any]:
        held = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in held if field.default is MISSING or value != field.default}
