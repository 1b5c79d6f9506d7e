"""How deadly a fight is: it is played many times over, under `TACTICS` and the game's own."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import sqrt

from campaign.rules.dice import Dice
from campaign.rules.odds import spread
from characters.rules.saves import SAVES, Save
from combat.rules.contenders import Contender, Entrant
from combat.rules.exchanges import Rules
from combat.rules.outcome import Duel, Wound
from combat.rules.rehearsal import MOST_ROUNDS, Customs, Rehearsal

__all__ = ["MOST_ROUNDS", "RUNS", "TACTICS", "Deadliness", "Entrant", "deadliness", "results"]

RUNS = 1000
GRAIN = 10**9

TACTICS = (
    "It starts from a new round, with those who are standing. Nobody is surprised, wrestling or in a phalanx.",
    "Everyone attacks a random enemy who is standing, with the weapon in hand. Heroes never run.",
    "Bands without sheets test Morale at half and at a quarter strength, with the modifiers that they have now, and "
    "flee if they fail.",
    "Only the dying are tended, and in the last round that can save them. If the company loses, its fallen die.",
    "Nobody runs out of missiles, or picks anything up. A hero who loses a weapon fights bare-handed.",
    "Effects count until they run out, but for those that last one roll. Nobody casts a spell, and foes who lie "
    "hidden stay so.",
)

Striker = Hashable  # and the guard too: each game has its own
Guard = Hashable
Result = tuple[int, Wound | None, bool, bool]  # damage, wound, whether to the weapon arm, whether the weapon broke
_PLAIN_SAVES = tuple(Save(key, target) for key, target in SAVES.items())


@dataclass(frozen=True)
class Deadliness:
    runs: int
    won: int
    deaths: int  # fights in which a hero died
    limbs: int  # and in which one lost a limb
    rounds: float

    @property
    def margin(self) -> int:
        """In percentage points: two standard errors, for a chance of a half."""
        return round(100 / sqrt(self.runs))


def deadliness(
    dice: Dice, game: str, entrants: Sequence[Contender | Entrant], runs: int = RUNS, customs: Customs | None = None
) -> Deadliness:
    cast = [each.contender(_PLAIN_SAVES) if isinstance(each, Entrant) else each for each in entrants]
    fights = (Rehearsal(dice, game, cast, customs or Customs()).play() for _ in range(runs))
    endings = [(each.won, each.a_hero_died, each.a_hero_lost_a_limb, each.round) for each in fights]
    won, deaths, limbs, length = (sum(column) for column in zip(*endings, strict=True))
    return Deadliness(runs, won, deaths, limbs, length / runs)


@lru_cache(maxsize=4096)
def results(rules: Rules, striker: Striker, guard: Guard) -> tuple[list[int], list[Result]]:
    """Every result of the real attack rule, with its cumulative share of a `GRAIN`-sided die."""

    def result(dice: Dice) -> Result:
        made = rules.aim(dice, striker, guard, Duel())
        made = rules.follow_through(dice, made, striker, guard, Duel()) if made.unrolled else made
        blow = made.blow
        return (
            (blow.damage, blow.wound, blow.location == "right_arm", made.broke)
            if blow
            else (0, None, False, made.broke)
        )

    chances = spread(result)
    return [round(share * GRAIN) for share in accumulate(chances.values())], list(chances)
