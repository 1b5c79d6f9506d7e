"""Every condition that a fighter can be in: what it does, and what ends it. All end with the fight."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.rules.dice import ACTOR, UNTOLD, Check, Dice
from combat.rules.body import Body, Consequence, Healed, Hurt, Loses, To


@dataclass(frozen=True)
class Condition:
    key: str  # it is stored, and reads after "Arete is"
    words: str
    games: tuple[str, ...] = ("aegean", "coast", "tyche")

    # What it does.
    modifiers: Mapping[str, int] = field(default_factory=dict)  # by `To`, or by the name of one save
    each_round: str = ""  # how its loss of HP is told, as in "Arete bled for 1"
    hinders: str = ""  # why an attack needs the referee's leave
    off_guard: bool = False  # it makes no riposte, and meets nobody who closes

    # What ends it, besides the referee.
    save: str = ""  # making this save, as a round begins
    tended: str = ""  # being tended, which is then told in these words
    surprise: bool = False  # the end of the round of surprise

    @property
    def name(self) -> str:
        return self.key.capitalize()


_DECLARED = (
    Condition(
        "prone",
        "On the ground until they stand up, and easier to hit",
        hinders="is prone, and must spend a round standing up",
        off_guard=True,
    ),
    Condition("kneeling", "A leg is maimed", games=("aegean",)),
    Condition("mounted", "In the saddle, or in a chariot"),
    Condition("unaware", "Taken by surprise", off_guard=True, surprise=True),
    Condition(
        "tangled",
        "Caught in a net, until a turn and a Strength test throw it off",
        games=("aegean",),
        hinders="is tangled in a net",
    ),
    Condition(
        "bleeding",
        "Loses 1 HP each round, until tended",
        games=("aegean",),
        modifiers={To.HP: -1},
        each_round="bled",
        tended="has stopped bleeding",
    ),
    Condition("disarmed", "A foe fights bare-handed"),
)
CONDITIONS = {condition.key: condition for condition in _DECLARED}

NET_DICE = 3  # of the Strength test that throws one off


def conditions_in(game: str) -> tuple[str, ...]:
    return tuple(key for key, condition in CONDITIONS.items() if game in condition.games)


def declared(key: str) -> str:
    """A misspelt condition is a fault in the code, and not a condition that nobody has."""
    return CONDITIONS[key].key


def among(keys: Collection[str]) -> list[Condition]:
    return [condition for key, condition in CONDITIONS.items() if key in keys]


def can_be_tended(keys: Collection[str]) -> list[Condition]:
    return [condition for condition in among(keys) if condition.tended]


def off_guard(keys: Collection[str]) -> bool:
    return any(condition.off_guard for condition in among(keys))


class Tick(NamedTuple):
    """One thing that a new round does to a fighter."""

    words: str
    consequences: tuple[Consequence, ...]
    check: Check | None = None


def round_begins(dice: Dice, body: Body, name: str = "", who: str = ACTOR) -> Iterator[Tick]:
    """HP are lost or gained, and then saves are rolled. Stop asking for more once the fighter has fallen."""
    held = among(body.conditions)
    verbs = {condition.name: condition.each_round for condition in held}
    for cause, hp in body.each_round:
        why = "" if cause == UNTOLD else f" ({cause})"
        if hp > 0:
            yield Tick(f"{name} regained {hp} HP{why}", (Healed(hp),))
        elif verbs.get(cause):
            yield Tick(f"{name} {verbs[cause]} for {-hp}", (Hurt(-hp),))
        else:
            yield Tick(f"{name} lost {-hp} HP{why}", (Hurt(-hp),))
    for condition in held:
        if condition.save and not body.god:
            check = body.save(condition.save).roll(dice, name, who, f", {condition.key}")
            if check.passed:
                yield Tick(f"{name} is no longer {condition.key}", (Loses(condition.key),), check)
            else:
                yield Tick(f"{name} is still {condition.key}", (), check)
